/* What lights a model: the sky box, and the sun or the file's own lights. */
#ifndef SCENES_MODEL_LIGHTING_H
#define SCENES_MODEL_LIGHTING_H

#include "lib/texture/cube.h"
#include "scenes/model/lens.h"

/* Zeroed is none. */
typedef struct sky_box {
    gfx_texture sharp, blurred, sphere;
    sward_vec3 ambient[SWARD_CUBE_FACES];
} sky_box;

/* `file` is as for sky_file_load(). On failure the old one stays. */
bool sky_box_load(sky_box *sky, stage *s, const char *file, problem *why);
void sky_box_destroy(sky_box *sky);

/* Sets the uniforms of shaders/model/light.glsl. */
void lighting_bind(const sky_box *sky, const stage *s, const sward_model *model, const lens *view,
                   const gfx_program *program);

#endif
