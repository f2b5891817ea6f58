/* Draws lines and curves into rings, through an affine transform. */
#ifndef SWARD_TERRAIN_PEN_H
#define SWARD_TERRAIN_PEN_H

#include "lib/terrain/rings.h"

/* Takes (x, y) to x * x_axis + y * y_axis + origin. */
typedef struct sward_affine {
    sward_point x_axis, y_axis, origin;
} sward_affine;

#define SWARD_IDENTITY ((sward_affine){{1, 0}, {0, 1}, {0, 0}})

sward_point sward_affine_apply(sward_affine transform, sward_point point);

/* `inner` first, then `outer`. */
sward_affine sward_affine_compose(sward_affine outer, sward_affine inner);
sward_affine sward_affine_rotation(double degrees);
sward_affine sward_affine_shift(sward_point offset);

typedef struct sward_pen {
    sward_ring_builder rings;
    sward_affine transform;
    sward_point at, ring_start; /* before the transform */
} sward_pen;

/* An arc of an ellipse, as SVG gives it. */
typedef struct sward_arc {
    sward_point radii, to;
    double degrees; /* of the ellipse's x axis */
    bool is_large, is_clockwise;
} sward_arc;

/* Closes the ring so far and starts another. */
void sward_pen_move(sward_pen *pen, sward_point to);
void sward_pen_line(sward_pen *pen, sward_point to);

/* A curve's error is in proportion to its own size, so a pebble is as round as a hill. */
void sward_pen_cubic(sward_pen *pen, sward_point first, sward_point second, sward_point to);
void sward_pen_quadratic(sward_pen *pen, sward_point control, sward_point to);
void sward_pen_arc(sward_pen *pen, const sward_arc *arc);

#endif
