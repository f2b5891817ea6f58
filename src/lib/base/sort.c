#include "lib/base/sort.h"

#include "lib/base/alloc.h"

enum { DIGIT_BITS = 8, BUCKETS = 1 << DIGIT_BITS };

static void sort_by_digit(const sward_keyed *from, sward_keyed *to, size_t count, uint32_t shift) {
    size_t starts[BUCKETS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[((from[i].key >> shift) & (BUCKETS - 1)) + 1]++;
    for (size_t bucket = 1; bucket < BUCKETS; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) & (BUCKETS - 1)]++] = from[i];
}

bool sward_sort_keyed(sward_keyed *items, size_t count) {
    sward_keyed *spare = sward_alloc(count, sizeof *spare);
    if (!spare)
        return false;
    for (uint32_t shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
        sort_by_digit(items, spare, count, shift);
        sort_by_digit(spare, items, count, shift + DIGIT_BITS);
    }
    sward_free(spare);
    return true;
}
