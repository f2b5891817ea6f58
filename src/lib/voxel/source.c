#include "lib/voxel/source.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

enum { SPAN = SWARD_COLUMNS_SPAN, LAST = SWARD_CHUNK - 1 };

/* Sea level is then inside a chunk at every level, so a shore needs only one layer of them. */
enum { ENDLESS_ORIGIN_Y = -48 };

/* Density says nothing of what is more cells from the surface than this. */
#define SKIN ((float)SWARD_SOLID / SWARD_DENSITY_PER_VOXEL)

/* A coarse level's lowest layer has this share of its depths, which keeps the underside at it. */
#define THIN_FLOOR 0.125F

sward_source *sward_source_add_cache(sward_source *source) {
    enum { CACHED_CHUNKS = 128 };
    if ((source->cache = sward_chunk_cache_create(CACHED_CHUNKS)))
        return source;
    sward_source_release(source);
    return NULL;
}

sward_source *sward_source_share(sward_source *source) {
    if (source)
        atomic_fetch_add(&source->other_shares, 1);
    return source;
}

void sward_source_release(sward_source *source) {
    if (!source || atomic_fetch_sub(&source->other_shares, 1) > 0)
        return;
    if (source->type->destroy)
        source->type->destroy(source);
    sward_chunk_cache_destroy(source->cache);
    sward_free(source);
}

/* A layer of air makes the walls. That for the underside is a whole chunk thick, so that deep
 * chunks stay uniform, and meshing the top again leaves the underside alone. */
sward_cell sward_source_origin(const sward_source *source) {
    return source->columns ? (sward_cell){-1, source->floor - SWARD_CHUNK, -1}
                           : (sward_cell){0, ENDLESS_ORIGIN_Y, 0};
}

sward_block sward_source_chunks(const sward_source *source) {
    const int32_t top = (int32_t)ceilf(source->highest + SKIN) - sward_source_origin(source).y;
    const sward_block voxels = {{0, 0, 0}, {source->columns + 1, top, source->rows + 1}};
    return source->columns ? sward_block_coarsen(voxels, SWARD_CHUNK_BITS) : (sward_block){0};
}

/* In the world. The lowest layer of a coarse level may be under the floor, so that thin ground
 * does not fall between two layers. */
static int32_t floor_at(const sward_source *source, int32_t level) {
    return level > SWARD_CHUNK_BITS ? source->floor - SWARD_CHUNK : source->floor;
}

sward_filling sward_source_classify(const sward_source *source, sward_block voxels,
                                    sward_block *surface) {
    const sward_cell origin = sward_source_origin(source);
    const sward_block whole = sward_block_move(voxels, origin);
    const bool is_coarse = voxels.end[0] - voxels.low[0] > SWARD_CHUNK << (SWARD_CHUNK_BITS + 1);
    const sward_block plot = {{0, floor_at(source, is_coarse ? SWARD_CHUNK_BITS + 1 : 0), 0},
                              {source->columns, INT32_MAX, source->rows}};
    sward_block within = source->columns ? sward_block_overlap(whole, plot) : whole;
    float range[2] = {source->lowest, source->highest};
    if (sward_block_is_empty(within) || (float)within.low[1] > range[1] + 1)
        return SWARD_ALL_AIR;
    if (source->type->bound && (float)within.end[1] > range[0] - 1)
        source->type->bound(source, within, range);
    const bool has_sides = memcmp(&within, &whole, sizeof whole) != 0;
    if ((float)within.low[1] > range[1] + 1)
        return SWARD_ALL_AIR;
    if (!has_sides && (float)within.end[1] < range[0] - 1)
        return SWARD_ALL_SOLID;
    within.low[1] = has_sides ? within.low[1] : (int32_t)floorf(range[0]) - 2;
    within.end[1] = (int32_t)ceilf(range[1]) + 2;
    *surface = sward_block_overlap(
        sward_block_move(within, (sward_cell){-origin.x, -origin.y, -origin.z}), voxels);
    return SWARD_BOTH;
}

/* In the world. */
static sward_cell corner_of(const sward_source *source, int32_t level, sward_cell chunk) {
    const sward_cell origin = sward_source_origin(source);
    const int32_t side = SWARD_CHUNK << level;
    return (sward_cell){origin.x + chunk.x * side, origin.y + chunk.y * side,
                        origin.z + chunk.z * side};
}

bool sward_source_misses(const sward_source *source, int32_t level, sward_cell chunk) {
    const sward_block near = sward_block_grow(
        sward_block_coarsen(sward_block_refine(sward_source_chunks(source), SWARD_CHUNK_BITS),
                            level),
        level ? (int32_t)SKIN : 0);
    if (source->columns)
        return !sward_block_meets(sward_block_of_chunk(chunk), near);
    return (float)corner_of(source, level, chunk).y > source->highest + SKIN * (float)(1 << level);
}

void sward_source_columns(const sward_source *source, int32_t level, sward_cell chunk,
                          sward_columns *columns) {
    const sward_cell corner = corner_of(source, level, chunk);
    const int32_t cell = 1 << level;
    float wider[SPAN + 2][SPAN + 2];
    for (int32_t k = 0; k < SPAN + 2; k++)
        for (int32_t i = 0; i < SPAN + 2; i++)
            wider[k][i] =
                source->type->height(source, corner.x + (i - 2) * cell, corner.z + (k - 2) * cell);
    columns->lowest = HUGE_VALF;
    columns->highest = -HUGE_VALF;
    for (int32_t k = 0; k < SPAN; k++) {
        for (int32_t i = 0; i < SPAN; i++) {
            const float east = (wider[k + 1][i + 2] - wider[k + 1][i]) / (float)(2 * cell);
            const float south = (wider[k + 2][i + 1] - wider[k][i + 1]) / (float)(2 * cell);
            const float height = columns->heights[k][i] = wider[k + 1][i + 1];
            const float up = columns->ups[k][i] = 1 / sqrtf(1 + east * east + south * south);
            const float skin = SKIN * (float)cell / up;
            columns->lowest = (float)sward_min(columns->lowest, height - skin);
            columns->highest = (float)sward_max(columns->highest, height + skin);
        }
    }
}

/* Arrays of SPAN are indexed by k, j and i, which are z, y and x counted from the margin. */
typedef struct scratch {
    const sward_source *source;
    const sward_columns *columns;
    sward_cell corner; /* of the chunk, in the world */
    int32_t level, cell;
    float patchiness[SPAN][SPAN], fine_ups[SPAN][SPAN]; /* not a number until a column is painted */
    float insets[SWARD_CHUNK][SWARD_CHUNK];             /* by z and x: cells inside the walls */
    float depths[SPAN][SPAN][SPAN];
    sward_voxels voxels;
} scratch;

static inline sward_voxel_sample spot_at(const scratch *w, int32_t i, int32_t j, int32_t k) {
    const float y = (float)(w->corner.y + (j - 1) * w->cell);
    const float height = w->columns->heights[k][i];
    return (sward_voxel_sample){.x = (float)(w->corner.x + (i - 1) * w->cell),
                                .y = y,
                                .z = (float)(w->corner.z + (k - 1) * w->cell),
                                .height = height,
                                .depth = (height - y) * w->columns->ups[k][i],
                                .up = w->columns->ups[k][i]};
}

/* Level 0 has sheer walls. Those of other levels lie between two samples, as a surface does. */
static float inset_at(const scratch *w, int32_t x, int32_t z) {
    const int32_t at[2] = {w->corner.x + x * w->cell, w->corner.z + z * w->cell};
    const double inset = sward_min(sward_min(at[0], w->source->columns - 1 - at[0]),
                                   sward_min(at[1], w->source->rows - 1 - at[1]));
    if (!w->source->columns || (!w->level && inset >= 0))
        return HUGE_VALF;
    return w->level ? (float)(inset + 0.5) / (float)w->cell : -SKIN;
}

static void measure_row(scratch *w, int32_t y, int32_t z) {
    const int32_t level = w->corner.y + y * w->cell;
    const int32_t above_floor = w->source->columns ? level - floor_at(w->source, w->level) : 1;
    const float *restrict heights = &w->columns->heights[z + 1][1];
    const float *restrict ups = &w->columns->ups[z + 1][1];
    const float scale = 1 / (float)w->cell;
    float depths[SWARD_CHUNK];
    for (int32_t x = 0; x < SWARD_CHUNK; x++)
        depths[x] = (heights[x] - (float)level) * ups[x] * scale;
    for (int32_t x = 0; above_floor < 0 && x < SWARD_CHUNK; x++)
        depths[x] = -SKIN;
    if (w->source->type->carve)
        memcpy(depths, &w->depths[z + 1][y + 1][1], sizeof depths);
    for (int32_t x = 0; x < SWARD_CHUNK; x++)
        depths[x] = depths[x] < w->insets[z][x] ? depths[x] : w->insets[z][x];
    for (int32_t x = 0; w->level && !above_floor && x < SWARD_CHUNK; x++)
        if (heights[x] > (float)(level + w->cell))
            depths[x] = THIN_FLOOR * fminf(depths[x], 1);
    memcpy(&w->depths[z + 1][y + 1][1], depths, sizeof depths);
}

/* Only carved ground needs depths in the margin. */
static void measure_carved(scratch *w) {
    for (int32_t k = 0; k < SPAN; k++) {
        for (int32_t i = 0; i < SPAN; i++) {
            const sward_voxel_sample foot = spot_at(w, i, 0, k);
            float column[SPAN];
            w->source->type->carve(w->source, &foot, column, SPAN);
            for (int32_t j = 0; j < SPAN; j++)
                w->depths[k][j][i] = column[j];
        }
    }
}

/* A coarse level is gentler than the ground that it stands for, and would show less rock. */
static float fine_up(const scratch *w, const sward_voxel_sample *at) {
    const sward_source *source = w->source;
    const int32_t step = w->level > 1 ? w->cell / 2 : 1;
    const int32_t x = (int32_t)at->x;
    const int32_t z = (int32_t)at->z;
    const float east =
        (source->type->height(source, x + step, z) - source->type->height(source, x - step, z)) /
        (float)(2 * step);
    const float south =
        (source->type->height(source, x, z + step) - source->type->height(source, x, z - step)) /
        (float)(2 * step);
    return 1 / sqrtf(1 + east * east + south * south);
}

static uint8_t paint(scratch *w, int32_t i, int32_t j, int32_t k) {
    const sward_source_type *type = w->source->type;
    sward_voxel_sample sample = spot_at(w, i, j, k);
    if (isnan(w->patchiness[k][i])) {
        w->patchiness[k][i] =
            type->patchiness ? type->patchiness(w->source, sample.x, sample.z) : 0;
        w->fine_ups[k][i] = w->level ? fine_up(w, &sample) : sample.up;
    }
    sample.patchiness = w->patchiness[k][i];
    sample.up = w->fine_ups[k][i];
    if (w->level) {
        const bool is_wall = w->insets[k - 1][i - 1] <= 1 && sample.depth > (float)w->cell;
        sample.depth = is_wall ? SKIN : sample.depth / (float)w->cell;
        sample.y = sample.depth < 1 && sample.up > 0.5F ? floorf(sample.height) : sample.y;
    }
    if (type->carve) {
        const float fall[3] = {w->depths[k][j][i - 1] - w->depths[k][j][i + 1],
                               w->depths[k][j - 1][i] - w->depths[k][j + 1][i],
                               w->depths[k - 1][j][i] - w->depths[k + 1][j][i]};
        sample.depth = w->depths[k][j][i];
        sample.up =
            fall[1] / sqrtf(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2] + 1e-9F);
    }
    return type->paint(w->source, &sample);
}

/* The first loop has no branches, so that it becomes SIMD; most rows need no more. */
static void fill_row(scratch *w, int32_t y, int32_t z) {
    const float *depths = &w->depths[z + 1][y + 1][1];
    const float paint_depth = w->source->has_plain_core ? SKIN : HUGE_VALF;
    const uint8_t core = w->source->core;
    uint8_t density[SWARD_CHUNK];
    uint8_t material[SWARD_CHUNK];
    uint8_t needs_paint[SWARD_CHUNK];
    uint8_t any_needs_paint = false;
    for (int32_t x = 0; x < SWARD_CHUNK; x++) {
        const int32_t level = (int32_t)(SWARD_SOLID + depths[x] * SWARD_DENSITY_PER_VOXEL);
        density[x] = (uint8_t)sward_clampi(level, 0, UINT8_MAX);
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

static void fill(scratch *w) {
    for (int32_t z = 0; z < SWARD_CHUNK; z++) {
        for (int32_t x = 0; x < SWARD_CHUNK; x++) {
            w->insets[z][x] = inset_at(w, x, z);
            w->patchiness[z + 1][x + 1] = NAN;
        }
    }
    if (w->source->type->carve)
        measure_carved(w);
    for (int32_t z = 0; z < SWARD_CHUNK; z++) {
        for (int32_t y = 0; y < SWARD_CHUNK; y++) {
            measure_row(w, y, z);
            fill_row(w, y, z);
        }
    }
}

static bool is_deep(const sward_source *source, const sward_columns *columns, int32_t level,
                    sward_cell low) {
    const int32_t cell = 1 << level;
    const int32_t margin = level ? (int32_t)SKIN * cell : 0;
    const int32_t reach = LAST * cell;
    return !source->type->carve && source->has_plain_core &&
           (float)(low.y + reach) < columns->lowest &&
           (!source->columns ||
            (low.x >= margin && low.z >= margin && low.y >= source->floor + margin &&
             low.x + reach + margin < source->columns && low.z + reach + margin < source->rows));
}

bool sward_source_chunk(const sward_source *source, const sward_columns *columns, int32_t level,
                        sward_cell chunk, sward_chunk *out) {
    const sward_cell low = corner_of(source, level, chunk);
    *out = (sward_chunk){0};
    if ((source->columns && low.y + (LAST << level) < floor_at(source, level)) ||
        ((float)low.y > columns->highest &&
         (!source->type->carve || low.y > source->carved_ceiling)))
        return true;
    if (is_deep(source, columns, level, low)) {
        *out = (sward_chunk){NULL, UINT8_MAX, source->core};
        return true;
    }
    scratch *w = sward_alloc_raw(1, sizeof *w);
    if (!w)
        return false;
    w->source = source;
    w->columns = columns;
    w->corner = low;
    w->level = level;
    w->cell = 1 << level;
    fill(w);
    const bool made = sward_chunk_create(&w->voxels, out);
    sward_free(w);
    return made;
}
