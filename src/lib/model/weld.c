#include "lib/model/weld.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

static bool are_equal(const float *a, const float *b, size_t width) {
    bool all = true;
    for (size_t i = 0; i < width; i++)
        all &= a[i] == b[i];
    return all;
}

static size_t hash_of(const float *key, size_t width) {
    uint64_t hash = 0;
    for (size_t i = 0; i < width; i++)
        hash = sward_mix_number(hash, key[i]);
    return (size_t)hash;
}

uint32_t *sward_weld(const float *keys, size_t width, size_t count) {
    size_t size = 1;
    while (size < 2 * count)
        size *= 2;
    uint32_t *table = sward_alloc_raw(size, sizeof *table);
    if (!table)
        return NULL;
    memset(table, 0xff, size * sizeof *table);
    uint32_t *firsts = sward_alloc_raw(count, sizeof *firsts);
    for (size_t i = 0; firsts && i < count; i++) {
        const float *key = keys + i * width;
        size_t slot = hash_of(key, width) & (size - 1);
        while (table[slot] != SWARD_NONE && !are_equal(key, keys + table[slot] * width, width))
            slot = (slot + 1) & (size - 1);
        if (table[slot] == SWARD_NONE)
            table[slot] = (uint32_t)i;
        firsts[i] = table[slot];
    }
    sward_free(table);
    return firsts;
}

uint32_t *sward_sets_create(size_t count) {
    uint32_t *sets = sward_alloc_raw(count, sizeof *sets);
    for (size_t i = 0; sets && i < count; i++)
        sets[i] = (uint32_t)i;
    return sets;
}

uint32_t sward_sets_find(uint32_t *sets, uint32_t member) {
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

void sward_sets_join(uint32_t *sets, uint32_t a, uint32_t b) {
    a = sward_sets_find(sets, a);
    b = sward_sets_find(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}
