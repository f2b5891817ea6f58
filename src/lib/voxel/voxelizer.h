/* Fills a volume from a grid of heights, with callbacks to carve it and to choose materials. */
#ifndef SWARD_VOXEL_VOXELIZER_H
#define SWARD_VOXEL_VOXELIZER_H

#include "lib/base/tasks.h"
#include "lib/voxel/volume.h"

/* A voxel, in world coordinates, and the ground round it. */
typedef struct sward_voxel_sample {
    float x, y, z;
    float height;     /* of its column, before carving */
    float depth;      /* below the surface, measured square to it; negative in the air */
    float up;         /* the y of the surface's unit normal */
    float patchiness; /* of its column, when it is painted */
} sward_voxel_sample;

typedef struct sward_voxelizer {
    const float *heights; /* x runs fastest; column (0, 0) is at the world's origin */
    int32_t columns, rows;
    int32_t floor, ceiling; /* no ground lies below or above these */
    /* Gives the new depths of `count` voxels, from this one upwards. May be null. */
    void (*carve)(const void *user, const sward_voxel_sample *foot, float *depths, int32_t count);
    int32_t carved_ceiling; /* above this, carving adds ground only close to what is there */
    float (*patchiness)(const void *user, float x, float z); /* on the map; may be null */
    uint8_t (*paint)(const void *user, const sward_voxel_sample *sample);
    bool has_plain_core; /* deep ground is all of one material, and need not be painted */
    uint8_t core;
    void *user;        /* one allocation, which it owns */
    sward_tasks tasks; /* unlike most, these allocate; and they call the functions above */

    sward_volume volume; /* the result, for the caller to take */
    size_t done, total;  /* stacks of chunks */
} sward_voxelizer;

/* Call once the fields above `volume` are set. The ground is closed all round: it has walls, and
 * an underside half a voxel below the floor. */
bool sward_voxelizer_begin(sward_voxelizer *v, sward_error *error);

/* Fills up to `count` more stacks. */
bool sward_voxelizer_step(sward_voxelizer *v, size_t count, sward_error *error);

void sward_voxelizer_destroy(sward_voxelizer *v);

#endif
