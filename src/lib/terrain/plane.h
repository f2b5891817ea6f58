/* Points and boxes in the plane. "Left" and "above" are as in mathematics, with y up. */
#ifndef SWARD_TERRAIN_PLANE_H
#define SWARD_TERRAIN_PLANE_H

#include <math.h>
#include <stdbool.h>

#include "lib/base/scalar.h"
#include "sward/shape.h"

typedef struct sward_box {
    sward_point min, max;
} sward_box;

static inline sward_point sward_add(sward_point a, sward_point b) {
    return (sward_point){a.x + b.x, a.y + b.y};
}

static inline sward_point sward_sub(sward_point a, sward_point b) {
    return (sward_point){a.x - b.x, a.y - b.y};
}

static inline sward_point sward_scale(sward_point a, double factor) {
    return (sward_point){a.x * factor, a.y * factor};
}

static inline sward_point sward_along(sward_point from, sward_point direction, double distance) {
    return sward_add(from, sward_scale(direction, distance));
}

/* Exactly `a` at 0 and exactly `b` at 1. */
static inline sward_point sward_between(sward_point a, sward_point b, double share) {
    return share == 1 ? b : sward_along(a, sward_sub(b, a), share);
}

static inline sward_point sward_left(sward_point a) {
    return (sward_point){-a.y, a.x};
}

static inline double sward_dot(sward_point a, sward_point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double sward_cross(sward_point a, sward_point b) {
    return a.x * b.y - a.y * b.x;
}

static inline double sward_length(sward_point a) {
    return sqrt(sward_dot(a, a));
}

static inline double sward_distance(sward_point a, sward_point b) {
    return sward_length(sward_sub(a, b));
}

/* Zero stays zero. */
static inline sward_point sward_unit(sward_point a) {
    const double length = sward_length(a);
    return length > 0 ? sward_scale(a, 1 / length) : a;
}

static inline bool sward_same(sward_point a, sward_point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool sward_in_range(sward_point a) {
    return fabs(a.x) <= SWARD_COORDINATE_LIMIT && fabs(a.y) <= SWARD_COORDINATE_LIMIT;
}

static inline sward_box sward_box_empty(void) {
    return (sward_box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}

static inline sward_box sward_box_join(sward_box a, sward_box b) {
    return (sward_box){{sward_min(a.min.x, b.min.x), sward_min(a.min.y, b.min.y)},
                       {sward_max(a.max.x, b.max.x), sward_max(a.max.y, b.max.y)}};
}

static inline sward_box sward_box_with(sward_box box, sward_point point) {
    return sward_box_join(box, (sward_box){point, point});
}

static inline sward_box sward_box_grow(sward_box box, double margin) {
    const sward_point corner = {margin, margin};
    return (sward_box){sward_sub(box.min, corner), sward_add(box.max, corner)};
}

static inline bool sward_box_overlaps(sward_box a, sward_box b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

static inline sward_box sward_box_round(const sward_point *points, size_t count) {
    sward_box box = sward_box_empty();
    for (size_t i = 0; i < count; i++)
        box = sward_box_with(box, points[i]);
    return box;
}

#endif
