/* The hashed, jittered grids of places where a plant may grow. */
#ifndef SWARD_VOXEL_SEEDS_H
#define SWARD_VOXEL_SEEDS_H

#include "lib/base/alloc.h"
#include "lib/voxel/habitat.h"
#include "lib/voxel/volume.h"

enum { SWARD_SEED_STEPS = 64 }; /* a voxel */

typedef struct sward_seed {
    int32_t x, z; /* in those steps, from the corner */
    float range;
    uint32_t random;
    sward_plant_layer layer;
} sward_seed;

typedef SWARD_ARRAY(sward_seed) sward_seeds;

/* Adds those of a layer that lie over a node, or within `margin` voxels of it, and that can be seen
 * from as far as its level is. False when memory runs out. */
bool sward_seeds_sow(const sward_scatter_plan *plan, sward_plant_layer layer, int32_t level,
                     sward_cell corner, int32_t margin, sward_seeds *seeds);

#endif
