/* What the sky and the sea are drawn with. */
#ifndef SCENES_VOXEL_SKY_H
#define SCENES_VOXEL_SKY_H

#include "core/texture.h"

/* Zeroed is empty. */
typedef struct voxel_sky {
    gfx_texture clouds, ripples;
    gfx_mesh square;
    gfx_mesh disc; /* for low quality: x is the turn, and y runs from 0 at the middle to 1 */
} voxel_sky;

/* The first fills an empty one, with no GL. */
bool voxel_sky_stage(voxel_sky *sky, workspace *ws, texture_style style, problem *why);
bool voxel_sky_upload(voxel_sky *sky, problem *why);
void voxel_sky_destroy(voxel_sky *sky);

#endif
