/* Generated land with no edge. A saved world names only its version and these settings, so no
 * height or material of a version may ever change: tests/unit/test_land.c pins them. */
#ifndef SWARD_VOXEL_LAND_H
#define SWARD_VOXEL_LAND_H

#include "lib/voxel/source.h"

enum { SWARD_LAND_VERSION = 1 };

#define SWARD_LAND_KINDS "islands|mountains|canyons"
#define SWARD_LAND_KIND_COUNT (SWARD_LAND_CANYONS + 1)

#define SWARD_LAND_LEAST_SCALE 0.25
#define SWARD_LAND_MOST_SCALE 4

/* Whether each setting is in its range. */
bool sward_land_is_sound(const sward_world_land *land);

/* Null when memory runs out. */
sward_source *sward_land_source(const sward_world_land *land);

/* Null if the source is null, or of another kind. */
const sward_world_land *sward_land_of(const sward_source *source);

#endif
