/* Little-endian numbers in binary files, whatever the host: a cursor that reads them within
 * bounds, and a way to append them. */
#ifndef SWARD_BASE_BYTES_H
#define SWARD_BASE_BYTES_H

#include <stdint.h>

#include "lib/base/buffer.h"

/* A read that would pass `end` gives null or 0, moves nothing and sets `overran`, as do all after
 * it. So a reader checks once, before it trusts what it has read. */
typedef struct sward_cursor {
    const uint8_t *bytes;
    size_t at, end; /* offsets into `bytes` */
    bool overran;
} sward_cursor;

static inline sward_cursor sward_cursor_over(const void *data, size_t size) {
    return (sward_cursor){data, 0, size, false};
}

static inline size_t sward_cursor_left(const sward_cursor *cursor) {
    return cursor->end - cursor->at;
}

const uint8_t *sward_cursor_bytes(sward_cursor *cursor, size_t size);

/* Takes the next `size` bytes as a cursor of their own, whose offsets are still the file's. */
sward_cursor sward_cursor_part(sward_cursor *cursor, size_t size);

uint8_t sward_cursor_u8(sward_cursor *cursor);
uint16_t sward_cursor_u16(sward_cursor *cursor);
uint32_t sward_cursor_u32(sward_cursor *cursor);
int32_t sward_cursor_i32(sward_cursor *cursor);
float sward_cursor_f32(sward_cursor *cursor);

/* Appends the low `size` bytes of the value, which are at most 4. */
void sward_buffer_whole(sward_buffer *buffer, uint32_t value, size_t size);
void sward_buffer_f32(sward_buffer *buffer, float value);

#endif
