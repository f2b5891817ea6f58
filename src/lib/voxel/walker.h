/* Someone on foot, who keeps to the ground and out of it. Places count from its anchor. */
#ifndef SWARD_VOXEL_WALKER_H
#define SWARD_VOXEL_WALKER_H

#include "lib/voxel/sampler.h"

typedef struct sward_walker {
    float eye[3];
    float height; /* of the eye above the feet */
} sward_walker;

/* How far the feet are above the ground beneath them, or below the surface that is over them if
 * they are buried. Infinite where there is neither. */
float sward_walker_drop(sward_accessor *ground, const sward_walker *walker);

/* Goes this far along x and z: up slopes and steps, along walls, and not off the world's edge or
 * under a roof that is too low. It does not fall. */
void sward_walker_move(sward_accessor *ground, sward_walker *walker, float x, float z);

#endif
