/* Geometry that hugs what a picture shows, so that no fragment is spent on its clear parts, and its
 * solid part can hide what lies behind. */
#ifndef SCENES_TERRAIN_CUTOUT_H
#define SCENES_TERRAIN_CUTOUT_H

#include "gfx/mesh.h"
#include "lib/texture/image.h"

enum { CUTOUT_REPEATS = 2 }; /* from a u of -1, so that one draw covers most windows */

/* a_position is the picture's u and v. What reaches its last row goes on far below. Zeroed is
 * empty. */
typedef struct cutout {
    gfx_mesh solid, fringe;
    float solid_from; /* the v below which it is solid all the way across */
    bool has_top;     /* something shows in its first row */
} cutout;

/* For a picture that repeats along u, and is drawn without mips. It fills an empty
 * one, whose meshes are only staged. */
bool cutout_stage(cutout *shape, const sward_image *picture, problem *why);
void cutout_destroy(cutout *shape);

#endif
