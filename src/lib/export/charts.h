/* Groups a region's triangles into charts: connected patches that face one way, and do not overlap
 * when they are projected along it as shaders/lib/triplanar.glsl does. */
#ifndef SWARD_EXPORT_CHARTS_H
#define SWARD_EXPORT_CHARTS_H

#include "lib/export/simplify.h"

typedef struct sward_chart {
    size_t axis;
    float sign;
    size_t first, count;   /* of the indices */
    float low[2], high[2]; /* its u and v, in voxels */
    bool is_underside;     /* it is large, and some of it faces straight down */
} sward_chart;

typedef SWARD_ARRAY(sward_chart) sward_charts;

/* Puts the welded `indices` in the order of their charts. False when memory runs out. */
bool sward_charts_make(const sward_region *region, sward_indices *indices, sward_charts *charts);

/* The way that its u grows. */
static inline sward_vec3 sward_chart_across(size_t axis, float sign) {
    return axis == 0 ? (sward_vec3){0, 0, -sign} : (sward_vec3){sign, 0, 0};
}

static inline void sward_chart_uv(size_t axis, float sign, sward_vec3 place, float uv[2]) {
    uv[0] = sward_vec3_dot(place, sward_chart_across(axis, sign));
    uv[1] = axis == 1 ? place.z : -place.y;
}

#endif
