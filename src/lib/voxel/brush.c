#include "lib/voxel/brush.h"

#include <math.h>
#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/noise.h"
#include "lib/base/scalar.h"

#define DEPTH_IN_RADII 0.25F
#define RAGGEDEST 0.6F /* the share of a weak dab of paint's radius that its edge wanders over */

enum { GRAIN_SEED = 11 };

/* A copy of the voxels round the dab, with a rim of one that is only read. */
typedef struct patch {
    const sward_dab *dab;
    sward_block inner;
    int32_t strides[3];
    size_t count;
    uint8_t *density, *material;
    uint8_t *before; /* the density, at the start of a pass */
} patch;

static size_t index_in(const patch *p, int32_t x, int32_t y, int32_t z) {
    const int32_t *low = p->inner.low;
    const int32_t index =
        (x - low[0] + 1) + (y - low[1] + 1) * p->strides[1] + (z - low[2] + 1) * p->strides[2];
    return (size_t)index;
}

static bool read_patch(patch *p, const sward_volume *volume) {
    const sward_block b = p->inner;
    p->strides[0] = 1;
    p->strides[1] = b.end[0] - b.low[0] + 2;
    p->strides[2] = p->strides[1] * (b.end[1] - b.low[1] + 2);
    p->count = (size_t)p->strides[2] * (size_t)(b.end[2] - b.low[2] + 2);
    p->density = sward_alloc_raw(p->count, 3);
    if (!p->density)
        return false;
    p->material = p->density + p->count;
    p->before = p->material + p->count;
    for (int32_t z = b.low[2] - 1; z <= b.end[2]; z++) {
        for (int32_t y = b.low[1] - 1; y <= b.end[1]; y++) {
            const size_t at = index_in(p, b.low[0] - 1, y, z);
            sward_volume_read_row(volume, (sward_cell){b.low[0] - 1, y, z}, p->strides[1],
                                  p->density + at, p->material + at);
        }
    }
    return true;
}

typedef struct neighbours {
    int32_t least, most, sum;
    ptrdiff_t densest; /* as an offset */
} neighbours;

static neighbours neighbours_of(const patch *p, const uint8_t *voxel) {
    neighbours n = {UINT8_MAX, -1, 0, 0};
    for (size_t i = 0; i < 6; i++) {
        const ptrdiff_t offset = i % 2 ? p->strides[i / 2] : -p->strides[i / 2];
        n.least = voxel[offset] < n.least ? voxel[offset] : n.least;
        n.densest = voxel[offset] > n.most ? offset : n.densest;
        n.most = voxel[n.densest];
        n.sum += voxel[offset];
    }
    return n;
}

/* What the density would be if a byte had no limits, so that ground grows only from its surface. */
static float unclamped(uint8_t density, const neighbours *n) {
    if (density == 0)
        return (float)sward_clampi(n->most - SWARD_DENSITY_PER_VOXEL, INT8_MIN, 0);
    return (float)(density < UINT8_MAX
                       ? density
                       : sward_clampi(n->least + SWARD_DENSITY_PER_VOXEL, UINT8_MAX, INT16_MAX));
}

/* `amount` is at most a voxel. */
static float reshape(const sward_dab *dab, const float at[3], uint8_t density, const neighbours *n,
                     float amount) {
    if (dab->brush == SWARD_SMOOTH)
        return sward_mix(density, (float)(n->sum + density) / 7, amount);
    float rise = dab->brush == SWARD_RAISE ? amount : -amount;
    if (dab->brush == SWARD_FLATTEN) {
        float depth = 0;
        for (size_t i = 0; i < 3; i++)
            depth += (dab->level[i] - at[i]) * dab->normal[i];
        const float wanted =
            sward_clampf(SWARD_SURFACE + SWARD_DENSITY_PER_VOXEL * depth, 0, UINT8_MAX);
        rise = sward_clampf((wanted - (float)density) / SWARD_DENSITY_PER_VOXEL, -amount, amount);
    }
    const float moved = unclamped(density, n) + SWARD_DENSITY_PER_VOXEL * rise;
    return rise > 0 ? fmaxf(moved, density) : fminf(moved, density);
}

static void work_voxel(const patch *p, sward_cell voxel, float amount) {
    const sward_dab *dab = p->dab;
    const float at[3] = {(float)voxel.x, (float)voxel.y, (float)voxel.z};
    float out = 0; /* the square of the distance, in radii */
    for (size_t i = 0; i < 3; i++)
        out += (at[i] - dab->centre[i]) * (at[i] - dab->centre[i]) / (dab->radius * dab->radius);
    if (out >= 1)
        return;
    const size_t index = index_in(p, voxel.x, voxel.y, voxel.z);
    const uint8_t density = p->before[index];
    const neighbours n = neighbours_of(p, p->before + index);
    if (dab->brush == SWARD_PAINT) { /* deep ground is left, so that it can stay uniform */
        const float grain =
            0.5F + sward_noise3(at[0] / 2.3F, at[1] / 2.3F, at[2] / 2.3F, GRAIN_SEED);
        if (density >= SWARD_SOLID && n.least < UINT8_MAX &&
            sqrtf(out) < 1 - RAGGEDEST * (1 - dab->strength) * grain)
            p->material[index] = dab->material;
        return;
    }
    const float shaped = reshape(dab, at, density, &n, amount * (1 - out) * (1 - out));
    const bool is_at_rim = !voxel.x || !voxel.y || !voxel.z;
    p->density[index] = (uint8_t)lrintf(sward_clampf(shaped, 0, is_at_rim ? density : UINT8_MAX));
    if (density < SWARD_SOLID && p->density[index] > density)
        p->material[index] = p->material[(ptrdiff_t)index + n.densest];
}

static void work_patch(const patch *p) {
    const sward_dab *dab = p->dab;
    const float depth =
        dab->strength * dab->radius * DEPTH_IN_RADII * (dab->brush == SWARD_SMOOTH ? 3.0F : 1);
    const int32_t passes =
        dab->brush == SWARD_PAINT ? 1 : sward_clampi((int32_t)ceilf(depth), 1, 8);
    for (int32_t pass = 0; pass < passes; pass++) {
        memcpy(p->before, p->density, p->count);
        for (int32_t z = p->inner.low[2]; z < p->inner.end[2]; z++)
            for (int32_t y = p->inner.low[1]; y < p->inner.end[1]; y++)
                for (int32_t x = p->inner.low[0]; x < p->inner.end[0]; x++)
                    work_voxel(p, (sward_cell){x, y, z}, fminf(depth / (float)passes, 1));
    }
}

/* Lays the patch over a chunk's voxels, and returns those that this changes. */
static sward_block overlay(const patch *p, sward_cell chunk, sward_voxels *voxels) {
    const sward_block shared = sward_block_overlap(sward_block_of_chunk(chunk), p->inner);
    sward_block changed = {0};
    for (int32_t z = shared.low[2]; z < shared.end[2]; z++) {
        for (int32_t y = shared.low[1]; y < shared.end[1]; y++) {
            for (int32_t x = shared.low[0]; x < shared.end[0]; x++) {
                const size_t from = index_in(p, x, y, z);
                const size_t to =
                    sward_voxel_index(x % SWARD_CHUNK, y % SWARD_CHUNK, z % SWARD_CHUNK);
                if (voxels->density[to] != p->density[from] ||
                    voxels->material[to] != p->material[from])
                    changed =
                        sward_block_join(changed, (sward_block){{x, y, z}, {x + 1, y + 1, z + 1}});
                voxels->density[to] = p->density[from];
                voxels->material[to] = p->material[from];
            }
        }
    }
    return changed;
}

static bool write_patch(const patch *p, sward_volume *volume, sward_journal *journal,
                        sward_block *changed) {
    sward_voxels *voxels = sward_alloc_raw(1, sizeof *voxels);
    sward_block chunks;
    for (size_t i = 0; i < 3; i++) {
        chunks.low[i] = p->inner.low[i] / SWARD_CHUNK;
        chunks.end[i] = (p->inner.end[i] - 1) / SWARD_CHUNK + 1;
    }
    bool written = voxels != NULL;
    for (size_t i = 0; written && i < sward_block_count(chunks); i++) {
        const sward_cell chunk = sward_block_at(chunks, i);
        sward_volume_load(volume, chunk, voxels);
        const sward_block own = overlay(p, chunk, voxels);
        written =
            sward_block_is_empty(own) || sward_journal_store(journal, volume, chunk, voxels, own);
        *changed = sward_block_join(*changed, own);
    }
    sward_free(voxels);
    return written;
}

bool sward_dab_apply(sward_volume *volume, const sward_dab *dab, sward_journal *journal,
                     sward_block *changed, sward_error *error) {
    const int32_t tallest = volume->size.y > SWARD_TALLEST ? volume->size.y : SWARD_TALLEST;
    const sward_block room = {
        {0, 0, 0},
        {volume->size.x * SWARD_CHUNK, tallest * SWARD_CHUNK, volume->size.z * SWARD_CHUNK}};
    patch p = {.dab = dab,
               .inner = sward_block_overlap(sward_block_round(dab->centre, dab->radius), room)};
    if (sward_block_is_empty(p.inner))
        return true;
    if (!read_patch(&p, volume))
        return SWARD_FAIL_MEMORY(error);
    work_patch(&p);
    const bool written = write_patch(&p, volume, journal, changed);
    sward_free(p.density);
    return written || SWARD_FAIL_MEMORY(error);
}
