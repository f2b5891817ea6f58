/* Where a ray meets the ground. */
#ifndef SWARD_VOXEL_RAY_H
#define SWARD_VOXEL_RAY_H

#include "lib/voxel/volume.h"

/* Places are in voxels from voxel 0. */
typedef struct sward_voxel_hit {
    float point[3], normal[3];
    uint8_t material;
} sward_voxel_hit;

/* `direction` is a unit vector. Ground that the ray starts in is passed over, as it is not drawn.
 */
bool sward_volume_cast(const sward_volume *volume, const float from[3], const float direction[3],
                       sward_voxel_hit *hit);

#endif
