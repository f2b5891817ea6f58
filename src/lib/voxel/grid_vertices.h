/* The caller's vertices, from those that the mesher has made for a chunk of a grid. */
#ifndef SWARD_VOXEL_GRID_VERTICES_H
#define SWARD_VOXEL_GRID_VERTICES_H

#include "lib/voxel/mesher.h"

/* Gives the lower end of a vertex's edge, and returns its axis. Here and below, `corner` is the
 * chunk's, counted from the grid's first voxel. */
static inline uint32_t sward_edge_of(const sward_packed_vertex *vertex, const int32_t corner[3],
                                     int32_t low[3]) {
    low[0] = corner[0] + vertex->position[0] / SWARD_POSITION_STEPS;
    low[1] = corner[1] + vertex->position[1] / SWARD_POSITION_STEPS;
    low[2] = corner[2] + vertex->position[2] / SWARD_POSITION_STEPS;
    return (vertex->position[1] % SWARD_POSITION_STEPS != 0) +
           2U * (vertex->position[2] % SWARD_POSITION_STEPS != 0);
}

/* False if a value that a normal needs is not a number. */
bool sward_grid_place(const sward_voxel_grid *grid, const int32_t corner[3],
                      const sward_packed_vertex *from, size_t count, sward_voxel_vertex *to);

#endif
