#include "lib/voxel/decimate.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"

enum { LAST = SWARD_CHUNK - 1, KNOWN = SWARD_SOLID / 2, PASSES = 2 };

static const ptrdiff_t strides[3] = {1, SWARD_CHUNK, (ptrdiff_t)SWARD_CHUNK *SWARD_CHUNK};

/* The offset to a neighbour, or 0 if that is in another chunk. */
static inline ptrdiff_t step_from(const int32_t at[3], size_t axis, bool is_up) {
    return is_up ? (at[axis] < LAST) * strides[axis] : (at[axis] > 0) * -strides[axis];
}

/* That of the neighbour nearest the air, since the coarse surface shows deeper voxels. */
static uint8_t outer_material(const sward_voxels *fine, const int32_t at[3]) {
    const size_t index = sward_voxel_index(at[0], at[1], at[2]);
    const uint8_t *density = &fine->density[index];
    ptrdiff_t best = 0;
    for (size_t i = 0; i < 6; i++) {
        const ptrdiff_t step = step_from(at, i / 2, i % 2);
        best = density[step] >= SWARD_SOLID && density[step] < density[best] ? step : best;
    }
    return fine->material[(ptrdiff_t)index + best];
}

void sward_decimate(const sward_voxels *fine, const sward_voxels *plain, sward_block cells,
                    sward_voxels *coarse) {
    for (int32_t z = cells.low[2]; z < cells.end[2]; z++) {
        for (int32_t y = cells.low[1]; y < cells.end[1]; y++) {
            for (int32_t x = cells.low[0]; x < cells.end[0]; x++) {
                const int32_t at[3] = {2 * x & LAST, 2 * y & LAST, 2 * z & LAST};
                const size_t from = sward_voxel_index(at[0], at[1], at[2]);
                const size_t to = sward_voxel_index(x, y, z);
                const uint8_t density = fine->density[from];
                const uint8_t material = density >= SWARD_SOLID ? outer_material(fine, at) : 0;
                const bool is_far = density == 0 || density == UINT8_MAX;
                const bool is_reshaped = density != plain->density[from];
                if (is_reshaped)
                    coarse->density[to] = is_far ? density : (uint8_t)(KNOWN + density / 2);
                if (density >= SWARD_SOLID &&
                    (is_reshaped || material != outer_material(plain, at)))
                    coarse->material[to] = material;
            }
        }
    }
}

/* The upwind solution of |gradient| = 1, as in J. Sethian's fast marching. `nearest` is the least
 * distance along each axis. */
static float solve_eikonal(const float nearest[3]) {
    const float cell = SWARD_DENSITY_PER_VOXEL;
    const float low = fminf(nearest[0], fminf(nearest[1], nearest[2]));
    const float high = fmaxf(nearest[0], fmaxf(nearest[1], nearest[2]));
    const float sorted[3] = {low, nearest[0] + nearest[1] + nearest[2] - low - high, high};
    float distance = low + cell;
    float sum = low;
    float squares = low * low;
    for (int32_t used = 2; used <= 3 && distance > sorted[used - 1]; used++) {
        sum += sorted[used - 1];
        squares += sorted[used - 1] * sorted[used - 1];
        const float root = sum * sum - (float)used * (squares - cell * cell);
        distance = (sum + sqrtf(fmaxf(root, 0))) / (float)used;
    }
    return distance;
}

/* Where ground meets air with no slope between, both are half a cell from the surface. */
static uint8_t extend(const uint8_t *density, const int32_t at[3]) {
    const float sign = *density ? 1 : -1;
    float nearest[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const float before = sign * ((float)density[step_from(at, axis, false)] - SWARD_SURFACE);
        const float after = sign * ((float)density[step_from(at, axis, true)] - SWARD_SURFACE);
        nearest[axis] = fmaxf(fminf(before, after), -SWARD_DENSITY_PER_VOXEL / 2.0F);
    }
    const float distance = fmaxf(solve_eikonal(nearest), 1);
    return (uint8_t)sward_clampf(SWARD_SOLID + sign * distance, 0, UINT8_MAX);
}

static inline bool is_at_front(const uint8_t *density, const int32_t at[3]) {
    uint32_t differs = 0;
    for (size_t i = 0; i < 6; i++)
        differs |= *density ^ density[step_from(at, i / 2, i % 2)];
    return differs;
}

void sward_redistance(sward_voxels *voxels, sward_block cells) {
    for (int32_t pass = 0; pass < PASSES; pass++) {
        uint8_t before[SWARD_CHUNK_VOXELS];
        memcpy(before, voxels->density, sizeof before);
        for (int32_t z = cells.low[2]; z < cells.end[2]; z++) {
            for (int32_t y = cells.low[1]; y < cells.end[1]; y++) {
                for (int32_t x = cells.low[0]; x < cells.end[0]; x++) {
                    const int32_t at[3] = {x, y, z};
                    const size_t index = sward_voxel_index(x, y, z);
                    const uint8_t *density = &before[index];
                    if ((*density == 0 || *density == UINT8_MAX) && is_at_front(density, at))
                        voxels->density[index] = extend(density, at);
                }
            }
        }
    }
}
