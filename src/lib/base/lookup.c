#include "lib/base/lookup.h"

#include "lib/base/alloc.h"

#define HASH_NONFATAL_OOM 1
#define uthash_malloc(size) sward_alloc_raw(size, 1)
#define uthash_free(block, size) sward_free(block)
#include <uthash.h>

typedef struct sward_lookup_entry {
    UT_hash_handle hh;
    uint32_t number;
    char name[];
} entry;

static entry *find(const sward_lookup *lookup, const void *name, size_t length) {
    entry *found = NULL;
    HASH_FIND(hh, lookup->entries, name, (unsigned)length, found);
    return found;
}

uint32_t sward_lookup_get(const sward_lookup *lookup, const void *name, size_t length) {
    const entry *found = find(lookup, name, length);
    return found ? found->number : SWARD_NONE;
}

uint32_t *sward_lookup_add(sward_lookup *lookup, const void *name, size_t length) {
    entry *found = find(lookup, name, length);
    if (found)
        return &found->number;
    entry *added = sward_alloc(1, sizeof *added + length);
    if (!added)
        return NULL;
    added->number = SWARD_NONE;
    memcpy(added->name, name, length);
    HASH_ADD_KEYPTR(hh, lookup->entries, added->name, (unsigned)length, added);
    lookup->count = HASH_COUNT(lookup->entries);
    if (added->hh.tbl)
        return &added->number;
    sward_free(added);
    return NULL;
}

void sward_lookup_destroy(sward_lookup *lookup) {
    entry *each = lookup->entries;
    HASH_CLEAR(hh, lookup->entries);
    lookup->count = 0;
    while (each) {
        entry *next = each->hh.next;
        sward_free(each);
        each = next;
    }
}
