/* Sculpting and painting, one dab at a time. */
#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/noise.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/voxel/sampler.h"

#define DEPTH_IN_RADII 0.25F
#define RAGGEDEST 0.6F /* the share of a weak dab of paint's radius that its edge wanders over */

#define BUMPS_IN_RADIUS 2.5F
#define STAMP_HEIGHT 2 /* radii, at full strength */
#define STAMP_RIM 0.2F /* the share of the radius over which it fades out */
#define RAMP_BANK 0.5F /* how far the sides of its bank and its cutting lean, a voxel of height */

enum { GRAIN_SEED = 11, BUMP_SEED = 12 };
enum { DENSITY_REACH = 4 }; /* voxels from the surface, beyond which the density is level */

/* Noise counts from the anchor, so anchors are far apart, and a stroke seldom has two. */
enum { ANCHOR_SPACING = 1024, LONGEST_RAMP = 65536 };

/* A brush, with its places counted from an anchor. */
typedef struct sward_dab {
    sward_world_tool tool;
    float centre[3], radius, strength, half_size[3];
    float start[3], normal[3]; /* the second is a unit vector */
    uint8_t material;
    const uint16_t *stamp;
    int32_t stamp_size[2];
    sward_cell anchor; /* a voxel at the corner of a chunk */
} sward_dab;

/* A copy of the voxels round the dab, with a rim of one that is only read. */
typedef struct patch {
    const sward_dab *dab;
    sward_block chunks;  /* that hold it, from the anchor's */
    sward_volume volume; /* of those */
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

static sward_cell anchor_chunk(const sward_dab *dab) {
    return (sward_cell){dab->anchor.x / SWARD_CHUNK, dab->anchor.y / SWARD_CHUNK,
                        dab->anchor.z / SWARD_CHUNK};
}

static bool read_patch(patch *p, const sward_world *world) {
    const sward_block b = p->inner;
    p->chunks = sward_block_coarsen(sward_block_grow(b, 1), SWARD_CHUNK_BITS);
    const sward_block whole = sward_block_refine(p->chunks, SWARD_CHUNK_BITS);
    if (!sward_sample_chunks(sward_world_cache(world), world, 0,
                             sward_block_move(p->chunks, anchor_chunk(p->dab)), NULL, NULL,
                             &p->volume))
        return false;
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
            const sward_cell first = {b.low[0] - 1 - whole.low[0], y - whole.low[1],
                                      z - whole.low[2]};
            sward_volume_read_row(&p->volume, first, p->strides[1], p->density + at,
                                  p->material + at);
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

/* The same all along the normal, so that nothing breaks loose. */
static float bump_at(const sward_dab *dab, const float at[3]) {
    float height = 0;
    float on[3];
    for (size_t i = 0; i < 3; i++)
        height += (at[i] - dab->start[i]) * dab->normal[i];
    for (size_t i = 0; i < 3; i++)
        on[i] = (at[i] - height * dab->normal[i]) * BUMPS_IN_RADIUS / dab->radius;
    return sward_clampf(sward_noise3(on[0], on[1], on[2], BUMP_SEED), -1, 1);
}

/* `amount` is at most a voxel. */
static float reshape(const sward_dab *dab, const float at[3], uint8_t density, const neighbours *n,
                     float amount) {
    if (dab->tool == SWARD_BRUSH_SMOOTH)
        return sward_mix(density, (float)(n->sum + density) / 7, amount);
    float rise = dab->tool == SWARD_BRUSH_RAISE ? amount : -amount;
    if (dab->tool == SWARD_BRUSH_ROUGHEN)
        rise *= bump_at(dab, at);
    if (dab->tool == SWARD_BRUSH_FLATTEN) {
        float depth = 0;
        for (size_t i = 0; i < 3; i++)
            depth += (dab->start[i] - at[i]) * dab->normal[i];
        const float wanted =
            sward_clampf(SWARD_SURFACE + SWARD_DENSITY_PER_VOXEL * depth, 0, UINT8_MAX);
        rise = sward_clampf((wanted - (float)density) / SWARD_DENSITY_PER_VOXEL, -amount, amount);
    }
    const float moved = unclamped(density, n) + SWARD_DENSITY_PER_VOXEL * rise;
    return rise > 0 ? fmaxf(moved, density) : fminf(moved, density);
}

/* `material` is for ground that is new. */
static void put_voxel(const patch *p, sward_cell voxel, float density, uint8_t material) {
    const size_t index = index_in(p, voxel.x, voxel.y, voxel.z);
    const uint8_t old = p->density[index];
    p->density[index] = (uint8_t)lrintf(sward_clampf(density, 0, UINT8_MAX));
    if (old < SWARD_SOLID && p->density[index] > old)
        p->material[index] = material;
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
    if (dab->tool == SWARD_BRUSH_PAINT) { /* deep ground is left, so that it can stay uniform */
        const float grain =
            0.5F + sward_noise3(at[0] / 2.3F, at[1] / 2.3F, at[2] / 2.3F, GRAIN_SEED);
        if (density >= SWARD_SOLID && n.least < UINT8_MAX &&
            sqrtf(out) < 1 - RAGGEDEST * (1 - dab->strength) * grain)
            p->material[index] = dab->material;
        return;
    }
    const float shaped = reshape(dab, at, density, &n, amount * (1 - out) * (1 - out));
    put_voxel(p, voxel, shaped, p->material[(ptrdiff_t)index + n.densest]);
}

static void work_patch(const patch *p) {
    const sward_dab *dab = p->dab;
    const float depth =
        dab->strength * dab->radius * DEPTH_IN_RADII * (dab->tool == SWARD_BRUSH_SMOOTH ? 3.0F : 1);
    const int32_t passes =
        dab->tool == SWARD_BRUSH_PAINT ? 1 : sward_clampi((int32_t)ceilf(depth), 1, 8);
    for (int32_t pass = 0; pass < passes; pass++) {
        memcpy(p->before, p->density, p->count);
        for (int32_t z = p->inner.low[2]; z < p->inner.end[2]; z++)
            for (int32_t y = p->inner.low[1]; y < p->inner.end[1]; y++)
                for (int32_t x = p->inner.low[0]; x < p->inner.end[0]; x++)
                    work_voxel(p, (sward_cell){x, y, z}, fminf(depth / (float)passes, 1));
    }
}

/* Digs or adds a box with rounded edges, which may be no more than a ball. */
static void shape_voxel(const patch *p, sward_cell voxel) {
    const sward_dab *dab = p->dab;
    const float at[3] = {(float)voxel.x, (float)voxel.y, (float)voxel.z};
    float square = 0;
    float nearest = -HUGE_VALF; /* face, from inside */
    for (size_t i = 0; i < 3; i++) {
        const float beyond = fabsf(at[i] - dab->centre[i]) - dab->half_size[i];
        square += beyond > 0 ? beyond * beyond : 0;
        nearest = beyond > nearest ? beyond : nearest;
    }
    const float rise =
        SWARD_DENSITY_PER_VOXEL * (dab->radius - (nearest > 0 ? sqrtf(square) : nearest));
    const float old = p->density[index_in(p, voxel.x, voxel.y, voxel.z)];
    put_voxel(p, voxel,
              dab->tool == SWARD_BRUSH_ADD ? fmaxf(SWARD_SURFACE + rise, old)
                                           : fminf(SWARD_SURFACE - rise, old),
              dab->material);
}

/* Stamps */

/* In voxels. */
static float stamp_height(const sward_dab *dab, float x, float z) {
    const float sizes[2] = {(float)dab->stamp_size[0], (float)dab->stamp_size[1]};
    const float longest = fmaxf(sizes[0], sizes[1]);
    const float apart[2] = {x - dab->centre[0], z - dab->centre[2]};
    float fade = 1;
    float shares[2];
    int32_t low[2];
    for (size_t i = 0; i < 2; i++) {
        const float across = apart[i] / dab->radius * longest / sizes[i];
        const float texel = (sward_clampf(across, -1, 1) + 1) / 2 * sizes[i] - 0.5F;
        fade *= sward_ease(0, STAMP_RIM, 1 - fabsf(across));
        low[i] = (int32_t)floorf(texel);
        shares[i] = texel - floorf(texel);
    }
    float sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        const size_t row = (size_t)sward_clampi(low[1] + i / 2, 0, dab->stamp_size[1] - 1);
        const size_t column = (size_t)sward_clampi(low[0] + i % 2, 0, dab->stamp_size[0] - 1);
        sum += (i % 2 ? shares[0] : 1 - shares[0]) * (i / 2 ? shares[1] : 1 - shares[1]) *
               (float)dab->stamp[row * (size_t)dab->stamp_size[0] + column];
    }
    return fade * sum / UINT16_MAX * STAMP_HEIGHT * dab->radius * dab->strength;
}

/* Lifts the first surface that is met from above. The density falls off across the new slope as it
 * did across the old, so that it does not come out in steps. */
static void stamp_column(const patch *p, int32_t x, int32_t z) {
    const sward_dab *dab = p->dab;
    const float at[2] = {(float)x, (float)z};
    const float rise = stamp_height(dab, at[0], at[1]);
    int32_t top = p->inner.end[1] - 1;
    while (top >= p->inner.low[1] && (p->density[index_in(p, x, top, z)] < SWARD_SOLID ||
                                      p->density[index_in(p, x, top + 1, z)] >= SWARD_SOLID))
        top--;
    if (rise <= 0 || top < p->inner.low[1])
        return;
    const size_t index = index_in(p, x, top, z);
    const float fall = (float)(p->density[index] - p->density[index_in(p, x, top + 1, z)]);
    const float height = (float)top + ((float)p->density[index] - SWARD_SURFACE) / fall + rise;
    const float slope =
        hypotf(stamp_height(dab, at[0] + 1, at[1]) - stamp_height(dab, at[0] - 1, at[1]),
               stamp_height(dab, at[0], at[1] + 1) - stamp_height(dab, at[0], at[1] - 1)) /
        2;
    const float rate = fall / hypotf(1, slope * fall / SWARD_DENSITY_PER_VOXEL);
    for (int32_t y = sward_clampi(top - DENSITY_REACH, p->inner.low[1], top); y < p->inner.end[1];
         y++) {
        const uint8_t old = p->density[index_in(p, x, y, z)];
        if (y > top || old >= SWARD_SOLID)
            put_voxel(p, (sward_cell){x, y, z},
                      fmaxf(SWARD_SURFACE + rate * (height - (float)y), old), p->material[index]);
    }
}

/* Ramps */

/* A bank below its deck and a cutting above, each as deep as the ramp is wide. */
static void ramp_voxel(const patch *p, sward_cell voxel) {
    const sward_dab *dab = p->dab;
    const float run[3] = {dab->centre[0] - dab->start[0], dab->centre[1] - dab->start[1],
                          dab->centre[2] - dab->start[2]};
    const float at[3] = {(float)voxel.x - dab->start[0], (float)voxel.y - dab->start[1],
                         (float)voxel.z - dab->start[2]};
    const float length = fmaxf(hypotf(run[0], run[2]), 1);
    const float along = (at[0] * run[0] + at[2] * run[2]) / length;
    const float aside = fabsf(at[0] * run[2] - at[2] * run[0]) / length;
    const float above = (at[1] - run[1] * along / length) * length / hypotf(length, run[1]);
    const float outside =
        fmaxf(fmaxf((aside - dab->radius - RAMP_BANK * fabsf(above)) / hypotf(1, RAMP_BANK),
                    fabsf(above) - 2 * dab->radius),
              fmaxf(-along, along - length));
    const float cutting = SWARD_SURFACE + SWARD_DENSITY_PER_VOXEL * fmaxf(outside, -above);
    const float bank = SWARD_SURFACE - SWARD_DENSITY_PER_VOXEL * fmaxf(outside, above);
    const uint8_t old = p->density[index_in(p, voxel.x, voxel.y, voxel.z)];
    put_voxel(p, voxel, fmaxf(fminf(old, cutting), bank), dab->material);
}

/* Lays the patch over a chunk's voxels, and returns whether this changes them. */
static bool overlay(const patch *p, sward_cell chunk, sward_voxels *voxels) {
    const sward_block own = sward_block_of_chunk(chunk);
    const sward_block shared = sward_block_overlap(own, p->inner);
    const int32_t x = shared.low[0];
    bool has_changed = false;
    for (int32_t z = shared.low[2]; x < shared.end[0] && z < shared.end[2]; z++) {
        for (int32_t y = shared.low[1]; y < shared.end[1]; y++) {
            const size_t count = (size_t)(shared.end[0] - x);
            const size_t from = index_in(p, x, y, z);
            const size_t to = sward_voxel_index(x - own.low[0], y - own.low[1], z - own.low[2]);
            has_changed |= memcmp(voxels->density + to, p->density + from, count) != 0 ||
                           memcmp(voxels->material + to, p->material + from, count) != 0;
            memcpy(voxels->density + to, p->density + from, count);
            memcpy(voxels->material + to, p->material + from, count);
        }
    }
    return has_changed;
}

static bool write_patch(const patch *p, sward_world *world) {
    sward_voxels *voxels = sward_alloc_raw(1, sizeof *voxels);
    const sward_block in_world = sward_block_move(p->chunks, anchor_chunk(p->dab));
    bool written = voxels != NULL;
    for (size_t i = 0; written && i < sward_block_count(p->chunks); i++) {
        sward_chunk_load(p->volume.chunks[i], voxels);
        written = !overlay(p, sward_block_at(p->chunks, i), voxels) ||
                  sward_world_store_voxels(world, sward_block_at(in_world, i), voxels);
    }
    sward_free(voxels);
    return written;
}

static bool is_exact(sward_world_tool tool) {
    return tool == SWARD_BRUSH_DIG || tool == SWARD_BRUSH_ADD;
}

static void work(const patch *p) {
    const sward_block b = p->inner;
    const sward_world_tool tool = p->dab->tool;
    if (tool != SWARD_BRUSH_STAMP && tool != SWARD_BRUSH_RAMP && !is_exact(tool)) {
        work_patch(p);
        return;
    }
    for (int32_t z = b.low[2]; z < b.end[2]; z++) {
        for (int32_t x = b.low[0]; tool == SWARD_BRUSH_STAMP && x < b.end[0]; x++)
            stamp_column(p, x, z);
        for (int32_t y = b.low[1]; tool != SWARD_BRUSH_STAMP && y < b.end[1]; y++)
            for (int32_t x = b.low[0]; x < b.end[0]; x++)
                (is_exact(tool) ? shape_voxel : ramp_voxel)(p, (sward_cell){x, y, z});
    }
}

/* The voxels that a saved world can hold, from the anchor. */
static sward_block room_in(const sward_world *world, sward_cell anchor) {
    const sward_block limit = sward_world_voxels(
        world, sward_block_grow(sward_block_of_cell((sward_cell){0}), SWARD_VOXEL_LIMIT));
    return sward_block_move(
        sward_block_join(limit, sward_block_refine(world->box, SWARD_CHUNK_BITS)),
        (sward_cell){-anchor.x, -anchor.y, -anchor.z});
}

static bool apply_within(sward_world *world, const sward_dab *dab, sward_block block) {
    patch p = {.dab = dab, .inner = sward_block_overlap(block, room_in(world, dab->anchor))};
    if (sward_block_is_empty(p.inner))
        return true;
    const bool is_read = read_patch(&p, world);
    if (is_read)
        work(&p);
    const bool written = is_read && write_patch(&p, world);
    sward_free(p.density);
    sward_volume_destroy(&p.volume);
    return written;
}

/* A length at a time, since the box round a slanting ramp is mostly far from it. */
static bool apply_ramp(sward_world *world, const sward_dab *dab) {
    const float *from = dab->start;
    const float *to = dab->centre;
    const float level = hypotf(to[0] - from[0], to[2] - from[2]);
    const float reach =
        (1 + 2 * RAMP_BANK) * dab->radius * hypotf(1, RAMP_BANK) + 2 * DENSITY_REACH;
    const int32_t pieces = (int32_t)ceilf(hypotf(level, to[1] - from[1]) / (4 * reach));
    bool applied = true;
    for (int32_t i = 0; applied && level >= 1 && i < pieces; i++) {
        sward_block block = {0};
        for (int32_t end = i; end <= i + 1; end++) {
            const float share = (float)end / (float)pieces;
            const float at[3] = {sward_mix(from[0], to[0], share), sward_mix(from[1], to[1], share),
                                 sward_mix(from[2], to[2], share)};
            block = sward_block_join(block, sward_block_round(at, reach));
        }
        const float tall = fminf(hypotf(level, to[1] - from[1]) / level, 4) - 1;
        block.low[1] -= (int32_t)(tall * reach);
        block.end[1] += (int32_t)(tall * reach);
        applied = apply_within(world, dab, block);
    }
    return applied;
}

static bool apply(sward_world *world, const sward_dab *dab) {
    if (dab->tool == SWARD_BRUSH_RAMP)
        return apply_ramp(world, dab);
    sward_block block =
        sward_block_round(dab->centre, dab->radius + (is_exact(dab->tool) ? DENSITY_REACH : 0));
    for (size_t i = 0; i < 3; i++) {
        block.low[i] -= (int32_t)ceilf(dab->half_size[i]);
        block.end[i] += (int32_t)ceilf(dab->half_size[i]);
    }
    if (dab->tool == SWARD_BRUSH_STAMP) {
        block.low[1] -= (int32_t)dab->radius + DENSITY_REACH;
        block.end[1] += (int32_t)((1 + STAMP_HEIGHT) * dab->radius) + DENSITY_REACH;
    }
    return apply_within(world, dab, block);
}

/* The caller's brush */

SWARD_PUBLIC sward_world_brush sward_world_brush_defaults(void) {
    return (sward_world_brush){.radius = 4, .strength = 1, .normal = {0, 1, 0}};
}

static bool has_plane(sward_world_tool tool) {
    return tool == SWARD_BRUSH_FLATTEN || tool == SWARD_BRUSH_ROUGHEN;
}

static bool check_size(const sward_world_brush *b, sward_error *error) {
    const double THINNEST = 1e-3;
    bool is_sound = sward_is_between(b->radius, 0, SWARD_VOXEL_BRUSH_LIMIT);
    bool has_box = is_exact(b->tool);
    for (size_t i = 0; is_exact(b->tool) && i < 3; i++) {
        is_sound &= sward_is_between(b->half_size[i], 0, SWARD_VOXEL_BRUSH_LIMIT);
        has_box &= b->half_size[i] > 0;
    }
    return (is_sound && (has_box || b->radius >= THINNEST)) ||
           SWARD_FAIL(error, "a brush has a radius, or half sides, of over 0 and at most %d",
                      SWARD_VOXEL_BRUSH_LIMIT);
}

/* A field that its tool does not use may be anything. */
static bool check_brush(const sward_world_brush *b, sward_error *error) {
    if (!b || (uint32_t)b->tool > SWARD_BRUSH_RAMP)
        return SWARD_FAIL(error, "there is no such brush");
    const bool is_ramp = b->tool == SWARD_BRUSH_RAMP;
    if (!check_size(b, error) || !sward_point_check(b->centre, "the brush's centre", error) ||
        ((is_ramp || has_plane(b->tool)) &&
         !sward_point_check(b->start, "the brush's start", error)))
        return false;
    if (!is_ramp && !is_exact(b->tool) && !sward_is_between(b->strength, 0, 1))
        return SWARD_FAIL(error, "the brush's strength is %g, and must be from 0 to 1",
                          (double)b->strength);
    if (has_plane(b->tool) && !sward_direction_of(b->normal, (float[3]){0}))
        return SWARD_FAIL(error, "the brush's normal has no direction");
    if (is_ramp && hypot(hypot(b->centre[0] - b->start[0], b->centre[1] - b->start[1]),
                         b->centre[2] - b->start[2]) > LONGEST_RAMP)
        return SWARD_FAIL(error, "a ramp is at most %d voxels long", LONGEST_RAMP);
    return b->tool != SWARD_BRUSH_STAMP ||
           (b->stamp && sward_is_between(b->stamp_size[0], 1, SWARD_IMAGE_MAX_SIDE) &&
            sward_is_between(b->stamp_size[1], 1, SWARD_IMAGE_MAX_SIDE)) ||
           SWARD_FAIL(error, "a stamp has 1 to %d heights a side", SWARD_IMAGE_MAX_SIDE);
}

static sward_dab dab_of(const sward_world *world, const sward_world_brush *b) {
    const int32_t origin[3] = {world->origin.x, world->origin.y, world->origin.z};
    int32_t anchor[3];
    sward_dab dab = {.tool = b->tool,
                     .radius = b->radius,
                     .strength = b->strength,
                     .material = b->material,
                     .stamp = b->stamp,
                     .stamp_size = {b->stamp_size[0], b->stamp_size[1]}};
    const bool has_start = has_plane(b->tool) || b->tool == SWARD_BRUSH_RAMP;
    for (size_t i = 0; i < 3; i++) {
        anchor[i] = (int32_t)round((b->centre[i] - origin[i]) / ANCHOR_SPACING) * ANCHOR_SPACING;
        dab.centre[i] = (float)(b->centre[i] - origin[i] - anchor[i]);
        dab.start[i] = has_start ? (float)(b->start[i] - origin[i] - anchor[i]) : 0;
        dab.half_size[i] = is_exact(b->tool) ? b->half_size[i] : 0;
    }
    sward_direction_of(b->normal, dab.normal);
    dab.anchor = (sward_cell){anchor[0], anchor[1], anchor[2]};
    return dab;
}

SWARD_PUBLIC bool sward_world_edit(sward_world *world, const sward_world_brush *brush,
                                   sward_error *error) {
    if (!check_brush(brush, error))
        return false;
    const sward_dab dab = dab_of(world, brush);
    sward_world edited = sward_world_share(world);
    const bool applied = apply(&edited, &dab);
    if (applied)
        SWARD_SWAP(*world, edited);
    sward_world_release(&edited);
    return applied || SWARD_FAIL_MEMORY(error);
}
