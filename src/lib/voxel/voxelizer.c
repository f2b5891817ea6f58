#include "lib/voxel/voxelizer.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/scalar.h"

enum {
    SPAN = SWARD_CHUNK + 2, /* with a margin for gradients */
    STACKS_AT_ONCE = 128,
};

/* Density says nothing of what is further from the surface than this. */
#define SKIN ((float)SWARD_SOLID / SWARD_DENSITY_PER_VOXEL)

/* Arrays of SPAN are indexed by k, j and i, which are z, y and x counted from the margin. */
typedef struct scratch {
    const sward_voxelizer *voxelizer;
    sward_cell corner; /* of the chunk, in the world */
    float heights[SPAN][SPAN], ups[SPAN][SPAN];
    float patchiness[SPAN][SPAN];            /* not a number until a column is painted */
    uint8_t masks[SWARD_CHUNK][SWARD_CHUNK]; /* by z and x: 255 on the map, and 0 off it */
    float lowest, highest;                   /* the surface lies between these */
    float depths[SPAN][SPAN][SPAN];
    sward_voxels voxels;
} scratch;

static float height_at(const sward_voxelizer *voxelizer, int32_t x, int32_t z) {
    return voxelizer
        ->heights[(size_t)sward_clampi(z, 0, voxelizer->rows - 1) * (size_t)voxelizer->columns +
                  (size_t)sward_clampi(x, 0, voxelizer->columns - 1)];
}

static bool is_inside(const sward_voxelizer *voxelizer, int32_t x, int32_t z) {
    return x >= 0 && x < voxelizer->columns && z >= 0 && z < voxelizer->rows;
}

static void load_column(scratch *w, int32_t i, int32_t k) {
    const sward_voxelizer *voxelizer = w->voxelizer;
    const int32_t x = w->corner.x + i - 1;
    const int32_t z = w->corner.z + k - 1;
    const float east = (height_at(voxelizer, x + 1, z) - height_at(voxelizer, x - 1, z)) / 2;
    const float south = (height_at(voxelizer, x, z + 1) - height_at(voxelizer, x, z - 1)) / 2;
    const float height = w->heights[k][i] = height_at(voxelizer, x, z);
    const float up = w->ups[k][i] = 1 / sqrtf(1 + east * east + south * south);
    w->patchiness[k][i] = NAN;
    w->lowest = fminf(w->lowest, height - SKIN / up);
    w->highest = fmaxf(w->highest, height + SKIN / up);
}

static void load_columns(scratch *w) {
    w->lowest = HUGE_VALF;
    w->highest = -HUGE_VALF;
    for (int32_t k = 0; k < SPAN; k++)
        for (int32_t i = 0; i < SPAN; i++)
            load_column(w, i, k);
    for (int32_t z = 0; z < SWARD_CHUNK; z++)
        for (int32_t x = 0; x < SWARD_CHUNK; x++)
            w->masks[z][x] =
                is_inside(w->voxelizer, w->corner.x + x, w->corner.z + z) ? UINT8_MAX : 0;
}

static inline sward_voxel_sample spot_at(const scratch *w, int32_t i, int32_t j, int32_t k) {
    const float y = (float)(w->corner.y + j - 1);
    return (sward_voxel_sample){.x = (float)(w->corner.x + i - 1),
                                .y = y,
                                .z = (float)(w->corner.z + k - 1),
                                .height = w->heights[k][i],
                                .depth = (w->heights[k][i] - y) * w->ups[k][i],
                                .up = w->ups[k][i]};
}

static void measure_plain(scratch *w) {
    for (int32_t k = 1; k <= SWARD_CHUNK; k++)
        for (int32_t j = 1; j <= SWARD_CHUNK; j++)
            for (int32_t i = 1; i <= SWARD_CHUNK; i++)
                w->depths[k][j][i] = spot_at(w, i, j, k).depth;
}

/* Only carved ground needs depths in the margin. */
static void measure_carved(scratch *w) {
    for (int32_t k = 0; k < SPAN; k++) {
        for (int32_t i = 0; i < SPAN; i++) {
            const sward_voxel_sample foot = spot_at(w, i, 0, k);
            float column[SPAN];
            w->voxelizer->carve(w->voxelizer->user, &foot, column, SPAN);
            for (int32_t j = 0; j < SPAN; j++)
                w->depths[k][j][i] = column[j];
        }
    }
}

static uint8_t paint(scratch *w, int32_t i, int32_t j, int32_t k) {
    const sward_voxelizer *voxelizer = w->voxelizer;
    sward_voxel_sample sample = spot_at(w, i, j, k);
    float *patchiness = &w->patchiness[k][i];
    if (isnan(*patchiness))
        *patchiness =
            voxelizer->patchiness ? voxelizer->patchiness(voxelizer->user, sample.x, sample.z) : 0;
    sample.patchiness = *patchiness;
    sample.depth = w->depths[k][j][i];
    if (voxelizer->carve) {
        const float fall[3] = {w->depths[k][j][i - 1] - w->depths[k][j][i + 1],
                               w->depths[k][j - 1][i] - w->depths[k][j + 1][i],
                               w->depths[k - 1][j][i] - w->depths[k + 1][j][i]};
        sample.up =
            fall[1] / sqrtf(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2] + 1e-9F);
    }
    return voxelizer->paint(voxelizer->user, &sample);
}

/* The first loop has no branches, so that it becomes SIMD; most rows need no more. */
static void fill_row(scratch *w, int32_t y, int32_t z) {
    const float *depths = &w->depths[z + 1][y + 1][1];
    const float paint_depth = w->voxelizer->has_plain_core ? SKIN : HUGE_VALF;
    const uint8_t core = w->voxelizer->core;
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

static bool fill_chunk(scratch *w, sward_volume *volume, sward_cell chunk) {
    const sward_voxelizer *voxelizer = w->voxelizer;
    const sward_cell low = w->corner;
    const int32_t last = SWARD_CHUNK - 1;
    if ((float)low.y > w->highest && (!voxelizer->carve || low.y > voxelizer->carved_ceiling))
        return true;
    if (!voxelizer->carve && voxelizer->has_plain_core && (float)(low.y + last) < w->lowest &&
        is_inside(voxelizer, low.x, low.z) && is_inside(voxelizer, low.x + last, low.z + last)) {
        sward_volume_store_uniform(volume, chunk, UINT8_MAX, voxelizer->core);
        return true;
    }
    (voxelizer->carve ? measure_carved : measure_plain)(w);
    for (int32_t z = 0; z < SWARD_CHUNK; z++)
        for (int32_t y = 0; y < SWARD_CHUNK; y++)
            fill_row(w, y, z);
    return sward_volume_store(volume, chunk, &w->voxels, NULL);
}

/* Some stacks of chunks, which are a task each. */
typedef struct stacks {
    const sward_voxelizer *voxelizer;
    sward_volume *volume;
    size_t first;
    bool is_built[STACKS_AT_ONCE];
} stacks;

static void fill_stack(void *work, size_t index) {
    stacks *s = work;
    const sward_cell size = s->volume->size;
    const sward_cell origin = s->volume->origin;
    const int32_t stack = (int32_t)(s->first + index);
    scratch *w = sward_alloc_raw(1, sizeof *w);
    s->is_built[index] = w != NULL;
    if (!w)
        return;
    sward_cell chunk = {stack % size.x, 1, stack / size.x};
    w->voxelizer = s->voxelizer;
    w->corner = (sward_cell){origin.x + chunk.x * SWARD_CHUNK, s->voxelizer->floor,
                             origin.z + chunk.z * SWARD_CHUNK};
    load_columns(w);
    for (; s->is_built[index] && chunk.y < size.y; chunk.y++, w->corner.y += SWARD_CHUNK)
        s->is_built[index] = fill_chunk(w, s->volume, chunk);
    sward_free(w);
}

static int32_t chunks_for(int32_t voxels) {
    return (voxels + SWARD_CHUNK - 1) / SWARD_CHUNK;
}

bool sward_voxelizer_begin(sward_voxelizer *v, sward_error *error) {
    /* A layer of air makes the walls. That for the underside is a whole chunk thick, so that deep
     * chunks stay uniform, and meshing the top again leaves the underside alone. */
    const sward_cell origin = {-1, v->floor - SWARD_CHUNK, -1};
    const sward_cell size = {chunks_for(v->columns + 1),
                             chunks_for(v->ceiling + (int32_t)SKIN - origin.y),
                             chunks_for(v->rows + 1)};
    v->total = (size_t)size.x * (size_t)size.z;
    return sward_volume_create(size, origin, &v->volume, error);
}

bool sward_voxelizer_step(sward_voxelizer *v, size_t count, sward_error *error) {
    stacks s = {.voxelizer = v, .volume = &v->volume, .first = v->done};
    count = count < STACKS_AT_ONCE ? count : STACKS_AT_ONCE;
    count = count < v->total - v->done ? count : v->total - v->done;
    sward_tasks_run(v->tasks, fill_stack, &s, count);
    v->done += count;
    for (size_t i = 0; i < count; i++)
        if (!s.is_built[i])
            return SWARD_FAIL_MEMORY(error);
    return true;
}

void sward_voxelizer_destroy(sward_voxelizer *v) {
    sward_volume_destroy(&v->volume);
    sward_free(v->user);
    *v = (sward_voxelizer){0};
}
