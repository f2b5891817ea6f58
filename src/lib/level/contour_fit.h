/* A smooth outline of few points, for a ring of the cracks between pixels. */
#ifndef SWARD_LEVEL_CONTOUR_FIT_H
#define SWARD_LEVEL_CONTOUR_FIT_H

#include "lib/base/alloc.h"
#include "lib/terrain/plane.h"

/* One side of a pixel of ground, which has the ground on its left. */
typedef struct sward_crack {
    int32_t x, y;  /* where it starts */
    uint8_t way;   /* 0 to 3: along +x, +y, -x, -y */
    bool is_hard;  /* there is no shade on either side */
    bool is_frame; /* it is on the picture's edge */
    float offset;  /* of the outline into the ground, from -0.5 to 0.5 */
} sward_crack;

typedef struct sward_fit_point {
    sward_point at;
    bool is_corner, is_kept;
} sward_fit_point;

typedef SWARD_ARRAY(sward_fit_point) sward_fit_points;

/* Zeroed is ready. Reuse one to reuse its memory, and free both arrays. */
typedef struct sward_contour_fit {
    sward_fit_points points, spare; /* the first is the result */
} sward_contour_fit;

/* The ring starts at a turn. False when memory runs out. */
bool sward_contour_fit_steps(sward_contour_fit *fit, const sward_crack *cracks, size_t count);
bool sward_contour_fit_smooth(sward_contour_fit *fit, const sward_crack *cracks, size_t count);

#endif
