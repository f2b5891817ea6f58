/* The fill and the colliders of a layer, each in the leaves of quadtrees that are split where the
 * outline has many points. */
#ifndef SWARD_LIVE_SQUARES_H
#define SWARD_LIVE_SQUARES_H

#include "lib/live/packer.h"

/* These stage the leaves that have changed, and are false when memory runs out. */
bool sward_update_fill(sward_packer *p);
bool sward_update_colliders(sward_packer *p);

#endif
