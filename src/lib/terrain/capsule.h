/* All that lies within a radius of a segment: the shape of searches, and of brushes. */
#ifndef SWARD_TERRAIN_CAPSULE_H
#define SWARD_TERRAIN_CAPSULE_H

#include "lib/terrain/plane.h"

typedef struct sward_capsule {
    sward_point a, b;
    double radius;
} sward_capsule;

/* Fills in its ring, with the inside on the left, and returns how many points: `sides`, which is a
 * multiple of four, or up to two more. The corners point the same ways wherever it goes, so one
 * stroke meets the next exactly. */
uint32_t sward_capsule_ring(sward_capsule capsule, uint32_t sides, sward_point *points);

static inline double sward_range_gap(double low, double high, double a, double b) {
    return sward_max(0, sward_max(low - sward_max(a, b), sward_min(a, b) - high));
}

/* To the box that has corners at a and b. */
static inline double sward_box_gap_squared(const sward_box *box, sward_point a, sward_point b) {
    const sward_point apart = {sward_range_gap(box->min.x, box->max.x, a.x, b.x),
                               sward_range_gap(box->min.y, box->max.y, a.y, b.y)};
    return sward_dot(apart, apart);
}

static inline bool sward_capsule_may_touch(const sward_box *box, const sward_capsule *capsule) {
    const sward_point a = capsule->a;
    const sward_point b = capsule->b;
    if (sward_box_gap_squared(box, a, b) > capsule->radius * capsule->radius)
        return false;
    if (sward_same(a, b))
        return true;
    /* A slanting capsule fills little of its own box, so look across it too. */
    const sward_point across = sward_left(sward_sub(b, a));
    const sward_point half = sward_scale(sward_sub(box->max, box->min), 0.5);
    const double reach = half.x * fabs(across.x) + half.y * fabs(across.y) +
                         capsule->radius * (fabs(across.x) + fabs(across.y));
    return fabs(sward_dot(across, sward_add(sward_sub(box->min, a), half))) <= reach;
}

#endif
