/* What the sky and the sea are drawn with. */
#ifndef SCENES_VOXEL_SKY_H
#define SCENES_VOXEL_SKY_H

#include "core/texture.h"

/* Zeroed is empty. */
typedef struct voxel_sky {
    gfx_texture clouds, ripples;
    gfx_mesh square;
    gfx_mesh frames; /* that square again, as rings from the middle outwards */
    gfx_mesh disc;   /* for low quality: x is the turn, and y runs from 0 at the middle to 1 */
} voxel_sky;

/* The first fills an empty one, with no GL. */
bool voxel_sky_stage(voxel_sky *sky, workspace *ws, texture_style style, problem *why);
bool voxel_sky_upload(voxel_sky *sky, problem *why);

/* The sea's mesh, and how many of its indices lie within this share of its radius. */
const gfx_mesh *voxel_sea_mesh(const voxel_sky *sky, bool is_low);
int32_t voxel_sea_indices_within(bool is_low, float share);

void voxel_sky_destroy(voxel_sky *sky);

#endif
