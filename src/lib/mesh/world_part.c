#include "lib/mesh/world_part.h"

#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/voxel/heightmap.h"

sward_world_part sward_world_whole(const sward_world *world) {
    return (sward_world_part){world,
                              sward_block_refine(sward_world_subject(world), SWARD_CHUNK_BITS)};
}

sward_block sward_part_heights(const sward_world_part *part) {
    const sward_heightmap *map = sward_heightmap_of(part->world->source);
    const sward_cell origin = part->world->origin;
    if (!map)
        return (sward_block){{0}, {0}};
    return sward_block_overlap(part->voxels,
                               (sward_block){{-origin.x, part->voxels.low[1], -origin.z},
                                             {map->heights.width - origin.x, part->voxels.end[1],
                                              map->heights.height - origin.z}});
}

bool sward_part_check(const sward_world_part *part, sward_error *error) {
    const sward_block box = sward_block_coarsen(part->voxels, SWARD_CHUNK_BITS);
    const double columns = (double)(box.end[0] - box.low[0]) * (box.end[2] - box.low[2]);
    return (columns * (box.end[1] - box.low[1]) <= SWARD_WORLD_MAX_CHUNKS &&
            (!part->world->source || columns <= SWARD_WORLD_MAX_DETAIL)) ||
           SWARD_FAIL(error, "the world is too large to be meshed whole; the settings export.from "
                             "and export.to choose a part");
}

/* The faces towards its first layers are in the cells before them. */
sward_block sward_part_chunks(const sward_world_part *part) {
    sward_block cells = part->voxels;
    for (size_t i = 0; !sward_block_is_empty(part->voxels) && i < 3; i++)
        cells.low[i]--;
    return sward_block_coarsen(cells, SWARD_CHUNK_BITS);
}

bool sward_part_chunk(const sward_world_part *part, sward_chunk_cache *cache, sward_cell at,
                      sward_chunk *chunk) {
    const sward_block own = sward_block_of_chunk(at);
    const sward_block kept = sward_block_move(sward_block_overlap(own, part->voxels),
                                              (sward_cell){-own.low[0], -own.low[1], -own.low[2]});
    *chunk = (sward_chunk){0};
    if (sward_block_is_empty(kept))
        return true;
    if (!sward_sample_chunk(cache, part->world, 0, at, chunk))
        return false;
    if (sward_block_count(kept) == SWARD_CHUNK_VOXELS || (!chunk->voxels && !chunk->density))
        return true;
    sward_voxels *voxels = sward_alloc_raw(1, sizeof *voxels);
    if (voxels)
        sward_chunk_load(*chunk, voxels);
    sward_chunk_release(*chunk);
    *chunk = (sward_chunk){0};
    for (int32_t row = 0; voxels && row < SWARD_CHUNK * SWARD_CHUNK; row++) {
        const int32_t y = row % SWARD_CHUNK;
        const int32_t z = row / SWARD_CHUNK;
        const bool is_kept =
            y >= kept.low[1] && y < kept.end[1] && z >= kept.low[2] && z < kept.end[2];
        uint8_t *density = &voxels->density[sward_voxel_index(0, y, z)];
        memset(density, 0, (size_t)(is_kept ? kept.low[0] : SWARD_CHUNK));
        memset(density + kept.end[0], 0, (size_t)(SWARD_CHUNK - kept.end[0]));
    }
    const bool made = voxels && sward_chunk_create(voxels, chunk);
    sward_free(voxels);
    return made;
}

bool sward_part_mesh(const sward_world_part *part, sward_chunk_cache *cache, sward_mesher *mesher,
                     sward_cell at, sward_volume *round, sward_chunk_mesh *mesh) {
    const sward_block chunks = sward_block_grow(sward_block_of_cell(at), 1);
    *round = (sward_volume){0};
    bool made = sward_world_classify(part->world, sward_block_grow(sward_block_of_chunk(at), 1),
                                     &(sward_block){0}) == SWARD_ALL_AIR ||
                sward_volume_create((sward_cell){3, 3, 3}, round, NULL);
    for (size_t i = 0; made && i < sward_volume_chunk_count(round); i++)
        made = sward_part_chunk(part, cache, sward_block_at(chunks, i), &round->chunks[i]);
    return made && sward_mesher_run(mesher, round, (sward_cell){1, 1, 1}, mesh, NULL);
}
