/* Which of a band's cells an edit has left as they were. */
#ifndef SWARD_TERRAIN_BORDER_CHANGES_H
#define SWARD_TERRAIN_BORDER_CHANGES_H

#include "lib/terrain/border/band.h"

/* For each of `edges`, the edge of `old` whose cells it can keep, or SWARD_NONE. The caller frees
 * the list, which is null when memory runs out. `bounds` holds the edges that differ. */
uint32_t *sward_changes_find_twins(const sward_band *old, const sward_border_edges *edges,
                                   sward_box *bounds);

#endif
