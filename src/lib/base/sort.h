/* A stable radix sort of ids by keys. */
#ifndef SWARD_BASE_SORT_H
#define SWARD_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sward_keyed {
    uint32_t key, id;
} sward_keyed;

/* Every key is under 2 to the power `bits`; up to 22 take two passes, and more take four. `count`
 * is under 2^32. False when memory runs out. */
bool sward_sort_keyed(sward_keyed *items, size_t count, uint32_t bits);

#endif
