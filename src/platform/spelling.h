/* Finds the name that a mistyped one was meant to be. */
#ifndef PLATFORM_SPELLING_H
#define PLATFORM_SPELLING_H

#include <stddef.h>

enum { SPELLING_SIZE = 64 };

typedef struct spelling {
    char typed[SPELLING_SIZE];
    size_t slips;                    /* a name must need fewer than this to be taken */
    char advice[SPELLING_SIZE + 24]; /* " (did you mean NAME?)", or empty */
} spelling;

spelling spelling_of(const char *typed, size_t length);

/* Of names that are equally near, the first is kept. */
void spelling_try(spelling *s, const char *name);

#endif
