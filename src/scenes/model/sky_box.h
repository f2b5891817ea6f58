/* The sky on the GPU, in each of the forms that a surface reflects. */
#ifndef SCENES_MODEL_SKY_BOX_H
#define SCENES_MODEL_SKY_BOX_H

#include "core/texture.h"
#include "lib/texture/cube.h"

/* Zeroed is none. */
typedef struct sky_box {
    gfx_texture sharp, blurred, sphere;
    sward_vec3 ambient[SWARD_CUBE_FACES];
} sky_box;

/* Its cubes, on their way there. */
typedef struct sky_mips {
    sward_mips sharp[SWARD_CUBE_FACES], blurred[SWARD_CUBE_FACES];
} sky_mips;

/* The first fills both, with no GL. `file` is as for sky_file_load(). */
bool sky_box_stage(sky_box *sky, sky_mips *mips, workspace *ws, const char *file,
                   texture_style style, problem *why);
void sky_box_upload(sky_box *sky, const sky_mips *mips);
void sky_mips_destroy(sky_mips *mips);
void sky_box_destroy(sky_box *sky);

#endif
