/* Cuts a triangulated region into convex pieces, as physics engines want them. */
#ifndef SWARD_TERRAIN_CONVEX_H
#define SWARD_TERRAIN_CONVEX_H

#include "lib/terrain/rings.h"

enum { SWARD_CONVEX_MOST_POINTS = 8 }; /* Box2D's limit */

/* The triangles are a sward_fill's. Each piece turns as they do, and strictly at every point. The
 * caller owns `pieces`, which is zeroed when memory runs out. */
bool sward_convex_decompose(const sward_point *points, const uint32_t *indices, size_t index_count,
                            sward_rings *pieces);

#endif
