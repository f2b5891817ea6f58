/* The demo's ground: an island with a valley, cliffs, a sea arch and a cave. The sea is at y = 0.
 */
#ifndef DEMO_ISLAND_H
#define DEMO_ISLAND_H

#include "lib/voxel/world.h"

typedef struct island_options {
    uint32_t seed;          /* changes every coast and crag, but not the plan */
    int32_t material_count; /* how many there are tiles for; at least 1 */
    sward_tasks tasks;
} island_options;

/* It is carved, so it is only for baking into a world. Null when memory runs out. */
sward_source *island_source(const island_options *options);

#endif
