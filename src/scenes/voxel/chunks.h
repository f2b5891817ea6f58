/* A volume's surface on the GPU. */
#ifndef SCENES_VOXEL_CHUNKS_H
#define SCENES_VOXEL_CHUNKS_H

#include "gfx/mesh.h"
#include "lib/voxel/mesher.h"
#include "scenes/voxel/camera.h"

typedef struct voxel_chunk {
    gfx_mesh mesh;
    sward_cell corner; /* in the world */
    vec3 bounds[2];    /* from the corner */
} voxel_chunk;

/* Zeroed is empty. */
typedef struct voxel_chunks {
    SWARD_ARRAY(voxel_chunk) lists[SWARD_BLENDS];
    vec3 bounds[2]; /* of them all, in the world */
} voxel_chunks;

/* `chunks` is untouched on failure, and replaced on success. */
bool voxel_chunks_build(voxel_chunks *chunks, const sward_volume *volume, const float sun[3],
                        bool as_wire, problem *why);

/* Draws those of one list that are in view, with the program in use. */
void voxel_chunks_draw(const voxel_chunks *chunks, sward_blend blend, stage *s,
                       const gfx_program *program, space_view *view);
void voxel_chunks_destroy(voxel_chunks *chunks);

#endif
