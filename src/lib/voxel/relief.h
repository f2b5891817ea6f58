/* Fills a volume from a grid of heights, with callbacks to carve it and to choose materials. */
#ifndef SWARD_VOXEL_RELIEF_H
#define SWARD_VOXEL_RELIEF_H

#include "lib/base/jobs.h"
#include "lib/base/progress.h"
#include "lib/voxel/volume.h"

/* A voxel, in world coordinates, and the ground round it. */
typedef struct sward_spot {
    float x, y, z;
    float height;     /* of its column, before carving */
    float depth;      /* below the surface, measured square to it; negative in the air */
    float up;         /* the y of the surface's unit normal */
    float patchiness; /* of its column, when it is painted */
} sward_spot;

typedef struct sward_relief {
    const float *heights; /* x runs fastest; column (0, 0) is at the world's origin */
    int32_t columns, rows;
    int32_t floor, ceiling; /* no ground lies below or above these */
    /* Gives the new depths of `count` voxels, from this one upwards. May be null. */
    void (*carve)(const void *user, const sward_spot *foot, float *depths, int32_t count);
    int32_t carved_ceiling; /* above this, carving adds ground only close to what is there */
    float (*patchiness)(const void *user, float x, float z); /* on the map; may be null */
    uint8_t (*paint)(const void *user, const sward_spot *spot);
    bool has_plain_core; /* deep ground is all of one material, and need not be painted */
    uint8_t core;
    const void *user;
    sward_jobs jobs; /* unlike most, these allocate; and they call the functions above */
} sward_relief;

/* The ground is closed all round: it has walls, and an underside half a voxel below the floor.
 * The caller owns `volume`, which is zeroed on failure. */
bool sward_relief_build(const sward_relief *relief, sward_progress progress, sward_volume *volume,
                        sward_error *error);

#endif
