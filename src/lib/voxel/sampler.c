#include "lib/voxel/sampler.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/voxel/decimate.h"

enum { HALF = SWARD_CHUNK / 2 };

static uint64_t key_of(int32_t level, sward_cell at, uint64_t content) {
    const uint64_t key = sward_mix_key(sward_mix_key(content, (uint32_t)level), (uint32_t)at.x);
    return sward_mix_key(sward_mix_key(key, (uint32_t)at.y), (uint32_t)at.z) | 1;
}

static bool from_source(sward_chunk_cache *cache, const sward_source *source, int32_t level,
                        sward_cell at, sward_chunk *chunk) {
    const uint64_t key = key_of(level, (sward_cell){at.x, 0, at.z}, source->key);
    sward_columns *columns = sward_alloc_raw(1, sizeof *columns);
    if (!columns)
        return false;
    if (!sward_cache_find_columns(cache, key, columns))
        sward_source_columns(source, level, at, columns);
    const bool made = sward_source_chunk(source, columns, level, at, chunk);
    sward_cache_keep_columns(cache, key, columns);
    return made;
}

/* Deep inside stored ground, all is as it was a level finer. */
static bool is_solid_through(const sward_edits *edits, int32_t level, sward_chunk *chunk) {
    for (; level > 0; level--, edits = edits->children[0])
        for (size_t i = 0; i < 8; i++)
            if (!edits->children[i] || edits->children[i]->key != edits->children[0]->key)
                return false;
    *chunk = (sward_chunk){NULL, edits->chunk.density, edits->chunk.material};
    return !edits->chunk.voxels && chunk->density == UINT8_MAX;
}

typedef struct overlay {
    sward_voxels coarse, fine, plain;
} overlay;

static bool load(sward_chunk_cache *cache, const sward_world *world, int32_t level, sward_cell at,
                 sward_voxels *voxels) {
    sward_chunk chunk;
    const bool loaded = sward_sample_chunk(cache, world, level, at, &chunk);
    sward_chunk_load(chunk, voxels);
    sward_chunk_release(chunk);
    return loaded;
}

/* Lays each octant that has stored chunks over the source's voxels. */
static bool lay_edits(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                      sward_cell at, const sward_edits *edits, overlay *o) {
    const sward_world unedited = {.source = world->source};
    if (!load(cache, &unedited, level, at, &o->coarse))
        return false;
    for (int32_t i = 0; i < 8; i++) {
        const sward_cell octant = {i & 1, i >> 1 & 1, i >> 2};
        const sward_cell child = {2 * at.x + octant.x, 2 * at.y + octant.y, 2 * at.z + octant.z};
        if (!edits->children[i])
            continue;
        if (!load(cache, world, level - 1, child, &o->fine) ||
            !load(cache, &unedited, level - 1, child, &o->plain))
            return false;
        const sward_block cells =
            sward_block_move(sward_block_coarsen(edits->children[i]->held, level),
                             (sward_cell){HALF * octant.x, HALF * octant.y, HALF * octant.z});
        sward_decimate(&o->fine, &o->plain, cells, &o->coarse);
    }
    sward_redistance(&o->coarse, sward_block_coarsen(edits->held, level));
    return true;
}

static bool make(sward_chunk_cache *cache, const sward_world *world, int32_t level, sward_cell at,
                 const sward_edits *edits, sward_chunk *chunk) {
    if (!edits)
        return from_source(cache, world->source, level, at, chunk);
    if (is_solid_through(edits, level, chunk))
        return true;
    overlay *o = sward_alloc_raw(1, sizeof *o);
    const bool made =
        o && lay_edits(cache, world, level, at, edits, o) && sward_chunk_create(&o->coarse, chunk);
    sward_free(o);
    return made;
}

bool sward_sample_chunk(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                        sward_cell at, sward_chunk *chunk) {
    const sward_edits *edits = sward_world_edits(world, level, at);
    *chunk = edits && !level ? sward_chunk_share(edits->chunk) : (sward_chunk){0};
    if (edits ? !level : !world->source || sward_source_misses(world->source, level, at))
        return true;
    const uint64_t key = key_of(
        level, at, sward_mix_key(world->source ? world->source->key : 0, edits ? edits->key : 0));
    if (sward_cache_find_chunk(cache, key, chunk))
        return true;
    if (!make(cache, world, level, at, edits, chunk))
        return false;
    sward_cache_keep_chunk(cache, key, *chunk);
    return true;
}

bool sward_sample_chunks(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                         sward_block chunks, sward_chunk_filter *wants, const void *user,
                         sward_volume *volume) {
    const sward_cell size = {chunks.end[0] - chunks.low[0], chunks.end[1] - chunks.low[1],
                             chunks.end[2] - chunks.low[2]};
    bool gathered = sward_volume_create(size, volume, NULL);
    for (size_t i = 0; gathered && i < sward_volume_chunk_count(volume); i++) {
        const sward_cell at = sward_block_at(chunks, i);
        if (!wants || wants(user, at))
            gathered = sward_sample_chunk(cache, world, level, at, &volume->chunks[i]);
    }
    return gathered;
}

/* Accessors */

sward_accessor sward_accessor_at(const sward_world *world, const double point[3], float place[3]) {
    const int32_t origin[3] = {world->origin.x, world->origin.y, world->origin.z};
    int32_t anchor[3];
    for (size_t i = 0; i < 3; i++) {
        anchor[i] = (int32_t)floor((point[i] - origin[i]) / SWARD_CHUNK) * SWARD_CHUNK;
        place[i] = (float)(point[i] - origin[i] - anchor[i]);
    }
    return (sward_accessor){.world = world, .anchor = {anchor[0], anchor[1], anchor[2]}};
}

uint8_t sward_accessor_voxel(sward_accessor *a, sward_cell voxel, uint8_t *material) {
    const sward_cell whole = {a->anchor.x + voxel.x, a->anchor.y + voxel.y, a->anchor.z + voxel.z};
    const sward_cell at = {sward_shift_down(whole.x, SWARD_CHUNK_BITS),
                           sward_shift_down(whole.y, SWARD_CHUNK_BITS),
                           sward_shift_down(whole.z, SWARD_CHUNK_BITS)};
    struct sward_held_chunk *held = &a->held[(at.x & 1) | (at.y & 1) << 1 | (at.z & 1) << 2];
    if (!held->is_there || !sward_cell_same(held->at, at)) {
        sward_chunk_release(held->chunk);
        *held = (struct sward_held_chunk){.is_there = true, .at = at};
        a->failed |=
            !sward_sample_chunk(sward_world_cache(a->world), a->world, 0, at, &held->chunk);
    }
    const sward_voxels *voxels = held->chunk.voxels;
    const size_t index = sward_voxel_index(
        whole.x - at.x * SWARD_CHUNK, whole.y - at.y * SWARD_CHUNK, whole.z - at.z * SWARD_CHUNK);
    if (material)
        *material = voxels ? voxels->material[index] : held->chunk.material;
    return voxels ? voxels->density[index] : held->chunk.density;
}

float sward_accessor_clearance(sward_accessor *accessor, const float point[3]) {
    const float low[3] = {floorf(point[0]), floorf(point[1]), floorf(point[2])};
    float c[8];
    for (int32_t i = 0; i < 8; i++)
        c[i] = sward_accessor_voxel(accessor,
                                    (sward_cell){(int32_t)low[0] + (i & 1),
                                                 (int32_t)low[1] + (i >> 1 & 1),
                                                 (int32_t)low[2] + (i >> 2)},
                                    NULL);
    for (size_t axis = 3; axis-- > 0;)
        for (size_t i = 0; i < (size_t)1 << axis; i++)
            c[i] = sward_mix(c[i], c[i + ((size_t)1 << axis)], point[axis] - low[axis]);
    return (SWARD_SURFACE - c[0]) / SWARD_DENSITY_PER_VOXEL;
}

void sward_accessor_close(sward_accessor *accessor) {
    for (size_t i = 0; i < SWARD_COUNT(accessor->held); i++) {
        sward_chunk_release(accessor->held[i].chunk);
        accessor->held[i] = (struct sward_held_chunk){0};
    }
}
