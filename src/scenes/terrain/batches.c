#include "scenes/terrain/batches.h"

#include <stdlib.h>
#include <string.h>

#define COLUMN 64 /* border widths; a batch starts in one, so that an edit disturbs few */

enum { MOST_VERTICES = 8192 }; /* unless one chunk has more */

const gfx_layout terrain_layout = {
    sizeof(sward_terrain_vertex),
    {[GFX_POSITION] = {2, GFX_FLOAT, offsetof(sward_terrain_vertex, position)},
     [GFX_UV] = {2, GFX_FLOAT, offsetof(sward_terrain_vertex, uv)},
     [GFX_NORMAL] = {2, GFX_FLOAT, offsetof(sward_terrain_vertex, normal)},
     [GFX_DATA] = {2, GFX_FLOAT, offsetof(sward_terrain_vertex, data)}}};

typedef struct joiner {
    const live_level *live;
    terrain_batches old; /* sorted by key */
    SWARD_ARRAY(sward_terrain_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices;
} joiner;

static double column_of(const live_level *live, const sward_terrain_chunk *chunk) {
    return floor(chunk->bounds.min.x / (COLUMN * live_style(live, chunk->layer.style)->width) +
                 0.25);
}

static bool may_join(const live_level *live, const sward_terrain_chunk *a,
                     const sward_terrain_chunk *b) {
    return a->layer.style == b->layer.style && a->layer.order == b->layer.order &&
           a->part == b->part && a->outset == b->outset && sward_same(a->origin, b->origin) &&
           column_of(live, a) == column_of(live, b);
}

/* Takes chunks from `*end` on. No new one has the address of one that was there before the update.
 */
static terrain_batch gather(const live_level *live, size_t *end) {
    const sward_terrain_chunk *first = live->chunks.items[*end];
    terrain_batch batch = {.like = *first};
    batch.like.vertices = NULL;
    batch.like.indices = NULL;
    batch.like.vertex_count = batch.like.index_count = 0;
    for (; *end < live->chunks.count; ++*end) {
        const sward_terrain_chunk *each = live->chunks.items[*end];
        if (each != first && (batch.like.vertex_count + each->vertex_count > MOST_VERTICES ||
                              !may_join(live, first, each)))
            break;
        batch.key = sward_mix_key(batch.key, (uintptr_t)each);
        batch.like.bounds = sward_box_join(batch.like.bounds, each->bounds);
        batch.like.vertex_count += each->vertex_count;
        batch.like.index_count += each->index_count;
    }
    return batch;
}

static bool stage(joiner *j, terrain_batch *batch, size_t first, bool as_wire, problem *why) {
    if (!SWARD_RESERVE(j->vertices, batch->like.vertex_count) ||
        !SWARD_RESERVE(j->indices, batch->like.index_count))
        return PROBLEM_MEMORY(why);
    for (j->vertices.count = j->indices.count = 0; j->vertices.count < batch->like.vertex_count;) {
        const sward_terrain_chunk *each = j->live->chunks.items[first++];
        for (size_t i = 0; i < each->index_count; i++)
            j->indices.items[j->indices.count++] = (uint16_t)(j->vertices.count + each->indices[i]);
        memcpy(j->vertices.items + j->vertices.count, each->vertices,
               each->vertex_count * sizeof *each->vertices);
        j->vertices.count += each->vertex_count;
    }
    const gfx_geometry geometry = {&terrain_layout,  GFX_TRIANGLES,     j->vertices.items,
                                   j->indices.items, j->vertices.count, j->indices.count,
                                   as_wire};
    return gfx_mesh_stage(&batch->mesh, &geometry, why);
}

static int compare_keys(const void *first, const void *second) {
    const uint64_t a = ((const terrain_batch *)first)->key;
    const uint64_t b = ((const terrain_batch *)second)->key;
    return (a > b) - (a < b);
}

bool terrain_batches_update(terrain_batches *batches, const live_level *live, bool as_wire,
                            problem *why) {
    joiner j = {live, .old = *batches};
    *batches = (terrain_batches){0};
    if (j.old.count)
        qsort(j.old.items, j.old.count, sizeof *j.old.items, compare_keys);
    bool is_done = true;
    for (size_t first = 0, end = 0; is_done && first < live->chunks.count; first = end) {
        if (!SWARD_PUSH(*batches, gather(live, &end))) {
            is_done = PROBLEM_MEMORY(why);
            break;
        }
        terrain_batch *batch = &batches->items[batches->count - 1];
        terrain_batch *old =
            j.old.count ? bsearch(batch, j.old.items, j.old.count, sizeof *batch, compare_keys)
                        : NULL;
        if (old)
            SWARD_SWAP(batch->mesh, old->mesh);
        else
            is_done = stage(&j, batch, first, as_wire, why);
    }
    sward_free(j.vertices.items);
    sward_free(j.indices.items);
    terrain_batches_destroy(&j.old);
    if (!is_done)
        terrain_batches_destroy(batches);
    return is_done;
}

void terrain_batches_destroy(terrain_batches *batches) {
    for (size_t i = 0; i < batches->count; i++)
        gfx_mesh_destroy(&batches->items[i].mesh);
    sward_free(batches->items);
    *batches = (terrain_batches){0};
}
