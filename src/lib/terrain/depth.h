/* How deep in the ground each place is, for shading: the ground's cover, blurred. Unlike the
 * distance to the outline this has no creases, so the vertices of any triangles can carry it. */
#ifndef SWARD_TERRAIN_DEPTH_H
#define SWARD_TERRAIN_DEPTH_H

#include "lib/terrain/plane.h"

/* Zeroed, but for the first two, is empty. A mesh that is diced on its grid follows it closely. */
typedef struct sward_depth_map {
    sward_point cell;   /* a power of two times the tile */
    double depth;       /* at which the ground is darkest */
    sward_point origin; /* of the first value, in cells */
    int32_t width, height;
    int16_t *cover;  /* of the cell round each of the grid's crossings */
    uint8_t *values; /* that, blurred */
} sward_depth_map;

/* Ground that would need over `most_cells` gets larger ones, and so a softer shade. */
sward_point sward_depth_cell(sward_box bounds, sward_point tile, double depth, uint32_t most_cells);

/* Adds a closed boundary, which takes ground away where it runs backwards. The map grows to hold
 * it. Gives the box in which the depth has changed. False when memory runs out, and then no depth
 * has changed. */
bool sward_depth_map_add(sward_depth_map *map, const sward_segment *segments, size_t count,
                         sward_box *changed);
void sward_depth_map_destroy(sward_depth_map *map);

/* 0 on a straight outline, to 1. The map is not empty. */
float sward_depth_at(const sward_depth_map *map, sward_point point);

#endif
