/* The stock plants' meshes, which wear the atlas. */
#ifndef SCENES_VOXEL_PLANTS_STOCK_H
#define SCENES_VOXEL_PLANTS_STOCK_H

#include "scenes/voxel/plants/model.h"

/* Fills in every species but the user's own. */
void stock_plants_add(plant_models *all);

#endif
