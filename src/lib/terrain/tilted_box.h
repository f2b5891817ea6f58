/* A box at any angle, which fits long slanting segments as an upright one cannot. */
#ifndef SWARD_TERRAIN_TILTED_BOX_H
#define SWARD_TERRAIN_TILTED_BOX_H

#include "lib/terrain/plane.h"

typedef struct sward_tilted_box {
    sward_point direction; /* a unit vector */
    sward_box extent;      /* x is along it, and y to its left */
} sward_tilted_box;

static inline sward_point sward_tilted_place(sward_point direction, sward_point point) {
    return (sward_point){sward_dot(point, direction), sward_dot(point, sward_left(direction))};
}

static inline sward_box sward_tilted_segment(sward_point direction, sward_segment s) {
    return sward_segment_box((sward_segment){sward_tilted_place(direction, s.from),
                                             sward_tilted_place(direction, s.to)});
}

/* The extent of `box` in another direction. An empty one stays empty. */
static inline sward_box sward_tilted_extent(sward_point direction, const sward_tilted_box *box) {
    const sward_box own = box->extent;
    if (own.min.x > own.max.x)
        return own;
    const sward_point turn = sward_tilted_place(box->direction, direction);
    return sward_box_join(sward_tilted_segment(turn, (sward_segment){own.min, own.max}),
                          sward_tilted_segment(turn, (sward_segment){{own.min.x, own.max.y},
                                                                     {own.max.x, own.min.y}}));
}

/* False only if `other` is further than `margin` from `box`. */
static inline bool sward_tilted_may_touch(const sward_tilted_box *box,
                                          const sward_tilted_box *other, double margin) {
    return sward_box_overlaps(sward_box_grow(box->extent, margin),
                              sward_tilted_extent(box->direction, other));
}

#endif
