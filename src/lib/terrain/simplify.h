/* Outlines of fewer points. */
#ifndef SWARD_TERRAIN_SIMPLIFY_H
#define SWARD_TERRAIN_SIMPLIFY_H

#include "lib/terrain/rings.h"

/* Drops points that are within `tolerance` of what is left. Every ring stays, on the same side of
 * every other, and an open one keeps its ends. False when memory runs out, and then nothing has
 * changed. */
bool sward_rings_simplify(sward_rings *rings, bool are_closed, double tolerance);

#endif
