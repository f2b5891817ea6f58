/* What the sea shader knows of the ground, over one chunk that the sea's surface crosses. */
#ifndef SWARD_VOXEL_SHOALS_H
#define SWARD_VOXEL_SHOALS_H

#include "lib/voxel/daylight.h"

enum { SWARD_SHOAL_MARGIN = 48 /* voxels from a world's edge, over which its shadows fade */ };

/* By z and x, for each corner of its cells. */
typedef struct sward_shoals {
    uint8_t depth[SWARD_CHUNK + 1][SWARD_CHUNK + 1]; /* from none to deep */
    uint8_t sun[SWARD_CHUNK + 1][SWARD_CHUNK + 1];   /* that reaches the surface */
} sward_shoals;

/* `level` is the sea's, in cells from the chunk's corner, and `extent` the world's in voxels from
 * there, or null if it has no edge. */
void sward_shoals_sound(const sward_daylight *light, float level, const sward_block *extent,
                        sward_shoals *shoals);

#endif
