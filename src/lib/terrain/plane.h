/* Points and boxes in the plane. "Left" and "above" are as in mathematics, with y up. */
#ifndef SWARD_TERRAIN_PLANE_H
#define SWARD_TERRAIN_PLANE_H

#include <math.h>
#include <stdbool.h>

#include "lib/base/scalar.h"
#include "sward/shape.h"

typedef struct sward_segment {
    sward_point from, to;
} sward_segment;

static inline sward_point sward_add(sward_point a, sward_point b) {
    return (sward_point){a.x + b.x, a.y + b.y};
}

static inline sward_point sward_sub(sward_point a, sward_point b) {
    return (sward_point){a.x - b.x, a.y - b.y};
}

static inline sward_point sward_scale(sward_point a, double factor) {
    return (sward_point){a.x * factor, a.y * factor};
}

static inline sward_point sward_times(sward_point a, sward_point b) {
    return (sward_point){a.x * b.x, a.y * b.y};
}

static inline sward_point sward_over(sward_point a, sward_point b) {
    return (sward_point){a.x / b.x, a.y / b.y};
}

static inline sward_point sward_floor(sward_point a) {
    return (sward_point){floor(a.x), floor(a.y)};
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

/* For sorting: by x, and then by y. */
static inline int sward_point_compare(sward_point a, sward_point b) {
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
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

static inline sward_box sward_box_meet(sward_box a, sward_box b) {
    return (sward_box){{sward_max(a.min.x, b.min.x), sward_max(a.min.y, b.min.y)},
                       {sward_min(a.max.x, b.max.x), sward_min(a.max.y, b.max.y)}};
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

static inline bool sward_box_has(sward_box box, sward_point point) {
    return sward_box_overlaps(box, (sward_box){point, point});
}

static inline sward_box sward_box_everywhere(void) {
    return (sward_box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
}

/* Of its longer side. */
static inline double sward_box_size(sward_box box) {
    return sward_max(box.max.x - box.min.x, box.max.y - box.min.y);
}

static inline sward_box sward_box_round(const sward_point *points, size_t count) {
    sward_box box = sward_box_empty();
    for (size_t i = 0; i < count; i++)
        box = sward_box_with(box, points[i]);
    return box;
}

/* The largest coordinate in it, without its sign. */
static inline double sward_box_furthest(sward_box box) {
    return sward_max(sward_max(-box.min.x, box.max.x), sward_max(-box.min.y, box.max.y));
}

/* The lines round it of a grid through the origin, counted in cells. */
static inline sward_box sward_box_in_cells(sward_box box, sward_point cell) {
    const sward_point high = sward_over(box.max, cell);
    return (sward_box){sward_floor(sward_over(box.min, cell)), {ceil(high.x), ceil(high.y)}};
}

static inline uint64_t sward_mix_point(uint64_t key, sward_point point) {
    return sward_mix_number(sward_mix_number(key, point.x), point.y);
}

/* How far along it the nearest place to the point is, from 0 to 1. */
static inline double sward_segment_share(sward_segment s, sward_point point) {
    const sward_point run = sward_sub(s.to, s.from);
    const double square = sward_dot(run, run);
    return square > 0 ? sward_clamp(sward_dot(sward_sub(point, s.from), run) / square, 0, 1) : 0;
}

static inline double sward_segment_distance(sward_segment s, sward_point point) {
    return sward_distance(sward_between(s.from, s.to, sward_segment_share(s, point)), point);
}

/* How far off it rounding may have put a point where something crosses it. */
static inline double sward_segment_doubt(sward_segment s) {
    return 1e-11 * (sward_length(s.from) + sward_length(s.to));
}

static inline bool sward_segment_holds(sward_segment s, sward_segment part) {
    return sward_max(sward_segment_distance(s, part.from), sward_segment_distance(s, part.to)) <=
           sward_segment_doubt(s);
}

/* What it adds to the winding number of a point. */
static inline int32_t sward_segment_winding(sward_segment s, sward_point point) {
    const int32_t way = (s.to.y > point.y) - (s.from.y > point.y);
    return way * sward_cross(sward_sub(s.to, s.from), sward_sub(point, s.from)) > 0 ? way : 0;
}

static inline int sward_segment_compare(sward_segment a, sward_segment b) {
    const int order = sward_point_compare(a.from, b.from);
    return order ? order : sward_point_compare(a.to, b.to);
}

static inline sward_box sward_segment_box(sward_segment s) {
    return sward_box_with((sward_box){s.from, s.from}, s.to);
}

#endif
