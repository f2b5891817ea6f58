/* A rectangle of heights that is being worked on. */
#ifndef SWARD_VOXEL_HEIGHT_GRID_H
#define SWARD_VOXEL_HEIGHT_GRID_H

#include <stddef.h>
#include <stdint.h>

typedef struct sward_height_grid {
    float *values; /* not a number where there is no data */
    int32_t width, height;
} sward_height_grid;

static inline size_t sward_height_grid_count(sward_height_grid grid) {
    return (size_t)grid.width * (size_t)grid.height;
}

static inline float *sward_height_grid_row(sward_height_grid grid, int32_t y) {
    return grid.values + (size_t)y * (size_t)grid.width;
}

#endif
