/* The part of a world that is exported, at full detail. All outside it is air, so its surface is
 * always closed. */
#ifndef SWARD_MESH_WORLD_PART_H
#define SWARD_MESH_WORLD_PART_H

#include "lib/voxel/mesher.h"
#include "lib/voxel/sampler.h"

typedef struct sward_world_part {
    const sward_world *world;
    sward_block voxels;
} sward_world_part;

/* All of it; of an endless world, its subject. */
sward_world_part sward_world_whole(const sward_world *world);

/* Its columns that are a heightmap's pixels, if any. */
sward_block sward_part_heights(const sward_world_part *part);

/* Fails if it is too large to be meshed. */
bool sward_part_check(const sward_world_part *part, sward_error *error);

/* Those that may have its surface. */
sward_block sward_part_chunks(const sward_world_part *part);

/* The caller releases it. False when memory runs out. */
bool sward_part_chunk(const sward_world_part *part, sward_chunk_cache *cache, sward_cell at,
                      sward_chunk *chunk);

/* Meshes a chunk. `round` gets it and its neighbours, with it at 1,1,1, or is left empty where all
 * is air. Destroy that either way. False when memory runs out. */
bool sward_part_mesh(const sward_world_part *part, sward_chunk_cache *cache, sward_mesher *mesher,
                     sward_cell at, sward_volume *round, sward_chunk_mesh *mesh);

#endif
