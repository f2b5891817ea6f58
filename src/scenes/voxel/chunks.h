/* A volume's surface on the GPU. */
#ifndef SCENES_VOXEL_CHUNKS_H
#define SCENES_VOXEL_CHUNKS_H

#include "gfx/mesh.h"
#include "lib/mesh/batches.h"
#include "lib/voxel/mesher.h"
#include "scenes/space_camera.h"

typedef struct voxel_chunk {
    gfx_mesh mesh;
    sward_cell corner; /* in the world */
    vec3 bounds[2];    /* from the corner */
    bool is_underside; /* flat, and facing down, as all of a heightmap's base is */
} voxel_chunk;

/* Zeroed is empty. */
typedef struct voxel_chunks {
    SWARD_ARRAY(voxel_chunk) lists[SWARD_BLENDS]; /* in order of z, then y, then x */
    vec3 bounds[2];                               /* of them all, in the world, as last measured */

    sward_batcher batch;
    SWARD_ARRAY(sward_voxel_vertex) vertices; /* the batch's */
} voxel_chunks;

/* Makes `mesh` the surface of the chunk that has this corner. */
bool voxel_chunks_replace(voxel_chunks *chunks, sward_cell corner, const sward_chunk_mesh *mesh,
                          bool as_wire, problem *why);
void voxel_chunks_measure(voxel_chunks *chunks);

/* Draws those of one list that are in view, with the program in use. */
void voxel_chunks_draw(const voxel_chunks *chunks, sward_blend blend, stage *s,
                       const gfx_program *program, space_view *view);
void voxel_chunks_destroy(voxel_chunks *chunks);

#endif
