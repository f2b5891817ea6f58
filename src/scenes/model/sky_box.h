/* The sky on the GPU, in each of the forms that a surface reflects. */
#ifndef SCENES_MODEL_SKY_BOX_H
#define SCENES_MODEL_SKY_BOX_H

#include "lib/texture/cube.h"
#include "scenes/stage.h"

/* Zeroed is none. */
typedef struct sky_box {
    gfx_texture sharp, blurred, sphere;
    sward_vec3 ambient[SWARD_CUBE_FACES];
} sky_box;

/* `file` is as for sky_file_load(). On failure the old one stays. */
bool sky_box_load(sky_box *sky, stage *s, const char *file, problem *why);
void sky_box_destroy(sky_box *sky);

#endif
