/* The camera on foot, while camera.mode is walk. */
#ifndef SCENES_VOXEL_WALKING_H
#define SCENES_VOXEL_WALKING_H

#include "core/context.h"
#include "scenes/voxel/document.h"

/* Zeroed is standing. */
typedef struct walking {
    double fell_at; /* by the clock, in the last frame; 0 on the ground */
    float speed;    /* downwards */
} walking;

/* Puts the eye on the ground: at once, or in a window by falling there. */
void walking_settle(walking *state, const world *w, context *c);

void walking_steer(const world *w, context *c, const steering *input);

#endif
