/* The exact side-of-line test, after J. R. Shewchuk, "Adaptive Precision Floating-Point
 * Arithmetic and Fast Robust Geometric Predicates", 1997. */
#ifndef SWARD_TERRAIN_ORIENT_H
#define SWARD_TERRAIN_ORIENT_H

#include <float.h>

#include "lib/terrain/plane.h"

int32_t sward_orient_exact(sward_point a, sward_point b, sward_point c);

/* 1 when c is left of the line from a to b, -1 when right, and 0 when exactly on it. */
static inline int32_t sward_orient(sward_point a, sward_point b, sward_point c) {
    const double first = (b.x - a.x) * (c.y - a.y);
    const double second = (b.y - a.y) * (c.x - a.x);
    const double doubt = 2 * DBL_EPSILON * (fabs(first) + fabs(second));
    if (fabs(first - second) > doubt)
        return 2 * (first > second) - 1;
    return doubt == 0 ? 0 : sward_orient_exact(a, b, c);
}

#endif
