/* The user's own plant: a model, or a cut-out image. */
#ifndef SCENES_VOXEL_PLANTS_OWN_H
#define SCENES_VOXEL_PLANTS_OWN_H

#include "core/texture.h"
#include "lib/base/limits.h"
#include "scenes/voxel/plants/model.h"

/* Its alpha is cut at a half. */
typedef struct plant_image {
    sward_image pixels;
    bool is_cut_out;
    gfx_sampling sampling;
} plant_image;

typedef struct own_plant {
    const char *file;
    float size;           /* voxels along its longest side */
    float spacing, range; /* as the scatter's plan has them */
} own_plant;

/* Gives `all` its SWARD_OWN_PLANT, and fills `images` from 1 to SWARD_PLANT_MAX_MATERIALS. One that
 * is too heavy to draw as planned is thinned, and `warning` then says so. */
bool own_plant_read(const own_plant *wanted, workspace *ws, plant_models *all, plant_image *images,
                    problem *warning, problem *why);

#endif
