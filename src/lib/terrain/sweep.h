/* One pass from left to right over a sorted graph, which triangulates it, traces its boundary,
 * and proves on the way that no edges cross (Shamos and Hoey, 1976). */
#ifndef SWARD_TERRAIN_SWEEP_H
#define SWARD_TERRAIN_SWEEP_H

#include "lib/terrain/graph.h"
#include "sward/fill.h"

typedef enum sward_sweep_result {
    SWARD_SWEPT,
    SWARD_TANGLED, /* edges cross, or one ends in the middle of another */
    SWARD_SWEEP_NO_MEMORY,
} sward_sweep_result;

/* On SWARD_SWEPT the graph's points have moved into `fill`. Otherwise neither is changed. */
sward_sweep_result sward_sweep(sward_graph *graph, sward_fill *fill);

/* Sorts, sweeps and untangles until that succeeds. */
bool sward_fill_graph(sward_graph *graph, sward_fill *fill, sward_error *error);

#endif
