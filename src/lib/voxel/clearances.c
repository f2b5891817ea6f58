#include "lib/voxel/clearances.h"

#include "lib/base/scalar.h"

enum { LAST = SWARD_CHUNK - 1 };

/* The cell round each point. */
typedef struct cells {
    uint32_t low[3][SWARD_CLEARANCES]; /* unsigned, which sends negative ones far outside */
    float share[3][SWARD_CLEARANCES];
    uint32_t faces[2][SWARD_CLEARANCES]; /* by z: four densities, x fastest from the low byte */
} cells;

static void locate(const float *restrict points, uint32_t *restrict low, float *restrict share) {
    for (size_t i = 0; i < SWARD_CLEARANCES; i++) {
        const int32_t cut = (int32_t)points[i];
        const int32_t whole = cut - (points[i] < (float)cut);
        low[i] = (uint32_t)whole;
        share[i] = points[i] - (float)whole;
    }
}

/* As sward_volume_chunk(), but inline, and from a voxel. */
static inline const sward_chunk *chunk_of(const sward_volume *volume, uint32_t x, uint32_t y,
                                          uint32_t z) {
    static const sward_chunk air = {0};
    const uint32_t at[3] = {x / SWARD_CHUNK, y / SWARD_CHUNK, z / SWARD_CHUNK};
    const uint32_t size[3] = {(uint32_t)volume->size.x, (uint32_t)volume->size.y,
                              (uint32_t)volume->size.z};
    const bool is_inside = at[0] < size[0] && at[1] < size[1] && at[2] < size[2];
    return is_inside ? &volume->chunks[(at[2] * size[1] + at[1]) * size[0] + at[0]] : &air;
}

static inline const uint8_t *density_in(const sward_chunk *chunk, uint32_t x, uint32_t y,
                                        uint32_t z) {
    return &chunk->voxels->density[sward_voxel_index(x & LAST, y & LAST, z & LAST)];
}

/* For a face that lies within the chunk. */
static inline uint32_t face_in(const sward_chunk *chunk, uint32_t x, uint32_t y, uint32_t z) {
    if (!chunk->voxels)
        return chunk->density * UINT32_C(0x01010101);
    const uint8_t *near = density_in(chunk, x, y, z);
    const uint8_t *far = near + SWARD_CHUNK;
    return (uint32_t)(uint16_t)(near[0] | near[1] << 8) | (uint32_t)(uint16_t)(far[0] | far[1] << 8)
                                                              << 16;
}

static uint32_t face_across_chunks(const sward_volume *volume, uint32_t x, uint32_t y, uint32_t z) {
    uint32_t face = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const sward_chunk *chunk = chunk_of(volume, x + i % 2, y + i / 2, z);
        const uint32_t density =
            chunk->voxels ? *density_in(chunk, x + i % 2, y + i / 2, z) : chunk->density;
        face |= density << 8 * i;
    }
    return face;
}

static void read_faces(cells *c, size_t i, const sward_volume *volume) {
    const uint32_t x = c->low[0][i];
    const uint32_t y = c->low[1][i];
    const uint32_t z = c->low[2][i];
    if ((x & LAST) == LAST || (y & LAST) == LAST) {
        c->faces[0][i] = face_across_chunks(volume, x, y, z);
        c->faces[1][i] = face_across_chunks(volume, x, y, z + 1);
        return;
    }
    const sward_chunk *chunk = chunk_of(volume, x, y, z);
    c->faces[0][i] = face_in(chunk, x, y, z);
    c->faces[1][i] =
        face_in((z & LAST) == LAST ? chunk_of(volume, x, y, z + 1) : chunk, x, y, z + 1);
}

static inline float along_z(const cells *c, size_t i, uint32_t corner) {
    return sward_mix((float)(int32_t)(c->faces[0][i] >> 8 * corner & UINT8_MAX),
                     (float)(int32_t)(c->faces[1][i] >> 8 * corner & UINT8_MAX), c->share[2][i]);
}

void sward_clearances_take(sward_clearances *clearances, const sward_volume *volume) {
    cells c;
    for (size_t axis = 0; axis < 3; axis++)
        locate(clearances->points[axis], c.low[axis], c.share[axis]);
    for (size_t i = 0; i < SWARD_CLEARANCES; i++) {
        if (clearances->is_wanted[i])
            read_faces(&c, i, volume);
        else
            c.faces[0][i] = c.faces[1][i] = 0;
    }
    for (size_t i = 0; i < SWARD_CLEARANCES; i++) {
        const float west = sward_mix(along_z(&c, i, 0), along_z(&c, i, 2), c.share[1][i]);
        const float east = sward_mix(along_z(&c, i, 1), along_z(&c, i, 3), c.share[1][i]);
        clearances->clearances[i] =
            (SWARD_SURFACE - sward_mix(west, east, c.share[0][i])) / SWARD_DENSITY_PER_VOXEL;
    }
}
