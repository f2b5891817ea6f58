#include "lib/base/lookup.h"

#include <string.h>

#include "lib/base/alloc.h"

enum { FIRST_CAPACITY = 16 };

typedef struct sward_lookup_slot {
    size_t start, length; /* in `names` */
    uint32_t hash;        /* 0 in a free slot */
    uint32_t number;
} slot;

static uint32_t hash_of(const char *name, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = sward_hash(hash + (uint8_t)name[i]);
    return hash ? hash : 1;
}

/* The name's slot, or the free one where it would go. */
static slot *find(const sward_lookup *lookup, uint32_t hash, const void *name, size_t length) {
    for (size_t i = hash;; i++) {
        slot *s = &lookup->slots[i & (lookup->capacity - 1)];
        if (!s->hash || (s->hash == hash && s->length == length &&
                         !memcmp(lookup->names.items + s->start, name, length)))
            return s;
    }
}

static bool grow(sward_lookup *lookup) {
    sward_lookup larger = *lookup;
    larger.capacity = lookup->capacity ? 2 * lookup->capacity : FIRST_CAPACITY;
    larger.slots = sward_alloc(larger.capacity, sizeof(slot));
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < lookup->capacity; i++) {
        const slot *old = &lookup->slots[i];
        if (old->hash)
            *find(&larger, old->hash, lookup->names.items + old->start, old->length) = *old;
    }
    sward_free(lookup->slots);
    *lookup = larger;
    return true;
}

uint32_t sward_lookup_get(const sward_lookup *lookup, const void *name, size_t length) {
    const slot *s = lookup->count ? find(lookup, hash_of(name, length), name, length) : NULL;
    return s && s->hash ? s->number : SWARD_NONE;
}

uint32_t *sward_lookup_add(sward_lookup *lookup, const void *name, size_t length) {
    if (2 * lookup->count >= lookup->capacity && !grow(lookup))
        return NULL;
    const uint32_t hash = hash_of(name, length);
    slot *s = find(lookup, hash, name, length);
    if (s->hash)
        return &s->number;
    sward_buffer_add(&lookup->names, name, length);
    if (lookup->names.failed)
        return NULL;
    *s = (slot){lookup->names.count - length, length, hash, SWARD_NONE};
    lookup->count++;
    return &s->number;
}

void sward_lookup_destroy(sward_lookup *lookup) {
    sward_free(lookup->slots);
    sward_buffer_destroy(&lookup->names);
    *lookup = (sward_lookup){0};
}
