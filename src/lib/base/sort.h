/* A stable radix sort of ids by 32-bit keys. */
#ifndef SWARD_BASE_SORT_H
#define SWARD_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sward_keyed {
    uint32_t key, id;
} sward_keyed;

/* False when memory runs out. */
bool sward_sort_keyed(sward_keyed *items, size_t count);

#endif
