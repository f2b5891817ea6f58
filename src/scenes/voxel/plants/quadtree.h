/* Gathers the plants that are in view into a few batches: squares that grow with their distance. */
#ifndef SCENES_VOXEL_PLANTS_QUADTREE_H
#define SCENES_VOXEL_PLANTS_QUADTREE_H

#include "core/camera3d.h"
#include "lib/voxel/lod.h"
#include "scenes/voxel/plants/batch.h"

typedef struct plant_leaf {
    plant_square square;
    plant_batch batch;
    uint64_t key;      /* of what it was made from */
    uint8_t nearest;   /* the class of range that it was made for */
    uint8_t range;     /* and that it is at */
    uint64_t shown_in; /* the latest update that found it in view */
} plant_leaf;

/* Zeroed is empty. */
typedef struct plant_quadtree {
    SWARD_ARRAY(plant_source) sources; /* during an update */
    SWARD_ARRAY(plant_leaf) leaves;    /* first those in view, from near to far */
    size_t shown;
    uint64_t updates;
    plant_scratch scratch;
} plant_quadtree;

typedef struct plant_viewing {
    const sward_lod *lod;
    camera3d *camera;
    float reach; /* what every range is multiplied by */
    const plant_models *models;
    const uint8_t (*ground_colours)[3];
    uint64_t key; /* of those two */
} plant_viewing;

/* Makes the batches that the view lacks. It allocates nothing if nothing has changed. */
bool plant_quadtree_update(plant_quadtree *tree, const plant_viewing *viewing, problem *why);
void plant_quadtree_destroy(plant_quadtree *tree);

#endif
