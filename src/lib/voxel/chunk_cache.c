#include "lib/voxel/chunk_cache.h"

#include <stdatomic.h>

#include "lib/base/alloc.h"

/* A holder of the lock that has not been put to sleep is done well within these tries. */
enum { WAYS = 8, MOST_TRIES = 20000 };

typedef struct entry {
    uint64_t key, used; /* 0 when it is free */
    sward_chunk chunk;
    sward_columns *columns;
} entry;

/* Set-associative: a key has WAYS places, of which the least recently used gives way. */
typedef struct table {
    entry *entries;
    size_t sets;
} table;

enum { DETAILED, UNIFORM, COLUMNS, TABLES };

struct sward_chunk_cache {
    atomic_uint is_locked;
    uint64_t clock;
    table tables[TABLES];
};

sward_chunk_cache *sward_chunk_cache_create(size_t chunks) {
    static const size_t shares[TABLES] = {[DETAILED] = 1, [UNIFORM] = 16, [COLUMNS] = 2};
    sward_chunk_cache *cache = sward_alloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    atomic_init(&cache->is_locked, false);
    for (size_t i = 0; i < TABLES; i++) {
        table *t = &cache->tables[i];
        t->sets = shares[i] * chunks / WAYS + 1;
        t->entries = sward_alloc(t->sets * WAYS, sizeof *t->entries);
        if (!t->entries) {
            sward_chunk_cache_destroy(cache);
            return NULL;
        }
    }
    return cache;
}

void sward_chunk_cache_destroy(sward_chunk_cache *cache) {
    if (!cache)
        return;
    for (const table *t = cache->tables; t < cache->tables + TABLES; t++) {
        for (size_t i = 0; t->entries && i < t->sets * WAYS; i++) {
            sward_chunk_release(t->entries[i].chunk);
            sward_free(t->entries[i].columns);
        }
        sward_free(t->entries);
    }
    sward_free(cache);
}

static bool try_lock(sward_chunk_cache *cache) {
    for (int32_t i = 0; cache && i < MOST_TRIES; i++)
        if (!atomic_load_explicit(&cache->is_locked, memory_order_relaxed) &&
            !atomic_exchange_explicit(&cache->is_locked, true, memory_order_acquire))
            return true;
    return false;
}

static void unlock(sward_chunk_cache *cache) {
    atomic_store_explicit(&cache->is_locked, false, memory_order_release);
}

/* The key's entry, or else the one that it would take. */
static entry *place_of(const table *t, uint64_t key) {
    entry *set = t->entries + (size_t)(key >> 32) % t->sets * WAYS;
    entry *oldest = set;
    for (entry *e = set; e < set + WAYS; e++) {
        if (e->key == key)
            return e;
        oldest = e->used < oldest->used ? e : oldest;
    }
    return oldest;
}

static entry *find(sward_chunk_cache *cache, size_t kind, uint64_t key) {
    entry *e = place_of(&cache->tables[kind], key);
    if (e->key != key)
        return NULL;
    e->used = ++cache->clock;
    return e;
}

/* Takes over what `fresh` holds. */
static void keep(sward_chunk_cache *cache, size_t kind, entry fresh) {
    if (try_lock(cache)) {
        fresh.used = ++cache->clock;
        SWARD_SWAP(*place_of(&cache->tables[kind], fresh.key), fresh);
        unlock(cache);
    }
    sward_chunk_release(fresh.chunk);
    sward_free(fresh.columns);
}

bool sward_cache_find_chunk(sward_chunk_cache *cache, uint64_t key, sward_chunk *chunk) {
    if (!try_lock(cache))
        return false;
    const entry *kept = find(cache, UNIFORM, key);
    kept = kept ? kept : find(cache, DETAILED, key);
    if (kept)
        *chunk = sward_chunk_share(kept->chunk);
    unlock(cache);
    return kept != NULL;
}

void sward_cache_keep_chunk(sward_chunk_cache *cache, uint64_t key, sward_chunk chunk) {
    keep(cache, chunk.voxels ? DETAILED : UNIFORM,
         (entry){.key = key, .chunk = sward_chunk_share(chunk)});
}

bool sward_cache_find_columns(sward_chunk_cache *cache, uint64_t key, sward_columns *columns) {
    if (!try_lock(cache))
        return false;
    const entry *kept = find(cache, COLUMNS, key);
    if (kept)
        *columns = *kept->columns;
    unlock(cache);
    return kept != NULL;
}

void sward_cache_keep_columns(sward_chunk_cache *cache, uint64_t key, sward_columns *columns) {
    keep(cache, COLUMNS, (entry){.key = key, .columns = columns});
}
