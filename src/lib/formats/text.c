#include "lib/formats/text.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "lib/base/name.h"

enum { MARK = 0xfeff, TELLING_UNITS = 4 };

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
static bool convert(const sward_units *units, sward_buffer *out) {
    static const char *const names[][2] = {
        {"WINDOWS-1252"}, {"UTF-16LE", "UTF-16BE"}, {"UTF-32LE", "UTF-32BE"}};
    iconv_t converter = iconv_open("UTF-8", names[units->width / 2][units->is_big_endian]);
    if ((intptr_t)converter == -1)
        return false;
    char *from = NULL;
    memcpy((void *)&from, (const void *)&units->bytes,
           sizeof from); /* iconv() does not write there */
    sward_buffer_text(out, "");
    for (size_t left = units->count * units->width; left && !out->failed;) {
        char piece[4096];
        char *to = piece;
        size_t room = sizeof piece;
        const bool is_bad =
            iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG;
        sward_buffer_add(out, piece, sizeof piece - room);
        if (is_bad) {
            sward_buffer_text(out, "\xef\xbf\xbd");
            from += units->width;
            left -= units->width;
        }
    }
    iconv_close(converter);
    return !out->failed;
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
