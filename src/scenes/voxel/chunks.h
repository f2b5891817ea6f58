/* A volume's surface on the GPU. */
#ifndef SCENES_VOXEL_CHUNKS_H
#define SCENES_VOXEL_CHUNKS_H

#include "core/camera3d.h"
#include "gfx/mesh.h"
#include "lib/mesh/batches.h"
#include "lib/voxel/ranges.h"

enum { CHUNK_LEVELS = 3 };

extern const gfx_layout voxel_layout;

/* A chunk's triangles, ready to upload. Ground that is sorted by layers has coarser levels too,
 * each with triangles twice as wide as the last, and may lack level 0. Zeroed is empty. */
typedef struct chunk_surface {
    sward_ranged_mesh levels[CHUNK_LEVELS];
} chunk_surface;

void chunk_surface_destroy(chunk_surface *made);

/* One range of one level. */
typedef struct voxel_chunk {
    gfx_mesh mesh;
    uint32_t level;
    bool is_rough; /* its chunk has no level 0 */
    sward_layer_tile tiles[SWARD_MOST_LAYERS];
    sward_cell corner; /* in the world */
    vec3 bounds[2];    /* from the corner */
    bool is_underside; /* flat, and facing down, as all of a heightmap's base is */
} voxel_chunk;

/* Zeroed is empty. */
typedef struct voxel_chunks {
    SWARD_ARRAY(voxel_chunk) lists[SWARD_RANGE_KINDS]; /* in order of z, then y, then x */
    vec3 bounds[2]; /* of them all, in the world, as last measured */

    sward_batcher batch;
    SWARD_ARRAY(sward_voxel_vertex) vertices; /* the batch's */
} voxel_chunks;

/* Makes this the surface of the chunk that has this corner. */
bool voxel_chunks_replace(voxel_chunks *chunks, sward_cell corner, const chunk_surface *made,
                          bool as_wire, problem *why);
void voxel_chunks_measure(voxel_chunks *chunks);

/* The level that its chunk deserves. `coarse_from` is the range at which level 1 takes over, or 0
 * if it never does. */
uint32_t voxel_chunk_level_wanted(const voxel_chunk *chunk, camera3d *view, float coarse_from);

/* A walk over those of one list that are in view, roughly from near to far. */
typedef struct chunk_walk {
    const voxel_chunks *chunks;
    uint32_t kind;
    camera3d *view;
    float coarse_from;
    size_t done;
    vec3 offset; /* the latest one's corner, from the anchor */
} chunk_walk;

/* Null at the end. */
const voxel_chunk *chunk_walk_next(chunk_walk *walk);
void voxel_chunks_destroy(voxel_chunks *chunks);

#endif
