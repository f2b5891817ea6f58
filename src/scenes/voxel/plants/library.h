/* All the plants' meshes and images: the stock ones, and any of the user's. */
#ifndef SCENES_VOXEL_PLANTS_LIBRARY_H
#define SCENES_VOXEL_PLANTS_LIBRARY_H

#include "scenes/voxel/plants/own.h"

/* Zeroed is empty. */
typedef struct plant_library {
    plant_models models;
    plant_image images[1 + SWARD_PLANT_MAX_MATERIALS]; /* the atlas first */
} plant_library;

/* Destroy it whether or not this succeeds. */
bool plant_library_read(plant_library *library, workspace *ws, problem *warning, problem *why);
void plant_library_destroy(plant_library *library);

#endif
