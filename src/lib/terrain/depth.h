/* How deep in the ground each place is, for shading: the ground's cover, blurred. Unlike the
 * distance to the outline this has no creases, so the vertices of any triangles can carry it. */
#ifndef SWARD_TERRAIN_DEPTH_H
#define SWARD_TERRAIN_DEPTH_H

#include "lib/terrain/plane.h"

/* Zeroed is empty. A mesh that is diced on its grid follows it closely. */
typedef struct sward_depth_map {
    sward_point cell;   /* a power of two times the tile */
    sward_point origin; /* of the first value, in cells */
    int32_t width, height;
    uint8_t *values; /* at the grid's crossings */
} sward_depth_map;

/* The darkest ground lies about `depth` in. A large level gets larger cells, and so a softer shade.
 * Replaces `map`. False when memory runs out, and then it is empty. */
bool sward_depth_map_build(sward_depth_map *map, const sward_rings *outline, sward_point tile,
                           double depth);
void sward_depth_map_destroy(sward_depth_map *map);

/* 0 on a straight outline, to 1. */
float sward_depth_at(const sward_depth_map *map, sward_point point);

/* Changes whenever the depth anywhere in the box does. */
uint64_t sward_depth_key(const sward_depth_map *map, sward_box box);

#endif
