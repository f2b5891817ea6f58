/* Cuts shapes and splines by an outline, which is always that of a fill. */
#ifndef SWARD_LEVEL_CLIP_H
#define SWARD_LEVEL_CLIP_H

#include "lib/level/spline.h"

typedef enum sward_boolean { SWARD_UNITE, SWARD_SUBTRACT, SWARD_INTERSECT } sward_boolean;

/* Replaces the shape's rings with the outline of the result. On failure it is as it was. */
bool sward_shape_combine(sward_shape *shape, sward_boolean how, const sward_rings *outline,
                         sward_error *error);

/* Keeps what is inside the outline, which may be no nodes at all. Edges that are not cut keep their
 * curves. An open spline is never cut: it stays whole if it reaches inside. Adds to `work` the
 * number of points that were cut, or the like for other effort. */
bool sward_spline_clip(sward_spline *spline, const sward_rings *outline, uint64_t *work,
                       sward_error *error);

#endif
