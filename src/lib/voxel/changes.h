/* Where two states of a world differ, as a few boxes. */
#ifndef SWARD_VOXEL_CHANGES_H
#define SWARD_VOXEL_CHANGES_H

#include "lib/voxel/world.h"

enum { SWARD_MOST_CHANGES = 8 };

/* Zeroed is none. Edits that are far apart stay apart, so that what is between them is left alone.
 */
typedef struct sward_changes {
    sward_block boxes[SWARD_MOST_CHANGES];
    size_t count;
} sward_changes;

void sward_changes_add(sward_changes *changes, sward_block voxels);

/* The two have the same source. */
sward_changes sward_changes_between(const sward_world *before, const sward_world *after);

#endif
