/* What each edge near a site takes from that site's cell.
 *
 * Along an edge, the depth at which a cross-section meets a point is a parabola, and a face gives a
 * line. Round a corner, -(1 + t^2) / depth is a parabola in t for both. So the edge of a cell is
 * always the least of some parabolas. */
#ifndef SWARD_TERRAIN_BORDER_OBSTACLES_H
#define SWARD_TERRAIN_BORDER_OBSTACLES_H

#include "lib/terrain/border/cell.h"
#include "lib/terrain/border/envelope.h"

/* What a piece of the envelope is. Its id is 4 times its edge, plus one of these. */
enum { SWARD_FACE, SWARD_BACK_FACE, SWARD_FIRST_POINT, SWARD_LAST_POINT };
enum { SWARD_WALL = SWARD_LAST_POINT }; /* an edge that is a wall has no points */
#define SWARD_FULL_DEPTH SWARD_NONE

static inline double sward_obstacle_depth(const sward_site *site, const sward_parabola *curve,
                                          double at) {
    const double value = sward_parabola_at(curve, at);
    return site->corner ? (1 + at * at) / sward_max(-value, 1 + at * at) : sward_clamp(value, 0, 1);
}

/* The cell between two values of a sample's `at`. It stops early if the envelope overflows. */
void sward_obstacles_gather(const sward_site *site, double from, double to,
                            sward_envelope *envelope);

#endif
