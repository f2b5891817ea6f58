/* Orbit and fly. The camera's state is the settings camera.eye, camera.target and camera.fov. */
#ifndef SCENES_SPACE_CAMERA_H
#define SCENES_SPACE_CAMERA_H

#include <cglm/cglm.h>

#include "scenes/scene.h"

/* One frame's view. It counts from an anchor, a whole position near the eye, so that floats stay
 * precise far from the origin and neighbouring chunks get exactly the same vertices. */
typedef struct space_view {
    vec3 anchor; /* in the world */
    vec3 eye;
    vec3 forward, right, up; /* right and up reach the edges of the picture, one unit ahead */
    float far;
    mat4 projection; /* to clip space */
    vec4 planes[6];
} space_view;

/* `bounds` is all that there is to see, and `reach` how much further the view must go. */
void space_view_compute(space_view *view, const stage *s, vec3 bounds[2], float reach);

/* Makes home show all of a box, from the direction `back`. */
void space_camera_frame(stage *s, vec3 box[2], vec3 back);

/* `unit` is the least length that matters, such as a voxel. */
void space_camera_steer(stage *s, const steering *input, float unit);

#endif
