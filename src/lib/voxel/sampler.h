/* A world's chunks at any level of detail, made when they are asked for. The cache knows them by
 * their content, so an edit need not tell it. */
#ifndef SWARD_VOXEL_SAMPLER_H
#define SWARD_VOXEL_SAMPLER_H

#include "lib/voxel/world.h"

/* The caller releases the chunk. False when memory runs out. */
bool sward_sample_chunk(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                        sward_cell at, sward_chunk *chunk);

/* A block of chunks as a volume, whose chunk 0 is the block's lowest. Those that `wants` turns
 * down are air; it may be null. Destroy the volume either way. */
typedef bool sward_chunk_filter(const void *user, sward_cell at);
bool sward_sample_chunks(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                         sward_block chunks, sward_chunk_filter *wants, const void *user,
                         sward_volume *volume);

/* Reads single voxels. Places count from an anchor, so that floats stay fine far from the origin.
 * Set the first two fields, zero the rest, and close it before the world changes. */
typedef struct sward_accessor {
    const sward_world *world;
    sward_cell anchor; /* a voxel at the corner of a chunk */
    bool failed;       /* it had no memory for a chunk, and took that for air */
    struct sward_held_chunk {
        bool is_there;
        sward_cell at;
        sward_chunk chunk;
    } held[8];
} sward_accessor;

/* One that is anchored near a point of the world, with that point as a place. */
sward_accessor sward_accessor_at(const sward_world *world, const double point[3], float place[3]);

/* Gives the density. `material` may be null. */
uint8_t sward_accessor_voxel(sward_accessor *accessor, sward_cell voxel, uint8_t *material);

/* As sward_volume_clearance(). */
float sward_accessor_clearance(sward_accessor *accessor, const float point[3]);
void sward_accessor_close(sward_accessor *accessor);

#endif
