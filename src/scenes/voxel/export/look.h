/* A world's tiles and its settings, as an export needs them. */
#ifndef SCENES_VOXEL_EXPORT_LOOK_H
#define SCENES_VOXEL_EXPORT_LOOK_H

#include "lib/export/ground_shader.h"
#include "lib/mesh/world_mesh.h"
#include "scenes/voxel/export/job.h"

/* Zeroed is ready. It must not move. */
typedef struct export_look {
    sward_ground_look ground; /* only if it bakes */
    float finest;             /* texels to a voxel, in the largest tile */
    size_t count;             /* materials that have been read */
    sward_ground_tile tiles[SWARD_MAX_MATERIALS][TILE_FACES];
    sward_image ripples;
} export_look;

/* Reads one more material, and gives the options its colour. */
step_result export_look_step(export_look *look, world_export *j, bool bakes,
                             sward_world_mesh_options *options);
void export_look_destroy(export_look *look);

#endif
