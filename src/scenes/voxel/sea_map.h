/* What the sea shader knows of the ground, as charts round the eye that each cover four times the
 * width of the last. Red is the depth of water, and green how much sun reaches the surface. */
#ifndef SCENES_VOXEL_SEA_MAP_H
#define SCENES_VOXEL_SEA_MAP_H

#include "gfx/texture.h"
#include "lib/voxel/lod.h"

enum { SEA_CHART_SIZE = 512, MOST_SEA_CHARTS = 6 };

typedef struct sea_chart {
    gfx_texture texture;
    int32_t x, z; /* of its first texel, in voxels from voxel 0 */
    int32_t step; /* voxels to a texel */
    uint64_t key;
} sea_chart;

/* Zeroed is no sea. */
typedef struct sea_map {
    sea_chart charts[MOST_SEA_CHARTS]; /* the widest first, which covers all the ground */
    size_t count, next;
    bool is_behind;
    sward_image canvas;
} sea_map;

/* Paints a chart that is out of date, or with `paints_all` each. False when memory runs out. */
bool sea_map_follow(sea_map *map, const sward_lod *lod, const sward_world *world, bool paints_all);

/* How far from this voxel a chart reaches, at the least. */
float sea_chart_reach(const sea_chart *chart, sward_cell from);
void sea_map_destroy(sea_map *map);

#endif
