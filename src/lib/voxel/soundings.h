/* sward_volume_clearance() for many points at once, with the same results. The arithmetic is in
 * loops of a fixed length with no branches, which compilers turn into SIMD. */
#ifndef SWARD_VOXEL_SOUNDINGS_H
#define SWARD_VOXEL_SOUNDINGS_H

#include "lib/voxel/volume.h"

enum { SWARD_SOUNDINGS = 16 };

typedef struct sward_soundings {
    float points[3][SWARD_SOUNDINGS];   /* by axis, in voxels from voxel 0 */
    int32_t is_wanted[SWARD_SOUNDINGS]; /* where this is 0, the point counts as open air */
    float clearances[SWARD_SOUNDINGS];
} sward_soundings;

/* Fills in the clearances. It is quickest when the points lie close together. */
void sward_soundings_take(sward_soundings *soundings, const sward_volume *volume);

#endif
