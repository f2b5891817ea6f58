/* Finds the ground that a carve has cut off, by walking the rings that it touches until they prove
 * too large. */
#ifndef SWARD_LIVE_FRAGMENTS_H
#define SWARD_LIVE_FRAGMENTS_H

#include "lib/live/terrain.h"

/* Before the carve: the islands in the box that are small already. The caller owns `islands`. */
bool sward_islands_find(sward_outline *outline, sward_box box, double size, sward_rings *islands);

/* Once its splice has begun: adds the loose pieces to `found`, their edges to those that it
 * removes, and their bounds to `box`. Of an island's pieces, the largest stays. Both are false when
 * memory runs out. */
bool sward_fragments_find(sward_live_layer *layer, sward_splice *splice, const sward_rings *islands,
                          sward_fragments *found, sward_box *box);

/* Frees those past the first `count`. */
void sward_fragments_truncate(sward_fragments *all, size_t count);

#endif
