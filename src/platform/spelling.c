/* The optimal string alignment distance: a slip is a letter added, lost or changed, or two
 * neighbours swapped. */
#include "platform/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONG_WORD = 7 }; /* letters, from which two slips are forgiven */

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t count_slips(const char *a, const char *b) {
    const size_t rows = strlen(a);
    const size_t columns = strlen(b);
    uint8_t slips[SPELLING_SIZE][SPELLING_SIZE] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t k = 0; k <= columns; k++) {
            size_t best = i + k;
            if (i && k)
                best = least(least(slips[i - 1][k], slips[i][k - 1]) + 1,
                             (size_t)slips[i - 1][k - 1] + (a[i - 1] != b[k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
                best = least(best, (size_t)slips[i - 2][k - 2] + 1);
            slips[i][k] = (uint8_t)best;
        }
    }
    return slips[rows][columns];
}

spelling spelling_of(const char *typed, size_t length) {
    spelling s = {.slips = length >= SPELLING_SIZE || length < 3 ? 0 : length < LONG_WORD ? 2 : 3};
    for (size_t i = 0; s.slips && i < length; i++)
        s.typed[i] = (char)tolower((unsigned char)typed[i]);
    return s;
}

void spelling_try(spelling *s, const char *name) {
    const size_t slips = strlen(name) < SPELLING_SIZE ? count_slips(s->typed, name) : SIZE_MAX;
    if (slips < s->slips) {
        s->slips = slips;
        snprintf(s->advice, sizeof s->advice, " (did you mean %s?)", name);
    }
}
