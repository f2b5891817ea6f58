/* Names from files: cut short for a message, or kept whole. */
#ifndef SWARD_BASE_NAME_H
#define SWARD_BASE_NAME_H

#include <stdbool.h>
#include <stddef.h>

typedef struct sward_name {
    char text[128];
} sward_name;

/* Null gives an empty name. It is always valid UTF-8 with no control characters: any other byte
 * becomes '?', and a long name is cut. */
sward_name sward_name_of(const char *text);

/* The bytes of the first character, or 0 if it is not UTF-8. It reads at most `size` bytes, which
 * is at least 1, and none past a terminator. */
size_t sward_utf8_length(const void *text, size_t size);

/* The bytes of the first character, or 0 if it is a control character or not UTF-8. */
size_t sward_printable_length(const char *text);

/* For text that a terminal will show: a tab becomes a space, and any other such byte '?'. */
void sward_make_printable(char *text);

/* Letter case is ASCII's, whatever the locale. The second looks at no more than `length` bytes. */
static inline char sward_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}
bool sward_same_in_any_case(const char *a, const char *b, size_t length);

/* Strings that stay where they are until it is destroyed. Zeroed is empty. */
typedef struct sward_string_pool {
    struct sward_pool_block *newest;
    size_t bytes;
    bool failed; /* memory ran out, or `bytes` passed SWARD_MAX_COPIED_BYTES */
} sward_string_pool;

/* A copy. Null gives null, and a failure gives "", so a caller checks the pool once, at its end. */
const char *sward_pool_add(sward_string_pool *pool, const char *text);
void sward_pool_destroy(sward_string_pool *pool);

/* Text that is copied from a web page has these for spaces. */
#define SWARD_NO_BREAK_SPACE "\xc2\xa0"

/* The length of as many whole characters as fit in `room` bytes. */
size_t sward_fitting_length(const char *text, size_t room);

#endif
