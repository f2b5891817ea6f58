/* What sward/fill.h and sward/border.h promise, checked by brute force. */
#ifndef TESTS_FUZZ_GROUND_H
#define TESTS_FUZZ_GROUND_H

#include "support.h"
#include "sward/border.h"
#include "sward/fill.h"

/* An input is six bytes of options, and then three for each point: its flags and its place on a
 * grid, where outlines touch and overlap far more often than by chance. */
enum { STEP, ORIGIN, WIDTH, REPEAT, OUTSET, NUDGE, OPTIONS };
enum { GRID = 256 };

typedef struct grid {
    double origin, step, nudge;
} grid;

grid grid_of(const uint8_t *options);
sward_point point_on(grid g, double x, double y);
void take_shape(sward_cursor *input, grid g, sward_shape *shape);

double distance_to(const sward_rings *rings, sward_point p);
int32_t winding_round(const sward_rings *rings, sward_point p);

/* Every triangle turns clockwise, together they have the outline's area, and it never crosses. */
void require_sound_fill(const sward_fill *fill);

/* Ground lies in one triangle or between some, and air in none. */
void require_covered(const sward_fill *fill, sward_point p, bool is_ground);

/* Its strips are whole and its numbers in range. */
void require_sound_border(const sward_border *border);

/* No vertex is further out than its v says, no triangle is turned over, and an inner band has no
 * more area than the ground. `blur` is how far rounding may have moved a point. */
void require_border_in_band(const sward_border *border, const sward_rings *outline,
                            const sward_border_options *options, double blur);
void require_no_gap(const sward_border *border, const sward_rings *outline,
                    const sward_border_options *options, double blur);

#endif
