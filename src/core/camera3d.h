/* Orbit and fly. The camera's state is the settings camera.eye, camera.target and camera.fov. */
#ifndef CORE_CAMERA3D_H
#define CORE_CAMERA3D_H

#include <cglm/cglm.h>

#include "core/context.h"

/* One frame's view. It counts from an anchor, a whole position near the eye, so that floats stay
 * precise far from the origin and neighbouring chunks get exactly the same vertices. */
typedef struct camera3d {
    vec3 anchor; /* in the world */
    vec3 eye;
    vec3 forward, right, up; /* right and up reach the edges of the picture, one unit ahead */
    float far;
    mat4 projection; /* to clip space */
    vec4 planes[6];
} camera3d;

/* `bounds` is all that there is to see, and `reach` how much further the view must go, over a
 * sea. */
void camera3d_compute(camera3d *view, const settings *all, const viewport *picture, vec3 bounds[2],
                      float reach, float sea_level);

/* Makes home show all of a box in the viewport's free area, from the direction `back`. */
void camera3d_frame(settings *all, const viewport *picture, vec3 box[2], vec3 back);

/* Makes home look from `eye`, with `subject` in the middle of that area. */
void camera3d_aim(settings *all, const viewport *picture, vec3 eye, vec3 subject);

/* `unit` is the least length that matters, such as a voxel. */
void camera3d_steer(settings *all, const viewport *picture, const steering *input, float unit);

#endif
