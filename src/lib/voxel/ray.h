/* Where a ray meets the ground. */
#ifndef SWARD_VOXEL_RAY_H
#define SWARD_VOXEL_RAY_H

#include "lib/voxel/sampler.h"

/* Places are in voxels from the accessor's anchor. */
typedef struct sward_voxel_hit {
    float point[3], normal[3], distance;
    uint8_t material;
} sward_voxel_hit;

/* `direction` is a unit vector, along which it looks as far as `reach`. Ground that the ray starts
 * in is passed over, as it is not drawn. */
bool sward_cast_ray(sward_accessor *ground, const float from[3], const float direction[3],
                    float reach, sward_voxel_hit *hit);

#endif
