/* Reading the caller's arrays. */
#ifndef SWARD_VOXEL_GRID_H
#define SWARD_VOXEL_GRID_H

#include <string.h>

#include "lib/voxel/block.h"

/* Checks the caller's grid, and gives a copy whose strides are all set. */
bool sward_grid_open(const sward_voxel_grid *given, sward_voxel_grid *grid, sward_error *error);

/* In the coordinates of its origin. */
sward_block sward_grid_voxels(const sward_voxel_grid *grid);

/* From here on, places count from its first voxel. */
static inline const uint8_t *sward_grid_at(const void *array, const ptrdiff_t strides[3], int32_t x,
                                           int32_t y, int32_t z) {
    return (const uint8_t *)array + (x * strides[0] + y * strides[1] + z * strides[2]);
}

/* Of a grid of floats: over 0 in the ground. */
static inline double sward_grid_depth(const sward_voxel_grid *grid, const uint8_t *at) {
    float value;
    memcpy(&value, at, sizeof value);
    return grid->format == SWARD_VOXEL_DISTANCES ? (double)grid->level - value
                                                 : (double)value - grid->level;
}

/* Copies bytes that are `stride` apart. */
static inline void sward_copy_bytes(const uint8_t *from, ptrdiff_t stride, int32_t count,
                                    uint8_t *to) {
    if (stride == 1)
        memcpy(to, from, (size_t)count);
    for (int32_t i = 0; stride != 1 && i < count; i++)
        to[i] = from[i * stride];
}

static inline void sward_grid_read_materials(const sward_voxel_grid *grid, sward_cell first,
                                             int32_t count, uint8_t *to) {
    if (grid->materials)
        sward_copy_bytes(
            sward_grid_at(grid->materials, grid->material_strides, first.x, first.y, first.z),
            grid->material_strides[0], count, to);
    else
        memset(to, 0, (size_t)count);
}

/* Names the first of these voxels of a grid of floats that is not a number, and is false. */
bool sward_grid_fail_at_nan(const sward_voxel_grid *grid, sward_block voxels, sward_error *error);

#endif
