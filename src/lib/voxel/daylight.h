/* Soft sun shadows and sky occlusion, baked into vertices by marching through the ground. The
 * result depends only on a vertex's place in the world, so it has no seam between chunks. Distances
 * are the same in voxels at every level of detail, so the levels agree. */
#ifndef SWARD_VOXEL_DAYLIGHT_H
#define SWARD_VOXEL_DAYLIGHT_H

#include "lib/voxel/mesher.h"
#include "lib/voxel/sampler.h"

/* Some of the way to the sun, at one level. */
typedef struct sward_light_stage {
    sward_volume volume;
    float scale, offset[3]; /* take a place in the lit chunk to one in this volume */
    float from, to;         /* in its cells */
    float ceiling, widest_penumbra;
} sward_light_stage;

/* What can shade one chunk: ground of its own level nearby, and coarser ground beyond. The first
 * stage also holds the chunks all round it. */
typedef struct sward_daylight {
    sward_light_stage stages[2];
    sward_cell chunk; /* in the first stage's volume */
    float sun[3];     /* a unit vector to it; zero gathers only the chunks all round */
    float cell;       /* voxels */
} sward_daylight;

static inline bool sward_has_sun(const float sun[3]) {
    return sun[0] != 0 || sun[1] != 0 || sun[2] != 0;
}

/* False when memory runs out. Destroy it either way. */
bool sward_daylight_gather(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                           sward_cell chunk, const float sun[3], sward_daylight *light);
void sward_daylight_destroy(sward_daylight *light);

/* 0 in shadow to 1 in full sun. `point` is in cells from the chunk's corner. */
float sward_sun_seen(const sward_daylight *light, const float point[3]);

void sward_daylight_bake(const sward_daylight *light, sward_chunk_mesh *mesh);

/* Whether the light baked in a chunk may depend on these voxels. */
bool sward_daylight_depends(int32_t level, sward_cell chunk, const float sun[3],
                            sward_block voxels);

#endif
