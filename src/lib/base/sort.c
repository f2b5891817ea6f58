#include "lib/base/sort.h"

#include <string.h>

#include "lib/base/alloc.h"

enum { MOST_DIGIT_BITS = 11 };

static void sort_by_digit(const sward_keyed *from, sward_keyed *to, size_t count, uint32_t shift,
                          uint32_t bits) {
    const uint32_t mask = (1U << bits) - 1;
    uint32_t starts[(1 << MOST_DIGIT_BITS) + 1];
    memset(starts, 0, (mask + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[((from[i].key >> shift) & mask) + 1]++;
    for (uint32_t bucket = 1; bucket <= mask; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) & mask]++] = from[i];
}

bool sward_sort_keyed(sward_keyed *items, size_t count, uint32_t bits) {
    sward_keyed *spare = sward_alloc_raw(count, sizeof *spare);
    if (!spare)
        return false;
    const uint32_t digit = bits <= 2 * MOST_DIGIT_BITS ? (bits + 1) / 2 : (bits + 3) / 4;
    for (uint32_t shift = 0; shift < bits; shift += 2 * digit) {
        sort_by_digit(items, spare, count, shift, digit);
        sort_by_digit(spare, items, count, shift + digit, digit);
    }
    sward_free(spare);
    return true;
}
