#include "lib/formats/text.h"

#include <string.h>

#include "lib/base/utf8.h"

enum { MARK = 0xfeff, REPLACEMENT = 0xfffd, TELLING_UNITS = 4 };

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

/* How many of the first bytes are UTF-8. */
static size_t count_well_formed(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    for (size_t length = 1; length && at < size; at += length) {
        uint64_t eight = UINT64_MAX;
        uint32_t code = 0;
        if (size - at >= sizeof eight)
            memcpy(&eight, bytes + at, sizeof eight);
        const bool is_ascii = !(eight & UINT64_C(0x8080808080808080));
        length = is_ascii ? sizeof eight : sward_utf8_read(bytes + at, size - at, &code);
    }
    return at;
}

/* Windows-1252 is Latin-1 with punctuation in place of its second set of control characters. */
static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t specials[] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? specials[byte - 0x80] : byte;
}

static void add_bytes(const sward_units *units, sward_buffer *out) {
    for (size_t at = 0; at < units->count;) {
        const size_t run = count_well_formed(units->bytes + at, units->count - at);
        sward_buffer_add(out, units->bytes + at, run);
        at += run;
        if (at < units->count)
            sward_utf8_add(out, from_windows_1252(units->bytes[at++]));
    }
}

static void add_wide_units(const sward_units *units, sward_buffer *out) {
    for (size_t at = 0; at < units->count; at++) {
        const uint32_t unit = sward_units_at(units, at);
        const uint32_t pair = sward_surrogates_join(unit, sward_units_at(units, at + 1));
        sward_utf8_add(out, pair ? pair : sward_is_character(unit) ? unit : REPLACEMENT);
        at += pair != 0;
    }
}

bool sward_text_decode(const void *data, size_t size, sward_text *text) {
    const sward_units units = sward_units_of(data, size);
    *text = (sward_text){(const char *)units.bytes, units.count, {0}};
    if (units.width == 1 && count_well_formed(units.bytes, units.count) == units.count)
        return true;
    sward_buffer_text(&text->copy, "");
    (units.width == 1 ? add_bytes : add_wide_units)(&units, &text->copy);
    text->items = text->copy.items;
    text->count = text->copy.count;
    return !text->copy.failed;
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
