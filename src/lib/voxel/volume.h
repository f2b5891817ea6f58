/* A box of voxels: a density and a material at each whole position, kept in chunks. y is up. */
#ifndef SWARD_VOXEL_VOLUME_H
#define SWARD_VOXEL_VOLUME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sward/error.h"

enum {
    SWARD_CHUNK_BITS = 5,
    SWARD_CHUNK = 32, /* voxels a side */
    SWARD_CHUNK_VOXELS = SWARD_CHUNK * SWARD_CHUNK * SWARD_CHUNK,
    SWARD_SOLID = 128,           /* this density and above is ground */
    SWARD_DENSITY_PER_VOXEL = 32 /* how fast density rises with depth below the surface */
};

#define SWARD_SURFACE (SWARD_SOLID - 0.5F)

typedef struct sward_cell {
    int32_t x, y, z;
} sward_cell;

static inline bool sward_cell_same(sward_cell a, sward_cell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* x runs fastest, then y, then z. */
typedef struct sward_voxels {
    uint8_t density[SWARD_CHUNK_VOXELS], material[SWARD_CHUNK_VOXELS];
} sward_voxels;

typedef struct sward_chunk {
    sward_voxels *voxels;      /* null when all are alike; never changed */
    uint8_t density, material; /* of all of them, then */
} sward_chunk;

/* Copies the voxels, unless all are alike. False when memory runs out. */
bool sward_chunk_create(const sward_voxels *voxels, sward_chunk *chunk);
void sward_chunk_load(sward_chunk chunk, sward_voxels *voxels);

/* Release each share, and each chunk that was created. Any thread may. */
sward_chunk sward_chunk_share(sward_chunk chunk);
void sward_chunk_release(sward_chunk chunk);

/* Voxels count from 0, and all outside is air. Layer 0 of an axis has no face towards it. */
typedef struct sward_volume {
    sward_chunk *chunks;
    sward_cell size; /* in chunks */
} sward_volume;

/* All air. */
bool sward_volume_create(sward_cell size, sward_volume *volume, sward_error *error);
void sward_volume_destroy(sward_volume *volume);
size_t sward_volume_chunk_count(const sward_volume *volume);

/* The chunk that has this place in the order x, y, z. */
sward_cell sward_volume_chunk_at(const sward_volume *volume, size_t index);

/* Never null: a chunk outside the volume is air. */
const sward_chunk *sward_volume_chunk(const sward_volume *volume, sward_cell chunk);

/* Copies the voxels in. */
bool sward_volume_store(sward_volume *volume, sward_cell chunk, const sward_voxels *voxels,
                        sward_error *error);

/* Copies `count` voxels along x from `first`, across chunks. */
void sward_volume_read_row(const sward_volume *volume, sward_cell first, int32_t count,
                           uint8_t *density, uint8_t *material);

/* Roughly how far a point, in voxels from voxel 0, is above the surface: from -4 to 4. */
float sward_volume_clearance(const sward_volume *volume, const float point[3]);

/* False if it is not a number. */
static inline bool sward_is_between(double value, double low, double high) {
    return value >= low && value <= high;
}

/* Scales it to a length of 1. False, leaving `unit` alone, if it is zero or not finite. */
bool sward_direction_of(const float vector[3], float unit[3]);

/* Divides by 2 to this power, and rounds down. */
static inline int32_t sward_shift_down(int32_t value, int32_t bits) {
    return value < 0 ? ~(~value >> bits) : value >> bits;
}

static inline size_t sward_voxel_index(int32_t x, int32_t y, int32_t z) {
    return ((size_t)z * SWARD_CHUNK + (size_t)y) * SWARD_CHUNK + (size_t)x;
}

#endif
