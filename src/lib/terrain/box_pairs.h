/* Finds the segments that may touch each other. */
#ifndef SWARD_TERRAIN_BOX_PAIRS_H
#define SWARD_TERRAIN_BOX_PAIRS_H

#include "lib/terrain/box_tree.h"

typedef bool sward_box_pair(void *user, uint32_t first, uint32_t second);

/* Gives each two that are within `margin`, and some more whose boxes are. It is quickest if they
 * are in order of their left sides. False when memory runs out, or `take` is. */
bool sward_box_pairs(sward_segment_of *segment_of, uint32_t count, double margin,
                     sward_box_pair *take, void *user);

#endif
