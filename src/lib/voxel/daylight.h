/* Soft sun shadows and sky occlusion, baked into vertices by marching through the volume. The
 * result depends only on a vertex's place in the world, so it has no seam between chunks. */
#ifndef SWARD_VOXEL_DAYLIGHT_H
#define SWARD_VOXEL_DAYLIGHT_H

#include "lib/voxel/mesher.h"

/* How far it looks, in voxels: towards the sun, beside that ray, and for the sky. */
enum { SWARD_SHADOW_REACH = 200, SWARD_SHADOW_MARGIN = 3, SWARD_SKY_REACH = 24 };

/* 0 in shadow to 1 in full sun. `point` is in voxels from voxel 0; `sun` is a unit vector to it. */
float sward_sun_seen(const sward_volume *volume, const float point[3], const float sun[3]);

void sward_daylight_bake(const sward_volume *volume, sward_cell chunk, const float sun[3],
                         sward_chunk_mesh *mesh);

#endif
