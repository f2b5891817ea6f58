/* The area that a wide pen paints along a spline, with joins and caps as SVG has them. */
#ifndef SWARD_LEVEL_STROKE_H
#define SWARD_LEVEL_STROKE_H

#include "lib/level/cell_union.h"

typedef enum sward_join { SWARD_JOIN_MITRE, SWARD_JOIN_ROUND, SWARD_JOIN_BEVEL } sward_join;
typedef enum sward_cap { SWARD_CAP_BUTT, SWARD_CAP_ROUND, SWARD_CAP_SQUARE } sward_cap;

typedef struct sward_stroke {
    double width, mitre_limit; /* the second in widths */
    sward_join join;
    sward_cap cap;
} sward_stroke;

/* The spline and the width are before the transform. */
void sward_stroke_add(const sward_spline *spline, const sward_stroke *stroke,
                      sward_affine transform, sward_cell_union *paint);

#endif
