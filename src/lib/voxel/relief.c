#include "lib/voxel/relief.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/scalar.h"

enum { SPAN = SWARD_CHUNK + 2 }; /* with a margin for gradients */

/* Density says nothing of what is further from the surface than this. */
#define SKIN ((float)SWARD_SOLID / SWARD_DENSITY_PER_VOXEL)

typedef struct column {
    float height, up;
} column;

typedef struct workspace {
    const sward_relief *relief;
    sward_cell corner;          /* of the chunk, in the world */
    column columns[SPAN][SPAN]; /* by z and x */
    float lowest, highest;      /* the skin lies between these */
    float depths[SPAN][SPAN][SPAN];
    sward_voxels voxels;
} workspace;

static float height_at(const sward_relief *relief, int32_t x, int32_t z) {
    return relief->heights[(size_t)sward_clampi(z, 0, relief->rows - 1) * (size_t)relief->columns +
                           (size_t)sward_clampi(x, 0, relief->columns - 1)];
}

static void load_columns(workspace *w) {
    w->lowest = HUGE_VALF;
    w->highest = -HUGE_VALF;
    for (int32_t k = 0; k < SPAN; k++) {
        for (int32_t i = 0; i < SPAN; i++) {
            const int32_t x = w->corner.x + i - 1;
            const int32_t z = w->corner.z + k - 1;
            const float east =
                (height_at(w->relief, x + 1, z) - height_at(w->relief, x - 1, z)) / 2;
            const float south =
                (height_at(w->relief, x, z + 1) - height_at(w->relief, x, z - 1)) / 2;
            const column c = {height_at(w->relief, x, z),
                              1 / sqrtf(1 + east * east + south * south)};
            w->columns[k][i] = c;
            w->lowest = fminf(w->lowest, c.height - SKIN / c.up);
            w->highest = fmaxf(w->highest, c.height + SKIN / c.up);
        }
    }
}

/* i, j and k count from the margin. */
static sward_spot spot_at(const workspace *w, int32_t i, int32_t j, int32_t k) {
    const column c = w->columns[k][i];
    const float y = (float)(w->corner.y + j - 1);
    return (sward_spot){(float)(w->corner.x + i - 1), y,   (float)(w->corner.z + k - 1), c.height,
                        (c.height - y) * c.up,        c.up};
}

static void measure_depths(workspace *w) {
    const sward_relief *relief = w->relief;
    for (int32_t k = 0; k < SPAN; k++) {
        for (int32_t j = 0; j < SPAN; j++) {
            for (int32_t i = 0; i < SPAN; i++) {
                const sward_spot spot = spot_at(w, i, j, k);
                w->depths[k][j][i] =
                    relief->carve ? relief->carve(relief->user, &spot) : spot.depth;
            }
        }
    }
}

static uint8_t paint(const workspace *w, int32_t i, int32_t j, int32_t k) {
    const sward_relief *relief = w->relief;
    sward_spot spot = spot_at(w, i, j, k);
    spot.depth = w->depths[k][j][i];
    if (spot.depth > SKIN && relief->has_plain_core)
        return relief->core;
    if (relief->carve) {
        const float fall[3] = {w->depths[k][j][i - 1] - w->depths[k][j][i + 1],
                               w->depths[k][j - 1][i] - w->depths[k][j + 1][i],
                               w->depths[k - 1][j][i] - w->depths[k + 1][j][i]};
        spot.up =
            fall[1] / sqrtf(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2] + 1e-9F);
    }
    return relief->paint(relief->user, &spot);
}

static bool is_inside(const sward_relief *relief, int32_t x, int32_t z) {
    return x >= 0 && x < relief->columns && z >= 0 && z < relief->rows;
}

static void fill_voxels(workspace *w) {
    for (int32_t z = 0; z < SWARD_CHUNK; z++) {
        for (int32_t y = 0; y < SWARD_CHUNK; y++) {
            for (int32_t x = 0; x < SWARD_CHUNK; x++) {
                const float level =
                    SWARD_SOLID + w->depths[z + 1][y + 1][x + 1] * SWARD_DENSITY_PER_VOXEL;
                const uint8_t density = is_inside(w->relief, w->corner.x + x, w->corner.z + z)
                                            ? (uint8_t)sward_clampf(level, 0, UINT8_MAX)
                                            : 0;
                const size_t at = sward_voxel_index(x, y, z);
                w->voxels.density[at] = density;
                w->voxels.material[at] = density >= SWARD_SOLID ? paint(w, x + 1, y + 1, z + 1) : 0;
            }
        }
    }
}

static bool fill_chunk(workspace *w, sward_volume *volume, sward_cell chunk, sward_error *error) {
    const sward_relief *relief = w->relief;
    const sward_cell low = w->corner;
    const int32_t last = SWARD_CHUNK - 1;
    if ((float)low.y > w->highest && (!relief->carve || low.y > relief->carved_ceiling))
        return true;
    if (!relief->carve && relief->has_plain_core && (float)(low.y + last) < w->lowest &&
        is_inside(relief, low.x, low.z) && is_inside(relief, low.x + last, low.z + last)) {
        sward_volume_store_uniform(volume, chunk, UINT8_MAX, relief->core);
        return true;
    }
    measure_depths(w);
    fill_voxels(w);
    return sward_volume_store(volume, chunk, &w->voxels, error);
}

static int32_t chunks_for(int32_t voxels) {
    return (voxels + SWARD_CHUNK - 1) / SWARD_CHUNK;
}

bool sward_relief_build(const sward_relief *relief, sward_progress progress, sward_volume *volume,
                        sward_error *error) {
    /* A layer of air makes the walls. The underside is left open, which halves the triangles. */
    const sward_cell origin = {-1, relief->floor, -1};
    const sward_cell size = {chunks_for(relief->columns + 1),
                             chunks_for(relief->ceiling + (int32_t)SKIN - origin.y),
                             chunks_for(relief->rows + 1)};
    if (!sward_volume_create(size, origin, volume, error))
        return false;
    workspace *w = sward_alloc(1, sizeof *w);
    bool built = w || SWARD_FAIL_MEMORY(error);
    const int32_t stacks = size.x * size.z;
    for (int32_t stack = 0; built && stack < stacks; stack++) {
        sward_cell chunk = {stack % size.x, 0, stack / size.x};
        w->relief = relief;
        w->corner = (sward_cell){origin.x + chunk.x * SWARD_CHUNK, origin.y,
                                 origin.z + chunk.z * SWARD_CHUNK};
        load_columns(w);
        for (; built && chunk.y < size.y; chunk.y++, w->corner.y += SWARD_CHUNK)
            built = fill_chunk(w, volume, chunk, error);
        sward_progress_report(progress, (size_t)stack + 1, (size_t)stacks);
    }
    sward_free(w);
    if (!built)
        sward_volume_destroy(volume);
    return built;
}
