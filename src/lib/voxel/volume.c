#include "lib/voxel/volume.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/scalar.h"

/* What a chunk's voxels are the start of. */
typedef struct shared_voxels {
    sward_voxels voxels;
    atomic_uint shares;
} shared_voxels;

static atomic_uint *shares_of(sward_chunk chunk) {
    return &((shared_voxels *)(void *)chunk.voxels)->shares;
}

sward_chunk sward_chunk_share(sward_chunk chunk) {
    if (chunk.voxels)
        atomic_fetch_add(shares_of(chunk), 1);
    return chunk;
}

void sward_chunk_release(sward_chunk chunk) {
    if (chunk.voxels && atomic_fetch_sub(shares_of(chunk), 1) == 1)
        sward_free(chunk.voxels);
}

static bool all_alike(const uint8_t bytes[SWARD_CHUNK_VOXELS]) {
    return !memcmp(bytes, bytes + 1, SWARD_CHUNK_VOXELS - 1);
}

bool sward_chunk_create(const sward_voxels *voxels, sward_chunk *chunk) {
    *chunk = (sward_chunk){NULL, voxels->density[0], voxels->material[0]};
    if (all_alike(voxels->density) && all_alike(voxels->material))
        return true;
    shared_voxels *own = sward_alloc_raw(1, sizeof *own);
    if (!own)
        return false;
    atomic_init(&own->shares, 1);
    own->voxels = *voxels;
    *chunk = (sward_chunk){.voxels = &own->voxels};
    return true;
}

void sward_chunk_load(sward_chunk chunk, sward_voxels *voxels) {
    if (chunk.voxels) {
        *voxels = *chunk.voxels;
    } else {
        memset(voxels->density, chunk.density, sizeof voxels->density);
        memset(voxels->material, chunk.material, sizeof voxels->material);
    }
}

bool sward_volume_create(sward_cell size, sward_volume *volume, sward_error *error) {
    *volume = (sward_volume){.size = size};
    volume->chunks = sward_alloc(sward_volume_chunk_count(volume), sizeof *volume->chunks);
    if (volume->chunks)
        return true;
    *volume = (sward_volume){0};
    return SWARD_FAIL_MEMORY(error);
}

void sward_volume_destroy(sward_volume *volume) {
    for (size_t i = 0; i < sward_volume_chunk_count(volume); i++)
        sward_chunk_release(volume->chunks[i]);
    sward_free(volume->chunks);
    *volume = (sward_volume){0};
}

size_t sward_volume_chunk_count(const sward_volume *volume) {
    return (size_t)volume->size.x * (size_t)volume->size.y * (size_t)volume->size.z;
}

sward_cell sward_volume_chunk_at(const sward_volume *volume, size_t index) {
    const int32_t row = (int32_t)index / volume->size.x;
    return (sward_cell){(int32_t)index % volume->size.x, row % volume->size.y,
                        row / volume->size.y};
}

static sward_chunk *chunk_inside(const sward_volume *volume, sward_cell at) {
    return &volume->chunks[(at.z * volume->size.y + at.y) * volume->size.x + at.x];
}

const sward_chunk *sward_volume_chunk(const sward_volume *volume, sward_cell chunk) {
    static const sward_chunk air = {NULL, 0, 0};
    const bool is_inside = (uint32_t)chunk.x < (uint32_t)volume->size.x &&
                           (uint32_t)chunk.y < (uint32_t)volume->size.y &&
                           (uint32_t)chunk.z < (uint32_t)volume->size.z;
    return is_inside ? chunk_inside(volume, chunk) : &air;
}

bool sward_volume_store(sward_volume *volume, sward_cell chunk, const sward_voxels *voxels,
                        sward_error *error) {
    sward_chunk fresh;
    if (!sward_chunk_create(voxels, &fresh))
        return SWARD_FAIL_MEMORY(error);
    sward_chunk_release(*chunk_inside(volume, chunk));
    *chunk_inside(volume, chunk) = fresh;
    return true;
}

/* Unsigned arithmetic sends every negative coordinate to a chunk far outside. */
static const sward_chunk *locate(const sward_volume *volume, sward_cell voxel, sward_cell *within) {
    const uint32_t at[3] = {(uint32_t)voxel.x, (uint32_t)voxel.y, (uint32_t)voxel.z};
    *within = (sward_cell){(int32_t)(at[0] % SWARD_CHUNK), (int32_t)(at[1] % SWARD_CHUNK),
                           (int32_t)(at[2] % SWARD_CHUNK)};
    return sward_volume_chunk(volume, (sward_cell){(int32_t)(at[0] / SWARD_CHUNK),
                                                   (int32_t)(at[1] / SWARD_CHUNK),
                                                   (int32_t)(at[2] / SWARD_CHUNK)});
}

void sward_volume_read_row(const sward_volume *volume, sward_cell first, int32_t count,
                           uint8_t *density, uint8_t *material) {
    for (int32_t done = 0, run; done < count; done += run) {
        sward_cell in;
        const sward_chunk *chunk =
            locate(volume, (sward_cell){first.x + done, first.y, first.z}, &in);
        run = sward_clampi(count - done, 0, SWARD_CHUNK - in.x);
        if (chunk->voxels) {
            const size_t at = sward_voxel_index(in.x, in.y, in.z);
            memcpy(density + done, chunk->voxels->density + at, (size_t)run);
            memcpy(material + done, chunk->voxels->material + at, (size_t)run);
        } else {
            memset(density + done, chunk->density, (size_t)run);
            memset(material + done, chunk->material, (size_t)run);
        }
    }
}

static uint8_t density_in(const sward_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    return chunk->voxels ? chunk->voxels->density[sward_voxel_index(x, y, z)] : chunk->density;
}

/* False, with only the first corner read, where the chunk says that all are alike. */
static bool read_corners(const sward_volume *volume, sward_cell low, float corners[8]) {
    sward_cell in;
    const sward_chunk *chunk = locate(volume, low, &in);
    if (in.x < SWARD_CHUNK - 1 && in.y < SWARD_CHUNK - 1 && in.z < SWARD_CHUNK - 1) {
        corners[0] = chunk->density;
        if (!chunk->voxels)
            return false;
        const uint8_t *first = &chunk->voxels->density[sward_voxel_index(in.x, in.y, in.z)];
        for (size_t row = 0; row < 4; row++) {
            const uint8_t *pair = first + (row % 2 + row / 2 * SWARD_CHUNK) * SWARD_CHUNK;
            corners[2 * row] = pair[0];
            corners[2 * row + 1] = pair[1];
        }
        return true;
    }
    for (int32_t i = 0; i < 8; i++) {
        chunk = locate(volume,
                       (sward_cell){low.x + (i & 1), low.y + (i >> 1 & 1), low.z + (i >> 2)}, &in);
        corners[i] = density_in(chunk, in.x, in.y, in.z);
    }
    return true;
}

static int32_t round_down(float value) {
    const int32_t cut = (int32_t)value;
    return cut - (value < (float)cut);
}

float sward_volume_clearance(const sward_volume *volume, const float point[3]) {
    const sward_cell low = {round_down(point[0]), round_down(point[1]), round_down(point[2])};
    float c[8];
    if (!read_corners(volume, low, c))
        return (SWARD_SURFACE - c[0]) / SWARD_DENSITY_PER_VOXEL;
    for (int32_t i = 0; i < 4; i++)
        c[i] = sward_mix(c[i], c[i + 4], point[2] - (float)low.z);
    for (int32_t i = 0; i < 2; i++)
        c[i] = sward_mix(c[i], c[i + 2], point[1] - (float)low.y);
    return (SWARD_SURFACE - sward_mix(c[0], c[1], point[0] - (float)low.x)) /
           SWARD_DENSITY_PER_VOXEL;
}

/* One that is as near to 1 as floats come is left as it is. */
bool sward_direction_of(const float vector[3], float unit[3]) {
    const double length = sqrt((double)vector[0] * vector[0] + (double)vector[1] * vector[1] +
                               (double)vector[2] * vector[2]);
    if (!(length > 0) || isinf(length))
        return false;
    for (size_t i = 0; i < 3; i++)
        unit[i] = fabs(length - 1) < 1e-6 ? vector[i] : (float)(vector[i] / length);
    return true;
}
