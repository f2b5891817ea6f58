/* Plants in an export: a mesh for each look of each kind, and a node for each plant. */
#ifndef SCENES_VOXEL_PLANTS_INSTANCES_H
#define SCENES_VOXEL_PLANTS_INSTANCES_H

#include "lib/export/ground_export.h"
#include "scenes/voxel/plants/library.h"

/* Adds them to a world's model before that is ended, and takes the images that they wear. False
 * when memory runs out. */
bool plant_instances_add(plant_library *library, const sward_placed_plant *plants, size_t count,
                         const sward_world_mesh_options *options, sward_model *model);

#endif
