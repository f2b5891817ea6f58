#include "lib/formats/text.h"

#include <string.h>

#include "lib/base/name.h"

enum { MARK = 0xfeff, REPLACEMENT = 0xfffd, LAST_CHARACTER = 0x10ffff, TELLING_UNITS = 4 };
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATES = 0x400, PLANE = 0x10000 };

/* Windows-1252 is Latin-1 but for these, of which five are no character. */
enum { FIRST_ODD_BYTE = 0x80, ODD_BYTES = 32 };
static const uint16_t odd_characters[ODD_BYTES] = {
    0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};

/* An ASCII unit has a zero byte, which no other text has. Binary headers have zero units too. */
static bool starts_with_ascii(const sward_units *units) {
    for (size_t i = 0; i < TELLING_UNITS; i++)
        if (sward_units_at(units, i) < '\t')
            return false;
    return sward_units_at(units, 0) <= '~';
}

sward_units sward_units_of(const void *data, size_t size) {
    const uint8_t *bytes = data;
    for (size_t width = 4; width >= 2; width /= 2) {
        for (size_t order = 0; order < 2; order++) {
            const sward_units units = {bytes, size / width, width, order == 1};
            if (sward_units_at(&units, 0) == MARK)
                return (sward_units){bytes + width, units.count - 1, width, units.is_big_endian};
            if (width == 2 && starts_with_ascii(&units))
                return units;
        }
    }
    for (; size >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3); size -= 3)
        bytes += 3;
    return (sward_units){bytes, size, 1, false};
}

static bool is_utf8(const uint8_t *bytes, size_t size) {
    size_t length = 1;
    for (size_t at = 0; at < size && length > 0; at += length)
        length = bytes[at] < 0x80 ? 1 : sward_utf8_length(bytes + at, size - at);
    return length > 0;
}

/* A unit that is no character becomes U+FFFD. */
static uint32_t take_character(const sward_units *units, size_t *at) {
    const uint32_t unit = sward_units_at(units, (*at)++);
    if (units->width == 1)
        return unit - FIRST_ODD_BYTE < ODD_BYTES ? odd_characters[unit - FIRST_ODD_BYTE] : unit;
    if (unit - HIGH_SURROGATE >= 2 * SURROGATES)
        return unit <= LAST_CHARACTER ? unit : REPLACEMENT;
    const uint32_t low = sward_units_at(units, *at) - LOW_SURROGATE;
    if (units->width != 2 || unit >= LOW_SURROGATE || low >= SURROGATES)
        return REPLACEMENT;
    ++*at;
    return PLANE + (unit - HIGH_SURROGATE) * SURROGATES + low;
}

static size_t put_utf8(uint32_t character, uint8_t *bytes) {
    const size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < PLANE ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        bytes[i] = (uint8_t)(0x80 | (character & 0x3f));
    bytes[0] = (uint8_t)(length == 1 ? character : 0xf00U >> length | character);
    return length;
}

static bool convert(const sward_units *units, sward_buffer *out) {
    sward_buffer_text(out, "");
    for (size_t at = 0; at < units->count && !out->failed;) {
        uint8_t piece[4096];
        size_t size = 0;
        while (at < units->count && size + 4 <= sizeof piece)
            size += put_utf8(take_character(units, &at), piece + size);
        sward_buffer_add(out, piece, size);
    }
    return !out->failed;
}

static void put_unit(uint32_t unit, size_t width, bool is_big_endian, sward_buffer *out) {
    uint8_t bytes[4];
    for (size_t i = 0; i < width; i++)
        bytes[is_big_endian ? width - 1 - i : i] = (uint8_t)(unit >> 8 * i);
    sward_buffer_add(out, bytes, width);
}

/* Over 0xff if there is none. */
static uint32_t windows_byte_of(uint32_t character) {
    for (uint32_t i = 0; character != REPLACEMENT && i < ODD_BYTES; i++)
        if (odd_characters[i] == character)
            return FIRST_ODD_BYTE + i;
    return character - FIRST_ODD_BYTE < ODD_BYTES ? REPLACEMENT : character;
}

bool sward_text_encode(const char *text, size_t size, size_t width, bool is_big_endian,
                       sward_buffer *out) {
    const uint8_t *bytes = (const uint8_t *)text;
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = bytes[at] < 0x80 ? 1 : sward_utf8_length(bytes + at, size - at);
        uint32_t unit = length == 1 ? bytes[at] : bytes[at] & 0x7fU >> length;
        for (size_t i = 1; i < length; i++)
            unit = unit << 6 | (bytes[at + i] & 0x3fU);
        unit = width == 1 ? windows_byte_of(unit) : unit;
        if (!length || (width == 1 && unit > UINT8_MAX))
            return false;
        if (width == 2 && unit >= PLANE) {
            put_unit(HIGH_SURROGATE + (unit - PLANE) / SURROGATES, width, is_big_endian, out);
            unit = LOW_SURROGATE + unit % SURROGATES;
        }
        put_unit(unit, width, is_big_endian, out);
    }
    return true;
}

bool sward_text_decode(const void *data, size_t size, sward_text *text) {
    const sward_units units = sward_units_of(data, size);
    *text = (sward_text){(const char *)units.bytes, units.count, {0}};
    if (units.width == 1 && is_utf8(units.bytes, units.count))
        return true;
    const bool is_converted = convert(&units, &text->copy);
    text->items = text->copy.items;
    text->count = text->copy.count;
    return is_converted;
}

void sward_text_destroy(sward_text *text) {
    sward_buffer_destroy(&text->copy);
    *text = (sward_text){0};
}

bool sward_text_decode_in_place(sward_buffer *content) {
    sward_text text;
    const bool decoded = sward_text_decode(content->items, content->count, &text);
    if (decoded && text.copy.items) {
        sward_buffer_destroy(content);
        *content = text.copy;
        return true;
    }
    if (decoded && text.count < content->count) {
        memmove(content->items, content->items + (content->count - text.count), text.count + 1);
        content->count = text.count;
    }
    sward_text_destroy(&text);
    return decoded;
}
