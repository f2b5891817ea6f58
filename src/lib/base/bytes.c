#include "lib/base/bytes.h"

#include <assert.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/public.h"
#include "sward/bytes.h"

const uint8_t *sward_cursor_bytes(sward_cursor *cursor, size_t size) {
    cursor->overran = cursor->overran || size > sward_cursor_left(cursor);
    if (cursor->overran)
        return NULL;
    cursor->at += size;
    return cursor->bytes + (cursor->at - size);
}

sward_cursor sward_cursor_part(sward_cursor *cursor, size_t size) {
    const size_t start = cursor->at;
    sward_cursor_bytes(cursor, size);
    return (sward_cursor){cursor->bytes, start, cursor->at, cursor->overran};
}

uint8_t sward_cursor_u8(sward_cursor *cursor) {
    const uint8_t *byte = sward_cursor_bytes(cursor, 1);
    return byte ? *byte : 0;
}

uint16_t sward_cursor_u16(sward_cursor *cursor) {
    const uint8_t *b = sward_cursor_bytes(cursor, 2);
    return (uint16_t)(b ? b[0] | b[1] << 8 : 0);
}

uint32_t sward_cursor_u32(sward_cursor *cursor) {
    const uint8_t *b = sward_cursor_bytes(cursor, 4);
    return b ? b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24 : 0;
}

int32_t sward_cursor_i32(sward_cursor *cursor) {
    const uint32_t bits = sward_cursor_u32(cursor);
    return bits <= INT32_MAX ? (int32_t)bits : -(int32_t)~bits - 1;
}

float sward_cursor_f32(sward_cursor *cursor) {
    const uint32_t bits = sward_cursor_u32(cursor);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void sward_buffer_whole(sward_buffer *buffer, uint32_t value, size_t size) {
    const uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                              (uint8_t)(value >> 24)};
    assert(size <= sizeof bytes);
    sward_buffer_add(buffer, bytes, size);
}

void sward_buffer_f32(sward_buffer *buffer, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    sward_buffer_whole(buffer, bits, sizeof bits);
}

SWARD_PUBLIC void sward_bytes_destroy(sward_bytes *bytes) {
    if (!bytes)
        return;
    sward_free(bytes->data);
    *bytes = (sward_bytes){0};
}
