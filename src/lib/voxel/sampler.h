/* A world's chunks at any level of detail, made when they are asked for. The latest used are kept
 * in a cache of a fixed size, which knows them by their content, so an edit need not tell it. */
#ifndef SWARD_VOXEL_SAMPLER_H
#define SWARD_VOXEL_SAMPLER_H

#include "lib/voxel/world.h"

/* Zeroed is for one thread. */
typedef struct sward_lock {
    void (*set)(void *user, bool is_locked);
    void *user;
} sward_lock;

typedef struct sward_sampler sward_sampler;

/* It keeps about this many chunks of 64 KiB. Threads that share one must keep to one source. Null
 * when memory runs out. Destroying null is safe. */
sward_sampler *sward_sampler_create(size_t chunks, sward_lock lock);
void sward_sampler_destroy(sward_sampler *sampler);

/* The caller releases the chunk. False when memory runs out. */
bool sward_sampler_get(sward_sampler *sampler, const sward_world *world, int32_t level,
                       sward_cell at, sward_chunk *chunk);

/* A block of chunks as a volume, whose chunk 0 is the block's lowest. Those that `wants` turns
 * down are air; it may be null. Destroy the volume either way. */
typedef bool sward_chunk_filter(const void *user, sward_cell at);
bool sward_sampler_gather(sward_sampler *sampler, const sward_world *world, int32_t level,
                          sward_block chunks, sward_chunk_filter *wants, const void *user,
                          sward_volume *volume);

/* Reads single voxels. Places count from an anchor, so that floats stay fine far from the origin.
 * Set the first three fields, zero the rest, and close it before the world changes. What it has no
 * memory for is air. */
typedef struct sward_accessor {
    sward_sampler *sampler;
    const sward_world *world;
    sward_cell anchor; /* a voxel at the corner of a chunk */
    struct sward_held_chunk {
        bool is_there;
        sward_cell at;
        sward_chunk chunk;
    } held[8];
} sward_accessor;

/* The chunk's corner nearest below a place that counts from voxel 0. */
sward_cell sward_anchor_near(double x, double y, double z);

/* Gives the density. `material` may be null. */
uint8_t sward_accessor_voxel(sward_accessor *accessor, sward_cell voxel, uint8_t *material);

/* As sward_volume_clearance(). */
float sward_accessor_clearance(sward_accessor *accessor, const float point[3]);
void sward_accessor_close(sward_accessor *accessor);

#endif
