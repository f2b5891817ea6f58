#include "lib/base/name.h"

#include <stdint.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/limits.h"

enum { POOL_BLOCK_BYTES = 4096 };

typedef struct sward_pool_block {
    struct sward_pool_block *older;
    size_t used, size;
    char text[];
} pool_block;

/* The second byte's range rules out overlong forms, surrogates, and codes past U+10FFFF. */
size_t sward_utf8_length(const void *text, size_t size) {
    const uint8_t *bytes = text;
    const uint8_t first = bytes[0];
    if (first < 0xc2 || first > 0xf4)
        return first < 0x80;
    const size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    const uint8_t low = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    const uint8_t high = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    if (length > size || bytes[1] < low || bytes[1] > high)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

size_t sward_printable_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    const bool is_control =
        bytes[0] < ' ' || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
    return is_control ? 0 : sward_utf8_length(text, SIZE_MAX);
}

static size_t character_length(const char *text) {
    const size_t length = sward_printable_length(text);
    return length ? length : 1;
}

size_t sward_fitting_length(const char *text, size_t room) {
    size_t fitting = 0;
    for (size_t end = 0; end <= room; end += character_length(text + end)) {
        fitting = end;
        if (!text[end])
            break;
    }
    return fitting;
}

sward_name sward_name_of(const char *text) {
    sward_name name = {""};
    for (size_t at = 0; text && text[at];) {
        const size_t length = sward_printable_length(text + at);
        const size_t taken = length ? length : 1;
        if (at + taken >= sizeof name.text)
            break;
        memcpy(name.text + at, length ? text + at : "?", taken);
        at += taken;
    }
    return name;
}

void sward_make_printable(char *text) {
    while (*text) {
        const size_t length = sward_printable_length(text);
        if (!length)
            *text = *text == '\t' ? ' ' : '?';
        text += length ? length : 1;
    }
}

static bool make_room(sward_string_pool *pool, size_t size) {
    if (pool->newest && pool->newest->size - pool->newest->used >= size)
        return true;
    const size_t room = size > POOL_BLOCK_BYTES ? size : POOL_BLOCK_BYTES;
    pool_block *block = sward_alloc_raw(sizeof *block + room, 1);
    if (!block)
        return false;
    block->older = pool->newest;
    block->used = 0;
    block->size = room;
    pool->newest = block;
    return true;
}

const char *sward_pool_add(sward_string_pool *pool, const char *text) {
    if (!text || pool->failed)
        return text ? "" : NULL;
    const size_t size = strlen(text) + 1;
    pool->bytes += size;
    pool->failed = pool->bytes > SWARD_MAX_COPIED_BYTES || !make_room(pool, size);
    if (pool->failed)
        return "";
    pool->newest->used += size;
    return memcpy(pool->newest->text + pool->newest->used - size, text, size);
}

void sward_pool_destroy(sward_string_pool *pool) {
    while (pool->newest) {
        pool_block *block = pool->newest;
        pool->newest = block->older;
        sward_free(block);
    }
    *pool = (sward_string_pool){0};
}

bool sward_same_in_any_case(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length && (a[i] || b[i]); i++)
        if (sward_lower(a[i]) != sward_lower(b[i]))
            return false;
    return true;
}
