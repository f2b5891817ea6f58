/* The image that the editor shows to trace over. */
#ifndef SCENES_TERRAIN_REFERENCE_H
#define SCENES_TERRAIN_REFERENCE_H

#include "core/scene.h"
#include "lib/terrain/plane.h"

/* Zeroed is none. */
typedef struct reference_image {
    resource resource;
    gfx_texture texture;
    sward_point size; /* pixels */
} reference_image;

void reference_update(reference_image *image, scene *s, context *c);

#endif
