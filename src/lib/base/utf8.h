/* Characters in UTF-8. */
#ifndef SWARD_BASE_UTF8_H
#define SWARD_BASE_UTF8_H

#include <stdint.h>

#include "lib/base/buffer.h"

/* Text that is copied from a web page has these for spaces. */
#define SWARD_NO_BREAK_SPACE "\xc2\xa0"

enum { SWARD_HIGH_SURROGATE = 0xd800, SWARD_LOW_SURROGATE = 0xdc00, SWARD_SURROGATES = 0x400 };

static inline bool sward_is_character(uint32_t code) {
    return code <= 0x10ffff && code - SWARD_HIGH_SURROGATE >= 2 * SWARD_SURROGATES;
}

/* The character that two UTF-16 units make together, or 0. */
static inline uint32_t sward_surrogates_join(uint32_t high, uint32_t low) {
    high -= SWARD_HIGH_SURROGATE;
    low -= SWARD_LOW_SURROGATE;
    return high < SWARD_SURROGATES && low < SWARD_SURROGATES
               ? 0x10000 + high * SWARD_SURROGATES + low
               : 0;
}

/* The length of the character at the start of `size` bytes, or 0 if it is not well formed. It reads
 * no further than a terminator. */
size_t sward_utf8_read(const void *bytes, size_t size, uint32_t *code);
void sward_utf8_add(sward_buffer *text, uint32_t code);

#endif
