/* What a live level has given out, in records that are replaced whole. An update stages its
 * changes, and then either publishes them all or takes them all back. */
#ifndef SWARD_LIVE_STORE_H
#define SWARD_LIVE_STORE_H

#include "lib/level/sprite.h"
#include "lib/terrain/dynamic_tree.h"

typedef enum sward_record_kind {
    SWARD_FILL_RECORD,       /* a square of a quadtree */
    SWARD_COLLIDER_RECORD,   /* likewise */
    SWARD_DECORATION_RECORD, /* a batch */
    SWARD_PATH_RECORD,       /* a platform's strips and its chain */
    SWARD_SPAN_RECORD,       /* by its first edge; one kind for each layer of strips */
} sward_record_kind;

typedef struct sward_record_key {
    uint32_t group, kind;
    sward_segment place;
} sward_record_key;

/* One allocation, with its vertices and indices. */
typedef struct sward_live_chunk {
    sward_terrain_chunk shown;
    struct sward_live_chunk *next;
    const struct sward_record *record;
    uint32_t nth;  /* in that */
    uint32_t leaf; /* in the store's tree */
} sward_live_chunk;

/* It owns all that it points to. */
typedef struct sward_record_content {
    sward_live_chunk *chunks;
    sward_terrain_collider *collider; /* or null */
    sward_decorations decorations;
    bool is_branch; /* of a quadtree, and so has nothing else */
} sward_record_content;

typedef struct sward_record {
    sward_record_key key;
    sward_record_content content;
    struct sward_record *next; /* in its bucket */
    uint64_t seen;             /* the last update that made it, or found it still right */
    bool is_fresh, is_doomed, is_listed;
} sward_record;

/* Numbers that are given out, and used again. */
typedef struct sward_ids {
    SWARD_ARRAY(uint32_t) spare, removed;
    uint32_t count;
} sward_ids;

/* Zeroed is empty. */
typedef struct sward_store {
    sward_record **buckets;
    size_t bucket_count, count;
    uint64_t update;
    SWARD_ARRAY(sward_record *) staged;

    sward_ids chunk_ids, collider_ids;
    SWARD_ARRAY(const sward_live_chunk *) chunks; /* by id */
    sward_dynamic_tree tree;                      /* of their ids */
    SWARD_ARRAY(const sward_terrain_chunk *) new_chunks;
    SWARD_ARRAY(const sward_terrain_collider *) new_colliders;
} sward_store;

/* As the update in hand has left it. Null if there is none. */
sward_record *sward_store_find(const sward_store *store, sward_record_key key);

static inline bool sward_store_has_seen(const sward_store *store, const sward_record *record) {
    return record && record->seen == store->update;
}

/* These are false when memory runs out. The first takes the content either way, and keeps the old
 * record if that has the same. The last drops all of some kinds, a bit for each, that this update
 * has not seen. */
bool sward_store_put(sward_store *store, sward_record_key key, sward_record_content *content);
bool sward_store_drop(sward_store *store, sward_record_key key);
bool sward_store_sweep(sward_store *store, uint32_t group, uint32_t kinds);

/* Fills in all but the fragments. If memory runs out, nothing is published. */
bool sward_store_publish(sward_store *store, sward_terrain_changes *changes);
void sward_store_take_back(sward_store *store);

void sward_record_content_destroy(sward_record_content *content);
void sward_store_destroy(sward_store *store);

#endif
