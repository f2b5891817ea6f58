/* The user's own plant: a model, or a cut-out image. */
#ifndef SCENES_VOXEL_PLANTS_OWN_H
#define SCENES_VOXEL_PLANTS_OWN_H

#include "core/texture.h"
#include "lib/base/limits.h"
#include "scenes/voxel/plants/model.h"

typedef struct own_plant {
    const char *file;
    float size;           /* voxels along its longest side */
    float spacing, range; /* as the scatter's plan has them */
    texture_style style;
} own_plant;

/* Gives `all` its SWARD_OWN_PLANT, and stages textures 1 and on. One that is too heavy to draw as
 * planned is thinned, and `warning` then says so. */
bool own_plant_read(const own_plant *wanted, workspace *ws, plant_models *all,
                    gfx_texture textures[1 + SWARD_PLANT_MAX_MATERIALS], problem *warning,
                    problem *why);

#endif
