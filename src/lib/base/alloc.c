#include "lib/base/alloc.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/public.h"
#include "sward/memory.h"

/* The program's only mutable global: set once, before any other call. */
static struct {
    sward_allocator *allocate;
    void *user;
} hook;

SWARD_PUBLIC void sward_set_allocator(sward_allocator *allocator, void *user) {
    hook.allocate = allocator;
    hook.user = user;
}

void *sward_realloc(void *block, size_t size) {
    const size_t bytes = size ? size : 1;
    return hook.allocate ? hook.allocate(hook.user, block, bytes) : realloc(block, bytes);
}

void *sward_alloc_raw(size_t count, size_t item_size) {
    return item_size && count > SIZE_MAX / item_size ? NULL
                                                     : sward_realloc(NULL, count * item_size);
}

void *sward_alloc(size_t count, size_t item_size) {
    if (!hook.allocate && count && item_size)
        return calloc(count, item_size);
    void *block = sward_alloc_raw(count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void sward_free(void *block) {
    if (hook.allocate && block)
        hook.allocate(hook.user, block, 0);
    else
        free(block);
}

bool sward_grow(void *items_address, size_t *capacity, size_t total, size_t item_size) {
    size_t room = *capacity + *capacity / 2 + 8;
    if (room < total)
        room = total;
    if (room > SIZE_MAX / 2 / item_size)
        return false;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = sward_realloc(items, room * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = room;
    return true;
}

void *sward_alloc_copy(const void *items, size_t count, size_t item_size) {
    void *copy = sward_alloc_raw(count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

void sward_swap_bytes(void *a, void *b, size_t size) {
    uint8_t *first = a;
    uint8_t *second = b;
    for (size_t i = 0; i < size; i++) {
        const uint8_t kept = first[i];
        first[i] = second[i];
        second[i] = kept;
    }
}
