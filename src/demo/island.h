/* The demo's ground: an island with a valley, cliffs, a sea arch and a cave. The sea is at y = 0.
 */
#ifndef DEMO_ISLAND_H
#define DEMO_ISLAND_H

#include "lib/voxel/voxelizer.h"

typedef struct island_options {
    uint32_t seed;          /* changes every coast and crag, but not the plan */
    int32_t material_count; /* how many there are tiles for; at least 1 */
    sward_tasks tasks;      /* these allocate */
} island_options;

/* Destroy `v` whether or not this succeeds. */
bool island_begin(const island_options *options, sward_voxelizer *v, sward_error *error);

#endif
