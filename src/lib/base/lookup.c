#include "lib/base/lookup.h"

#include <string.h>

#include "lib/base/alloc.h"

typedef struct sward_lookup_entry {
    struct sward_lookup_entry *next; /* in its bucket */
    size_t length;
    uint32_t hash, number;
    char name[];
} entry;

/* FNV-1a, mixed again since only the low bits pick a bucket. */
static uint32_t hash_of(const uint8_t *name, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ name[i]) * 16777619U;
    return sward_hash(hash);
}

static entry *find(const sward_lookup *lookup, const void *name, size_t length, uint32_t hash) {
    entry *each = lookup->count ? lookup->buckets[hash & (lookup->bucket_count - 1)] : NULL;
    while (each && (each->hash != hash || each->length != length ||
                    (length && memcmp(each->name, name, length) != 0)))
        each = each->next;
    return each;
}

static void insert(sward_lookup *lookup, entry *added) {
    entry **bucket = &lookup->buckets[added->hash & (lookup->bucket_count - 1)];
    added->next = *bucket;
    *bucket = added;
    lookup->count++;
}

static bool grow(sward_lookup *lookup) {
    sward_lookup larger = {.bucket_count = lookup->bucket_count ? 2 * lookup->bucket_count : 16};
    larger.buckets = sward_alloc(larger.bucket_count, sizeof(entry *));
    if (!larger.buckets)
        return false;
    for (size_t i = 0; i < lookup->bucket_count; i++)
        for (entry *each = lookup->buckets[i], *next = NULL; each; each = next) {
            next = each->next;
            insert(&larger, each);
        }
    sward_free(lookup->buckets);
    *lookup = larger;
    return true;
}

uint32_t sward_lookup_get(const sward_lookup *lookup, const void *name, size_t length) {
    const entry *found = find(lookup, name, length, hash_of(name, length));
    return found ? found->number : SWARD_NONE;
}

uint32_t *sward_lookup_add(sward_lookup *lookup, const void *name, size_t length) {
    const uint32_t hash = hash_of(name, length);
    entry *found = find(lookup, name, length, hash);
    if (found)
        return &found->number;
    if (lookup->count == lookup->bucket_count && !grow(lookup))
        return NULL;
    entry *added = sward_alloc_raw(1, sizeof *added + length);
    if (!added)
        return NULL;
    *added = (entry){.length = length, .hash = hash, .number = SWARD_NONE};
    if (length)
        memcpy(added->name, name, length);
    insert(lookup, added);
    return &added->number;
}

void sward_lookup_destroy(sward_lookup *lookup) {
    for (size_t i = 0; i < lookup->bucket_count; i++)
        for (entry *each = lookup->buckets[i], *next = NULL; each; each = next) {
            next = each->next;
            sward_free(each);
        }
    sward_free(lookup->buckets);
    *lookup = (sward_lookup){0};
}
