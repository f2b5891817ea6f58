/* The shade of trees, baked into the ground and the plants on it, so that it costs a frame nothing.
 * A tree's crown is taken for a few soft balls. */
#ifndef SWARD_VOXEL_CANOPY_H
#define SWARD_VOXEL_CANOPY_H

#include "lib/voxel/scatter.h"

/* How far a tree may stand from the ground that it shades, in voxels. */
enum { SWARD_CANOPY_REACH = 24 };

/* Darkens a lit mesh, and the plants that were scattered over it. It is of this chunk of `volume`,
 * whose cells are of its level, and where the trees beyond it are found. `sun` is a unit vector.
 * False when memory runs out. */
bool sward_canopy_shade(const sward_scatter_plan *plan, const sward_volume *volume,
                        sward_cell chunk, const float sun[3], sward_chunk_mesh *mesh,
                        sward_plants *plants);

#endif
