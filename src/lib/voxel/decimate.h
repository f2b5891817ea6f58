/* Stored voxels at the next coarser level, where density still falls by 32 a cell. */
#ifndef SWARD_VOXEL_DECIMATE_H
#define SWARD_VOXEL_DECIMATE_H

#include "lib/voxel/block.h"

/* Takes every other voxel of `fine` into these cells of `coarse`, which lie in one octant,
 * wherever it differs from `plain`, which is the same chunk before any edit. */
void sward_decimate(const sward_voxels *fine, const sward_voxels *plain, sward_block cells,
                    sward_voxels *coarse);

/* Halving leaves only two cells of distance either side of the surface. This extends it to four. */
void sward_redistance(sward_voxels *voxels, sward_block cells);

#endif
