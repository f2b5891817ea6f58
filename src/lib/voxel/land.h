/* Generated land with no edge. A saved world names only its version and these settings, so no
 * height or material of a version may ever change: tests/unit/test_land.c pins them. */
#ifndef SWARD_VOXEL_LAND_H
#define SWARD_VOXEL_LAND_H

#include "lib/voxel/source.h"

enum { SWARD_LAND_VERSION = 1 };

#define SWARD_LAND_KINDS "islands|mountains|canyons"
typedef enum sward_land_kind {
    SWARD_ISLANDS,
    SWARD_MOUNTAINS,
    SWARD_CANYONS,
    SWARD_LAND_KIND_COUNT
} sward_land_kind;

#define SWARD_LAND_LEAST_SCALE 0.25
#define SWARD_LAND_MOST_SCALE 4

/* Its shores are at y = 0. */
typedef struct sward_land {
    sward_land_kind kind;
    uint32_t seed;
    float height, width;    /* scale its relief, and its features on the map */
    float roughness;        /* 0 to 1 */
    int32_t material_count; /* how many there are tiles for; at least 1 */
} sward_land;

/* Null when memory runs out. */
sward_source *sward_land_source(const sward_land *land);

/* Null if the source is null, or of another kind. */
const sward_land *sward_land_of(const sward_source *source);

#endif
