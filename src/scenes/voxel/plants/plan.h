/* From the settings and the tiles to what should grow where. */
#ifndef SCENES_VOXEL_PLANTS_PLAN_H
#define SCENES_VOXEL_PLANTS_PLAN_H

#include "lib/voxel/habitat.h"
#include "scenes/voxel/tiles.h"

/* Whether the settings, the view among them, ask for any. */
bool plants_are_shown(const settings *all);

/* The user's own plant, or null. */
const char *plants_own_file(const settings *all);

/* The range at which that starts to thin. */
float plants_own_range(const settings *all);

/* It is the same in every view. Null names are those of the stock tiles. */
sward_scatter_plan plants_plan(const settings *all, const char (*names)[MATERIAL_NAME_SIZE],
                               int32_t count);

#endif
