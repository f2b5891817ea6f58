#include "lib/voxel/relief.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/scalar.h"

enum {
    SPAN = SWARD_CHUNK + 2, /* with a margin for gradients */
    STACKS_AT_ONCE = 128,   /* between reports of progress */
};

/* Density says nothing of what is further from the surface than this. */
#define SKIN ((float)SWARD_SOLID / SWARD_DENSITY_PER_VOXEL)

/* Arrays of SPAN are indexed by k, j and i, which are z, y and x counted from the margin. */
typedef struct workspace {
    const sward_relief *relief;
    sward_cell corner; /* of the chunk, in the world */
    float heights[SPAN][SPAN], ups[SPAN][SPAN];
    float patchiness[SPAN][SPAN];            /* not a number until a column is painted */
    uint8_t masks[SWARD_CHUNK][SWARD_CHUNK]; /* by z and x: 255 on the map, and 0 off it */
    float lowest, highest;                   /* the skin lies between these */
    float depths[SPAN][SPAN][SPAN];
    sward_voxels voxels;
} workspace;

static float height_at(const sward_relief *relief, int32_t x, int32_t z) {
    return relief->heights[(size_t)sward_clampi(z, 0, relief->rows - 1) * (size_t)relief->columns +
                           (size_t)sward_clampi(x, 0, relief->columns - 1)];
}

static bool is_inside(const sward_relief *relief, int32_t x, int32_t z) {
    return x >= 0 && x < relief->columns && z >= 0 && z < relief->rows;
}

static void load_column(workspace *w, int32_t i, int32_t k) {
    const sward_relief *relief = w->relief;
    const int32_t x = w->corner.x + i - 1;
    const int32_t z = w->corner.z + k - 1;
    const float east = (height_at(relief, x + 1, z) - height_at(relief, x - 1, z)) / 2;
    const float south = (height_at(relief, x, z + 1) - height_at(relief, x, z - 1)) / 2;
    const float height = w->heights[k][i] = height_at(relief, x, z);
    const float up = w->ups[k][i] = 1 / sqrtf(1 + east * east + south * south);
    w->patchiness[k][i] = NAN;
    w->lowest = fminf(w->lowest, height - SKIN / up);
    w->highest = fmaxf(w->highest, height + SKIN / up);
}

static void load_columns(workspace *w) {
    w->lowest = HUGE_VALF;
    w->highest = -HUGE_VALF;
    for (int32_t k = 0; k < SPAN; k++)
        for (int32_t i = 0; i < SPAN; i++)
            load_column(w, i, k);
    for (int32_t z = 0; z < SWARD_CHUNK; z++)
        for (int32_t x = 0; x < SWARD_CHUNK; x++)
            w->masks[z][x] = is_inside(w->relief, w->corner.x + x, w->corner.z + z) ? UINT8_MAX : 0;
}

static inline sward_spot spot_at(const workspace *w, int32_t i, int32_t j, int32_t k) {
    const float y = (float)(w->corner.y + j - 1);
    return (sward_spot){.x = (float)(w->corner.x + i - 1),
                        .y = y,
                        .z = (float)(w->corner.z + k - 1),
                        .height = w->heights[k][i],
                        .depth = (w->heights[k][i] - y) * w->ups[k][i],
                        .up = w->ups[k][i]};
}

static void measure_plain(workspace *w) {
    for (int32_t k = 1; k <= SWARD_CHUNK; k++)
        for (int32_t j = 1; j <= SWARD_CHUNK; j++)
            for (int32_t i = 1; i <= SWARD_CHUNK; i++)
                w->depths[k][j][i] = spot_at(w, i, j, k).depth;
}

/* Only carved ground needs depths in the margin. */
static void measure_carved(workspace *w) {
    for (int32_t k = 0; k < SPAN; k++) {
        for (int32_t i = 0; i < SPAN; i++) {
            const sward_spot foot = spot_at(w, i, 0, k);
            float column[SPAN];
            w->relief->carve(w->relief->user, &foot, column, SPAN);
            for (int32_t j = 0; j < SPAN; j++)
                w->depths[k][j][i] = column[j];
        }
    }
}

static uint8_t paint(workspace *w, int32_t i, int32_t j, int32_t k) {
    const sward_relief *relief = w->relief;
    sward_spot spot = spot_at(w, i, j, k);
    float *patchiness = &w->patchiness[k][i];
    if (isnan(*patchiness))
        *patchiness = relief->patchiness ? relief->patchiness(relief->user, spot.x, spot.z) : 0;
    spot.patchiness = *patchiness;
    spot.depth = w->depths[k][j][i];
    if (relief->carve) {
        const float fall[3] = {w->depths[k][j][i - 1] - w->depths[k][j][i + 1],
                               w->depths[k][j - 1][i] - w->depths[k][j + 1][i],
                               w->depths[k - 1][j][i] - w->depths[k + 1][j][i]};
        spot.up =
            fall[1] / sqrtf(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2] + 1e-9F);
    }
    return relief->paint(relief->user, &spot);
}

/* The first loop has no branches, so that it becomes SIMD; most rows need no more. */
static void fill_row(workspace *w, int32_t y, int32_t z) {
    const float *depths = &w->depths[z + 1][y + 1][1];
    const float paint_depth = w->relief->has_plain_core ? SKIN : HUGE_VALF;
    const uint8_t core = w->relief->core;
    uint8_t density[SWARD_CHUNK];
    uint8_t material[SWARD_CHUNK];
    uint8_t needs_paint[SWARD_CHUNK];
    uint8_t any_needs_paint = false;
    for (int32_t x = 0; x < SWARD_CHUNK; x++) {
        const int32_t level = (int32_t)(SWARD_SOLID + depths[x] * SWARD_DENSITY_PER_VOXEL);
        density[x] = (uint8_t)sward_clampi(level, 0, UINT8_MAX) & w->masks[z][x];
        material[x] = density[x] >= SWARD_SOLID ? core : 0;
        needs_paint[x] = (density[x] >= SWARD_SOLID) & (depths[x] <= paint_depth);
        any_needs_paint |= needs_paint[x];
    }
    for (int32_t x = 0; any_needs_paint && x < SWARD_CHUNK; x++)
        if (needs_paint[x])
            material[x] = paint(w, x + 1, y + 1, z + 1);
    memcpy(&w->voxels.density[sward_voxel_index(0, y, z)], density, SWARD_CHUNK);
    memcpy(&w->voxels.material[sward_voxel_index(0, y, z)], material, SWARD_CHUNK);
}

static bool fill_chunk(workspace *w, sward_volume *volume, sward_cell chunk) {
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
    (relief->carve ? measure_carved : measure_plain)(w);
    for (int32_t z = 0; z < SWARD_CHUNK; z++)
        for (int32_t y = 0; y < SWARD_CHUNK; y++)
            fill_row(w, y, z);
    return sward_volume_store(volume, chunk, &w->voxels, NULL);
}

/* Some stacks of chunks, which are a job each. */
typedef struct stacks {
    const sward_relief *relief;
    sward_volume *volume;
    size_t first;
    bool is_built[STACKS_AT_ONCE];
} stacks;

static void fill_stack(void *work, size_t index) {
    stacks *s = work;
    const sward_cell size = s->volume->size;
    const sward_cell origin = s->volume->origin;
    const int32_t stack = (int32_t)(s->first + index);
    workspace *w = sward_alloc_raw(1, sizeof *w);
    s->is_built[index] = w != NULL;
    if (!w)
        return;
    sward_cell chunk = {stack % size.x, 1, stack / size.x};
    w->relief = s->relief;
    w->corner = (sward_cell){origin.x + chunk.x * SWARD_CHUNK, s->relief->floor,
                             origin.z + chunk.z * SWARD_CHUNK};
    load_columns(w);
    for (; s->is_built[index] && chunk.y < size.y; chunk.y++, w->corner.y += SWARD_CHUNK)
        s->is_built[index] = fill_chunk(w, s->volume, chunk);
    sward_free(w);
}

static int32_t chunks_for(int32_t voxels) {
    return (voxels + SWARD_CHUNK - 1) / SWARD_CHUNK;
}

bool sward_relief_build(const sward_relief *relief, sward_progress progress, sward_volume *volume,
                        sward_error *error) {
    /* A layer of air makes the walls. That for the underside is a whole chunk thick, so that deep
     * chunks stay uniform, and meshing the top again leaves the underside alone. */
    const sward_cell origin = {-1, relief->floor - SWARD_CHUNK, -1};
    const sward_cell size = {chunks_for(relief->columns + 1),
                             chunks_for(relief->ceiling + (int32_t)SKIN - origin.y),
                             chunks_for(relief->rows + 1)};
    if (!sward_volume_create(size, origin, volume, error))
        return false;
    const size_t total = (size_t)size.x * (size_t)size.z;
    bool built = true;
    for (stacks s = {.relief = relief, .volume = volume}; built && s.first < total;) {
        const size_t count = total - s.first < STACKS_AT_ONCE ? total - s.first : STACKS_AT_ONCE;
        sward_jobs_run(relief->jobs, fill_stack, &s, count);
        for (size_t i = 0; i < count; i++)
            built &= s.is_built[i];
        s.first += count;
        sward_progress_report(progress, s.first, total);
    }
    if (!built)
        sward_volume_destroy(volume);
    return built || SWARD_FAIL_MEMORY(error);
}
