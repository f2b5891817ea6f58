/* Text as editors save it, turned into the UTF-8 that every reader expects. */
#ifndef SWARD_FORMATS_TEXT_H
#define SWARD_FORMATS_TEXT_H

#include <stdint.h>

#include "lib/base/buffer.h"

/* The code units that follow any byte-order mark. */
typedef struct sward_units {
    const uint8_t *bytes;
    size_t count;
    size_t width; /* 1, 2 or 4 bytes */
    bool is_big_endian;
} sward_units;

/* UTF-16 is known by its mark or by starting with ASCII, and UTF-32 by its mark. */
sward_units sward_units_of(const void *data, size_t size);

/* 0 past the end. */
static inline uint32_t sward_units_at(const sward_units *units, size_t index) {
    if (units->width == 1)
        return index < units->count ? units->bytes[index] : 0;
    uint32_t unit = 0;
    for (size_t i = 0; index < units->count && i < units->width; i++)
        unit |= (uint32_t)units->bytes[index * units->width + i]
                << 8 * (units->is_big_endian ? units->width - 1 - i : i);
    return unit;
}

/* UTF-8 with no mark. It is terminated if the data was. */
typedef struct sward_text {
    const char *items; /* in the data, if that needed no change, or else in `copy` */
    size_t count;
    sward_buffer copy;
} sward_text;

/* Bytes that are not UTF-8 throughout are read as Windows-1252. False when memory runs out; destroy
 * `text` either way. */
bool sward_text_decode(const void *data, size_t size, sward_text *text);
void sward_text_destroy(sward_text *text);

/* False, with no change, when memory runs out. */
bool sward_text_decode_in_place(sward_buffer *content);

/* Whether this is the last byte of a line's end, which is LF, CR LF or CR. */
static inline bool sward_text_ends_line(const char *at, const char *end) {
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

#endif
