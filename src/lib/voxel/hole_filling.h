/* A membrane over each hole in a grid of heights, by cascadic multigrid. */
#ifndef SWARD_VOXEL_HOLE_FILLING_H
#define SWARD_VOXEL_HOLE_FILLING_H

#include <stdbool.h>

#include "lib/voxel/height_grid.h"

/* Each of the result's cells is the mean of the data in four. `room` may be the grid's own. */
sward_height_grid sward_height_grid_halve(sward_height_grid fine, float *room);

/* For a tile that cannot see all of a hole's rim: the whole map, halved and with no holes. */
typedef struct sward_hole_guide {
    sward_height_grid map;
    int32_t halvings;
    int32_t left, top; /* the tile's corner, in the cells of `map` */
} sward_hole_guide;

/* `guide` is null for a whole map. False when memory runs out. */
bool sward_holes_fill(sward_height_grid grid, const sward_hole_guide *guide);

#endif
