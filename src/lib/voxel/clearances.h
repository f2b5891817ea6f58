/* sward_volume_clearance() for many points at once, with the same results. The arithmetic is in
 * loops of a fixed length with no branches, which compilers turn into SIMD. */
#ifndef SWARD_VOXEL_CLEARANCES_H
#define SWARD_VOXEL_CLEARANCES_H

#include "lib/voxel/volume.h"

enum { SWARD_CLEARANCES = 16 };

typedef struct sward_clearances {
    float points[3][SWARD_CLEARANCES];   /* by axis, in voxels from voxel 0 */
    int32_t is_wanted[SWARD_CLEARANCES]; /* where this is 0, the point counts as open air */
    float clearances[SWARD_CLEARANCES];
} sward_clearances;

/* Fills in the clearances. It is quickest when the points lie close together. */
void sward_clearances_take(sward_clearances *clearances, const sward_volume *volume);

#endif
