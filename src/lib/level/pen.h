/* Draws lines and curves into splines, through an affine transform. */
#ifndef SWARD_LEVEL_PEN_H
#define SWARD_LEVEL_PEN_H

#include "lib/level/spline.h"

/* Takes (x, y) to x * x_axis + y * y_axis + origin. */
typedef struct sward_affine {
    sward_point x_axis, y_axis, origin;
} sward_affine;

#define SWARD_AFFINE_IDENTITY ((sward_affine){{1, 0}, {0, 1}, {0, 0}})

sward_point sward_affine_apply(sward_affine transform, sward_point point);

/* `inner` first, then `outer`. */
sward_affine sward_affine_compose(sward_affine outer, sward_affine inner);
sward_affine sward_affine_rotation(double degrees);
sward_affine sward_affine_shift(sward_point offset);

/* A pen's closed contours make one spline, and each open one makes another. */
typedef struct sward_pen {
    /* Given: */
    sward_splines *splines; /* where they are added */
    sward_affine transform;
    sward_fill_rule rule;
    bool fills;      /* a contour that is left open is closed, if it can have an area */
    bool strokes;    /* any other that is left open is kept, as an open spline */
    double rounding; /* a contour's ends meet when this near, as a share of their coordinates */

    size_t points; /* in the level so far, once flattened; it counts on from there */

    /* Zeroed at first: */
    sward_point at, start; /* before the transform */
    sward_spline shape;    /* the closed contours, and then the nodes of the current one */
    bool failed;
} sward_pen;

/* An arc of an ellipse, as SVG gives it. */
typedef struct sward_arc {
    sward_point radii, to;
    double degrees; /* of the ellipse's x axis */
    bool is_large, is_clockwise;
} sward_arc;

/* Ends the contour so far, which is closed if it ends where it began, and starts another. */
void sward_pen_move(sward_pen *pen, sward_point to);
void sward_pen_line(sward_pen *pen, sward_point to);
void sward_pen_cubic(sward_pen *pen, sward_point first, sward_point second, sward_point to);
void sward_pen_quadratic(sward_pen *pen, sward_point control, sward_point to);

/* One cubic for each quarter turn, within 0.03% of the radius. */
void sward_pen_arc(sward_pen *pen, const sward_arc *arc);

/* Closes the contour, and goes back to its start. One that can have no area is dropped. */
void sward_pen_close(sward_pen *pen);

/* A whole contour. Its corners are rounded by `radii`; half the size or more makes an ellipse. */
void sward_pen_box(sward_pen *pen, sward_point corner, sward_point size, sward_point radii);

/* Adds what was drawn to `splines`. Every pen needs this. It fails, with no place, if memory ran
 * out or the level has too many points. */
bool sward_pen_finish(sward_pen *pen, sward_error *error);

#endif
