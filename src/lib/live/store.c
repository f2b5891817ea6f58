#include "lib/live/store.h"

#include <string.h>

/* Records */

void sward_record_content_destroy(sward_record_content *content) {
    while (content->chunks) {
        sward_live_chunk *chunk = content->chunks;
        content->chunks = chunk->next;
        sward_free(chunk);
    }
    if (content->collider) {
        sward_rings_destroy(&content->collider->chains);
        sward_rings_destroy(&content->collider->pieces);
    }
    sward_free(content->collider);
    sward_free(content->decorations.items);
    *content = (sward_record_content){0};
}

static bool are_same_bytes(const void *a, size_t a_count, const void *b, size_t b_count,
                           size_t size) {
    return a_count == b_count && (!a_count || !memcmp(a, b, a_count * size));
}

static bool are_same_chunks(const sward_terrain_chunk *a, const sward_terrain_chunk *b) {
    return a->part == b->part && sward_same(a->origin, b->origin) &&
           are_same_bytes(a->vertices, a->vertex_count, b->vertices, b->vertex_count,
                          sizeof *a->vertices) &&
           are_same_bytes(a->indices, a->index_count, b->indices, b->index_count,
                          sizeof *a->indices);
}

static bool are_same_rings(const sward_rings *a, const sward_rings *b) {
    return are_same_bytes(a->points, a->point_count, b->points, b->point_count,
                          sizeof *a->points) &&
           are_same_bytes(a->ends, a->ring_count, b->ends, b->ring_count, sizeof *a->ends);
}

static bool are_same(const sward_record_content *a, const sward_record_content *b) {
    const sward_live_chunk *chunks[2] = {a->chunks, b->chunks};
    for (; chunks[0] && chunks[1]; chunks[0] = chunks[0]->next, chunks[1] = chunks[1]->next)
        if (!are_same_chunks(&chunks[0]->shown, &chunks[1]->shown))
            return false;
    if (chunks[0] || chunks[1] || a->is_branch != b->is_branch ||
        a->decorations.count != b->decorations.count)
        return false;
    for (size_t i = 0; i < a->decorations.count; i++)
        if (a->decorations.items[i].placement != b->decorations.items[i].placement ||
            !sward_same(a->decorations.items[i].root, b->decorations.items[i].root))
            return false;
    return !a->collider || !b->collider
               ? a->collider == b->collider
               : are_same_rings(&a->collider->chains, &b->collider->chains) &&
                     are_same_rings(&a->collider->pieces, &b->collider->pieces);
}

/* The table */

static sward_record **bucket_of(const sward_store *store, sward_record_key key) {
    const uint64_t hash = sward_mix_point(
        sward_mix_point((uint64_t)key.group << 8 | key.kind, key.place.from), key.place.to);
    return &store->buckets[hash & (store->bucket_count - 1)];
}

static bool has_key(const sward_record *record, sward_record_key key) {
    return record->key.group == key.group && record->key.kind == key.kind &&
           !sward_segment_compare(record->key.place, key.place);
}

/* With `published`, the one that the last update left, even if it is doomed. */
static sward_record *find(const sward_store *store, sward_record_key key, bool published) {
    sward_record *record = store->count ? *bucket_of(store, key) : NULL;
    while (record && (!has_key(record, key) || (published ? record->is_fresh : record->is_doomed)))
        record = record->next;
    return record;
}

sward_record *sward_store_find(const sward_store *store, sward_record_key key) {
    return find(store, key, false);
}

static void link_record(sward_store *store, sward_record *record) {
    sward_record **bucket = bucket_of(store, record->key);
    record->next = *bucket;
    *bucket = record;
}

static void free_record(sward_store *store, sward_record *record) {
    sward_record **link = bucket_of(store, record->key);
    while (*link != record)
        link = &(*link)->next;
    *link = record->next;
    store->count--;
    sward_record_content_destroy(&record->content);
    sward_free(record);
}

static bool make_room(sward_store *store) {
    if (store->count < store->bucket_count)
        return true;
    const size_t old_count = store->bucket_count;
    const size_t count = old_count ? 2 * old_count : 16;
    sward_record **old = store->buckets;
    sward_record **buckets = (sward_record **)sward_alloc(count, sizeof(sward_record *));
    if (!buckets)
        return false;
    store->buckets = buckets;
    store->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (sward_record *record = old[i], *next; record; record = next) {
            next = record->next;
            link_record(store, record);
        }
    }
    sward_free((void *)old);
    return true;
}

/* Staging */

static bool stage(sward_store *store, sward_record *record) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    return SWARD_PUSH(store->staged, record);
}

static bool doom(sward_store *store, sward_record *record) {
    if (record && !record->is_listed && !stage(store, record))
        return false;
    if (record)
        record->is_doomed = record->is_listed = true;
    return true;
}

bool sward_store_drop(sward_store *store, sward_record_key key) {
    return doom(store, sward_store_find(store, key));
}

static bool add_record(sward_store *store, sward_record_key key, sward_record_content *content) {
    sward_record *record = make_room(store) ? sward_alloc(1, sizeof *record) : NULL;
    if (!record || !stage(store, record)) {
        sward_free(record);
        return false;
    }
    *record = (sward_record){key, *content, NULL, store->update, true, false, true};
    *content = (sward_record_content){0};
    link_record(store, record);
    store->count++;
    return true;
}

bool sward_store_put(sward_store *store, sward_record_key key, sward_record_content *content) {
    sward_record *old = find(store, key, true);
    bool is_put = sward_store_drop(store, key);
    if (is_put && old && are_same(&old->content, content)) {
        old->is_doomed = false;
        old->seen = store->update;
    } else {
        is_put = is_put && add_record(store, key, content);
    }
    sward_record_content_destroy(content);
    return is_put;
}

bool sward_store_sweep(sward_store *store, uint32_t group, uint32_t kinds) {
    for (size_t i = 0; i < store->bucket_count; i++)
        for (sward_record *record = store->buckets[i]; record; record = record->next)
            if (record->key.group == group && kinds >> record->key.kind & 1 &&
                !sward_store_has_seen(store, record) && !doom(store, record))
                return false;
    return true;
}

static void end_update(sward_store *store, bool is_published) {
    for (size_t i = 0; i < store->staged.count; i++) {
        sward_record *record = store->staged.items[i];
        if (is_published ? record->is_doomed : record->is_fresh)
            free_record(store, record);
        else
            record->is_fresh = record->is_doomed = record->is_listed = false;
    }
    store->staged.count = 0;
    store->update++;
}

void sward_store_take_back(sward_store *store) {
    end_update(store, false);
}

/* Publishing */

/* `counts` are of those that come and those that go. */
static bool reserve_ids(sward_ids *ids, const size_t counts[2]) {
    return ids->count + counts[0] < SWARD_NONE && SWARD_RESERVE(ids->removed, counts[1]) &&
           SWARD_RESERVE(ids->spare, ids->spare.count + counts[1]);
}

static uint32_t take_id(sward_ids *ids) {
    return ids->spare.count ? ids->spare.items[--ids->spare.count] : ids->count++;
}

static void give_id(sward_ids *ids, uint32_t id) {
    ids->spare.items[ids->spare.count++] = ids->removed.items[ids->removed.count++] = id;
}

static bool reserve(sward_store *store) {
    size_t chunks[2] = {0, 0};
    size_t colliders[2] = {0, 0};
    for (size_t i = 0; i < store->staged.count; i++) {
        const sward_record *record = store->staged.items[i];
        if (record->is_fresh == record->is_doomed)
            continue;
        for (const sward_live_chunk *chunk = record->content.chunks; chunk; chunk = chunk->next)
            chunks[record->is_doomed]++;
        colliders[record->is_doomed] += record->content.collider != NULL;
    }
    /* NOLINTBEGIN(bugprone-sizeof-expression) */
    return reserve_ids(&store->chunk_ids, chunks) && reserve_ids(&store->collider_ids, colliders) &&
           SWARD_RESERVE(store->chunks, store->chunk_ids.count + chunks[0]) &&
           SWARD_RESERVE(store->new_chunks, chunks[0]) &&
           SWARD_RESERVE(store->new_colliders, colliders[0]) &&
           sward_dynamic_tree_reserve(&store->tree, chunks[0]);
    /* NOLINTEND(bugprone-sizeof-expression) */
}

static void withdraw(sward_store *store, const sward_record *record) {
    for (const sward_live_chunk *chunk = record->content.chunks; chunk; chunk = chunk->next) {
        sward_dynamic_tree_remove(&store->tree, chunk->leaf);
        give_id(&store->chunk_ids, chunk->shown.id);
    }
    if (record->content.collider)
        give_id(&store->collider_ids, record->content.collider->id);
}

static void issue(sward_store *store, const sward_record *record) {
    for (sward_live_chunk *chunk = record->content.chunks; chunk; chunk = chunk->next) {
        chunk->record = record;
        chunk->shown.id = take_id(&store->chunk_ids);
        chunk->leaf = sward_dynamic_tree_insert(&store->tree, chunk->shown.bounds, chunk->shown.id);
        store->chunks.items[chunk->shown.id] = chunk;
        store->new_chunks.items[store->new_chunks.count++] = &chunk->shown;
    }
    if (record->content.collider) {
        record->content.collider->id = take_id(&store->collider_ids);
        store->new_colliders.items[store->new_colliders.count++] = record->content.collider;
    }
}

bool sward_store_publish(sward_store *store, sward_terrain_changes *changes) {
    if (!reserve(store))
        return false;
    store->chunk_ids.removed.count = store->collider_ids.removed.count = 0;
    store->new_chunks.count = store->new_colliders.count = 0;
    sward_record *const *staged = store->staged.items;
    for (size_t i = 0; i < store->staged.count; i++)
        if (staged[i]->is_doomed && !staged[i]->is_fresh)
            withdraw(store, staged[i]);
    for (size_t i = 0; i < store->staged.count; i++)
        if (staged[i]->is_fresh && !staged[i]->is_doomed)
            issue(store, staged[i]);
    end_update(store, true);
    *changes = (sward_terrain_changes){
        store->chunk_ids.removed.items,    store->chunk_ids.removed.count,
        store->new_chunks.items,           store->new_chunks.count,
        store->collider_ids.removed.items, store->collider_ids.removed.count,
        store->new_colliders.items,        .collider_count = store->new_colliders.count};
    return true;
}

static void destroy_ids(sward_ids *ids) {
    sward_free(ids->spare.items);
    sward_free(ids->removed.items);
}

void sward_store_destroy(sward_store *store) {
    for (size_t i = 0; i < store->bucket_count; i++)
        while (store->buckets[i])
            free_record(store, store->buckets[i]);
    sward_free((void *)store->buckets);
    sward_free((void *)store->staged.items);
    destroy_ids(&store->chunk_ids);
    destroy_ids(&store->collider_ids);
    sward_free((void *)store->chunks.items);
    sward_free(store->tree.nodes.items);
    sward_free((void *)store->new_chunks.items);
    sward_free((void *)store->new_colliders.items);
    *store = (sward_store){0};
}
