/* Smoothing away the terraces that rounding left in a grid of heights. */
#ifndef SWARD_VOXEL_TERRACES_H
#define SWARD_VOXEL_TERRACES_H

#include "lib/voxel/height_grid.h"

/* The floats of working space that a grid of up to this size takes. */
size_t sward_terraces_room(int32_t width, int32_t height);

/* The grid has no holes, and was rounded to multiples of `step`. */
void sward_terraces_smooth(sward_height_grid grid, float step, float *room);

#endif
