/* Cuts a region along the lines of a grid, by halving it again and again. */
#ifndef SWARD_TERRAIN_DICE_H
#define SWARD_TERRAIN_DICE_H

#include "lib/terrain/plane.h"
#include "sward/fill.h"

/* The boundary of a region, in any order, with the region on each segment's left. */
typedef struct sward_region {
    const sward_segment *segments;
    size_t count;
} sward_region;

/* Given the part of the region in one cell, which lasts until it returns. False stops the work. */
typedef bool sward_piece_taker(void *user, sward_region piece, sward_box cell);

/* The grid has lines through the origin, `cell` apart, and that is at least 2^-40 of the largest
 * coordinate. Empty cells cost nothing. False when memory runs out, or `take` is. */
bool sward_dice_outline(const sward_rings *outline, sward_point cell, sward_piece_taker *take,
                        void *user);

/* The same, but a solid box of up to `most_solid` whole cells a side is given at once, with no
 * segments. */
bool sward_dice_region(sward_region region, sward_point cell, double most_solid,
                       sward_piece_taker *take, void *user);

/* The caller owns `fill`, which is zeroed on failure. */
bool sward_region_fill(sward_region region, sward_fill *fill, sward_error *error);

#endif
