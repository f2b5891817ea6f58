/* The demo's ground: an island with a valley, cliffs, a sea arch and a cave. The sea is at y = 0.
 */
#ifndef SWARD_VOXEL_LANDSCAPE_H
#define SWARD_VOXEL_LANDSCAPE_H

#include "lib/base/jobs.h"
#include "lib/base/progress.h"
#include "lib/voxel/volume.h"

enum { SWARD_LANDSCAPE_SIZE = 287 }; /* columns a side */

typedef struct sward_landscape {
    uint32_t seed;          /* changes every coast and crag, but not the plan */
    int32_t material_count; /* how many there are tiles for; at least 1 */
    sward_jobs jobs;        /* these allocate */
} sward_landscape;

/* The caller owns `volume`, which is zeroed on failure. */
bool sward_landscape_build(const sward_landscape *landscape, sward_progress progress,
                           sward_volume *volume, sward_error *error);

#endif
