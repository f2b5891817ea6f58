/* Allocation through the hook of sward/memory.h, and growable arrays on top of it. */
#ifndef SWARD_BASE_ALLOC_H
#define SWARD_BASE_ALLOC_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed room for `count` items, or null when it overflows or runs out. A count of 0 succeeds. */
void *sward_alloc(size_t count, size_t item_size);

/* The same, not zeroed. */
void *sward_alloc_raw(size_t count, size_t item_size);
void *sward_alloc_copy(const void *items, size_t count, size_t item_size);

void *sward_realloc(void *block, size_t size);
void sward_free(void *block);

#define SWARD_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Exchanges two objects of one type. */
#define SWARD_SWAP(a, b) sward_swap_bytes((void *)&(a), (void *)&(b), sizeof *(true ? &(a) : &(b)))
void sward_swap_bytes(void *a, void *b, size_t size);

/* A zeroed array is empty. Free it with sward_free(array.items). */
#define SWARD_ARRAY(type)       \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* One past the last item. An empty array may be null, to which C lets nothing be added. */
#define SWARD_END(array) ((array).items ? (array).items + (array).count : NULL)

/* These are false when memory runs out, and then leave the array as it was. */
#define SWARD_RESERVE(array, total) \
    ((total) <= (array).capacity || \
     sward_grow(&(array).items, &(array).capacity, (total), sizeof *(array).items))
#define SWARD_PUSH(array, ...)                  \
    (SWARD_RESERVE(array, (array).count + 1) && \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

bool sward_grow(void *items_address, size_t *capacity, size_t total, size_t item_size);

#endif
