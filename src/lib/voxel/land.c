/* The numbers here are drawings, in voxels at a scale of 1. They use only arithmetic that every
 * processor rounds alike, and noise of their own, which nothing else can change. */
#include "lib/voxel/land.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/world.h"

/* Noise */

/* In doubles, to stay fine far from the origin. */
typedef struct place {
    double x, z;
} place;

typedef struct slope {
    float value, east, south;
} slope;

static inline uint32_t scramble(uint32_t x, uint32_t z, uint32_t seed) {
    uint32_t value = x * 0x27d4eb2dU + z * 0x9e3779b1U + seed;
    value = (value ^ value >> 15) * 0x85ebca6bU;
    value = (value ^ value >> 13) * 0xc2b2ae35U;
    return value ^ value >> 16;
}

static inline int32_t round_down(double value) {
    const int32_t cut = (int32_t)value;
    return cut - (value < cut);
}

/* Gradient noise from about -1 to 1, with its derivatives. */
SWARD_INLINE slope noise(place at, uint32_t seed) {
    const int32_t cell[2] = {round_down(at.x), round_down(at.z)};
    const float x = (float)(at.x - cell[0]);
    const float z = (float)(at.z - cell[1]);
    const float fades[2] = {x * x * x * (x * (x * 6 - 15) + 10),
                            z * z * z * (z * (z * 6 - 15) + 10)};
    const float rates[2] = {30 * x * x * (x - 1) * (x - 1), 30 * z * z * (z - 1) * (z - 1)};
    float gx[4];
    float gz[4];
    float v[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t hash =
            scramble((uint32_t)cell[0] + (i & 1), (uint32_t)cell[1] + (i >> 1), seed);
        gx[i] = (float)(int32_t)(hash & UINT8_MAX) * (1.8F / 127.5F) - 1.8F;
        gz[i] = (float)(int32_t)(hash >> 8 & UINT8_MAX) * (1.8F / 127.5F) - 1.8F;
        v[i] = gx[i] * (x - (float)(int32_t)(i & 1)) + gz[i] * (z - (float)(int32_t)(i >> 1));
    }
    const float north = sward_mix(v[0], v[1], fades[0]);
    const float south = sward_mix(v[2], v[3], fades[0]);
    return (slope){
        sward_mix(north, south, fades[1]),
        sward_mix(sward_mix(gx[0], gx[1], fades[0]), sward_mix(gx[2], gx[3], fades[0]), fades[1]) +
            rates[0] * sward_mix(v[1] - v[0], v[3] - v[2], fades[1]),
        sward_mix(sward_mix(gz[0], gz[1], fades[0]), sward_mix(gz[2], gz[3], fades[0]), fades[1]) +
            rates[1] * (south - north)};
}

static inline place scaled(place at, double size) {
    return (place){at.x * (1 / size) + 0.37, at.z * (1 / size) + 0.61};
}

/* Twice as fine, and turned so that no two grids line up. */
static inline place next_octave(place at) {
    return (place){1.6 * at.x - 1.2 * at.z + 0.3, 1.2 * at.x + 1.6 * at.z + 0.7};
}

static float fractal(place at, double size, int32_t octaves, float gain, uint32_t seed) {
    float sum = 0;
    float strength = 1;
    at = scaled(at, size);
    for (int32_t i = 0; i < octaves; i++, at = next_octave(at), strength *= gain)
        sum += strength * noise(at, seed + (uint32_t)i).value;
    return sum;
}

/* From 0 to about 1, with sharp crests. Each octave is weaker where those before it are low or
 * steep, which leaves smooth valleys and scree, after F. K. Musgrave's ridged multifractal. */
static float ridges(place at, double size, int32_t octaves, float gain, uint32_t seed) {
    float sum = 0;
    float strength = 0.62F;
    float weight = 1;
    at = scaled(at, size);
    for (int32_t i = 0; i < octaves; i++, at = next_octave(at), strength *= gain) {
        const slope n = noise(at, seed + (uint32_t)i);
        const float crest = sward_clampf(1.04F - sqrtf(n.value * n.value + 0.0016F), 0, 1);
        sum += strength * weight * crest * crest;
        weight = sward_mix(weight, sward_clampf(1.5F * crest * crest * weight, 0.1F, 1), 0.7F) /
                 (1 + 0.02F * (n.east * n.east + n.south * n.south));
    }
    return sum;
}

/* Shapes */

static float islands(place at, float rough, uint32_t seed) {
    const float coast = fractal(at, 760, 5, 0.42F + 0.16F * rough, seed) - 0.1F;
    const float shelf = 30 * sward_ease(-0.42F, 0.1F, coast) - 27.5F;
    if (coast < -0.25F)
        return shelf;
    const float inland = sward_ease(0, 0.5F, coast);
    const float swell = fractal(at, 90, 4, 0.35F + 0.2F * rough, seed + 16);
    const float cliffs = sward_ease(-0.15F, 0.25F, fractal(at, 330, 1, 1, seed + 32));
    const float edge = coast + 0.05F * swell;
    const float mesas = 17 * sward_ease(0.07F, 0.1F, edge) + 14 * sward_ease(0.27F, 0.3F, edge);
    const float peak = sward_ease(0.25F, 1.15F, coast);
    return shelf + inland * (11 + 7 * swell) + cliffs * mesas +
           (peak > 0 ? 150 * peak * ridges(at, 300, 6, 0.4F + 0.16F * rough, seed + 48) : 0);
}

static float mountains(place at, float rough, uint32_t seed) {
    const float range = fractal(at, 2600, 2, 0.5F, seed);
    const float rise = sward_ease(-0.55F, 0.55F, range);
    const float crags = ridges(at, 1250, 8, 0.42F + 0.12F * rough, seed + 16);
    return -26 + 16 * rise + (60 + 300 * rise) * crags * (0.25F + 0.75F * crags) +
           3 * fractal(at, 70, 2, 0.5F, seed + 32);
}

static float canyons(place at, float rough, uint32_t seed) {
    const float river = fractal(at, 1100, 3, 0.4F, seed);
    const float gullies = fractal(at, 150, 4, 0.38F + 0.22F * rough, seed + 16);
    const float bank = sqrtf(river * river + 1e-4F);
    const float out = bank + 0.085F * gullies * sward_ease(0.02F, 0.2F, bank);
    const float walls = 24 * sward_ease(0.115F, 0.14F, out) + 34 * sward_ease(0.225F, 0.26F, out) +
                        28 * sward_ease(0.37F, 0.4F, out) + 26 * sward_ease(0.62F, 0.65F, out);
    return -8 + 10 * sward_ease(0.01F, 0.055F, bank) + 46 * sward_ease(0.02F, 0.5F, out) + walls +
           2 * gullies * sward_ease(0.05F, 0.3F, bank);
}

/* Materials. `level` is the height at a scale of 1. */

static sward_world_material island_material(float level, float up, float patch) {
    if (level + 22 * up + 14 * patch > 150)
        return SWARD_MATERIAL_SNOW;
    if (up < 0.62F)
        return level + 6 * patch < 52 ? SWARD_MATERIAL_SANDSTONE : SWARD_MATERIAL_ROCK;
    if (level < 1.9F + 0.8F * patch)
        return SWARD_MATERIAL_SAND;
    if (level + 16 * patch > 104)
        return SWARD_MATERIAL_ROCK;
    if (up < 0.8F)
        return level + 12 * patch > 60 ? SWARD_MATERIAL_HEATHER : SWARD_MATERIAL_MOSS;
    return patch > 0.35F    ? SWARD_MATERIAL_MEADOW
           : patch < -0.55F ? SWARD_MATERIAL_STRAW
                            : SWARD_MATERIAL_GRASS;
}

static sward_world_material mountain_material(float level, float up, float patch) {
    const float high = level + 22 * patch;
    if (high + 170 * up > 350)
        return SWARD_MATERIAL_SNOW;
    if (up < 0.68F || high > 180)
        return SWARD_MATERIAL_ROCK;
    if (level < 1.4F + patch)
        return patch > 0.1F ? SWARD_MATERIAL_GRAVEL : SWARD_MATERIAL_SAND;
    if (high > 150)
        return patch > 0.1F ? SWARD_MATERIAL_HEATHER : SWARD_MATERIAL_MOSS;
    if (up < 0.82F)
        return SWARD_MATERIAL_MOSS;
    return patch > 0.35F ? SWARD_MATERIAL_MEADOW : SWARD_MATERIAL_GRASS;
}

static sward_world_material canyon_material(float level, float up, float patch) {
    const float stratum = level + 3 * patch;
    if (up < 0.72F)
        return (stratum > 16 && stratum < 24) || (stratum > 62 && stratum < 74) ||
                       (stratum > 118 && stratum < 124)
                   ? SWARD_MATERIAL_CLAY
                   : SWARD_MATERIAL_SANDSTONE;
    if (level < 1.2F + 0.6F * patch)
        return SWARD_MATERIAL_SAND;
    if (level < 8 + 4 * patch)
        return patch > -0.25F ? SWARD_MATERIAL_GRASS : SWARD_MATERIAL_STRAW;
    if (up < 0.93F)
        return SWARD_MATERIAL_SANDSTONE;
    return patch > 0.75F    ? SWARD_MATERIAL_STRAW
           : patch > -0.75F ? SWARD_MATERIAL_SAND
                            : SWARD_MATERIAL_SANDSTONE;
}

static const struct {
    float (*height)(place at, float rough, uint32_t seed);
    sward_world_material (*material)(float level, float up, float patch);
    float lowest, highest;
    sward_world_material core;
} kinds[SWARD_LAND_KIND_COUNT] = {{islands, island_material, -30, 280, SWARD_MATERIAL_ROCK},
                                  {mountains, mountain_material, -32, 640, SWARD_MATERIAL_ROCK},
                                  {canyons, canyon_material, -9, 170, SWARD_MATERIAL_SANDSTONE}};

/* The source */

typedef struct land_source {
    sward_source base;
    sward_world_land land;
    uint32_t seed;
} land_source;

static float height_at(const sward_source *source, int32_t x, int32_t z) {
    const land_source *s = (const land_source *)source;
    const place at = {x / (double)s->land.width, z / (double)s->land.width};
    return sward_clampf(s->land.height * kinds[s->land.kind].height(at, s->land.roughness, s->seed),
                        source->lowest, source->highest);
}

/* From a grid of samples, and how far the land could stray between them: that is about twice as
 * far as it was ever seen to. */
static void bound(const sward_source *source, sward_block columns, float range[2]) {
    enum { STEPS = 8 };
    const sward_world_land *land = &((const land_source *)source)->land;
    const int64_t sides[2] = {columns.end[0] - 1 - columns.low[0],
                              columns.end[2] - 1 - columns.low[2]};
    const double spacing = sward_max((double)sides[0], (double)sides[1]) / STEPS;
    const double stray = land->height * (1 + 2.4 * spacing / land->width);
    if (stray > range[1] - range[0])
        return;
    double found[2] = {HUGE_VAL, -HUGE_VAL};
    for (int64_t k = 0; k <= STEPS; k++) {
        for (int64_t i = 0; i <= STEPS; i++) {
            const float height = height_at(source, columns.low[0] + (int32_t)(sides[0] * i / STEPS),
                                           columns.low[2] + (int32_t)(sides[1] * k / STEPS));
            found[0] = sward_min(found[0], height);
            found[1] = sward_max(found[1], height);
        }
    }
    range[0] = (float)sward_max(range[0], found[0] - stray);
    range[1] = (float)sward_min(range[1], found[1] + stray);
}

static float patchiness_at(const sward_source *source, float x, float z) {
    return fractal((place){x, z}, 46, 3, 0.5F, ((const land_source *)source)->seed + 64);
}

static uint8_t paint(const sward_source *source, const sward_voxel_sample *sample) {
    const sward_world_land *land = &((const land_source *)source)->land;
    const float up = sample->up + 0.06F * sample->patchiness;
    return sward_material_among(
        kinds[land->kind].material(sample->y / land->height, up, sample->patchiness),
        land->material_count);
}

static const sward_source_type land_type = {height_at, paint, bound, patchiness_at, NULL, NULL};

sward_source *sward_land_source(const sward_world_land *land) {
    land_source *s = sward_alloc(1, sizeof *s);
    if (!s)
        return NULL;
    s->base =
        (sward_source){.type = &land_type,
                       .lowest = kinds[land->kind].lowest * land->height,
                       .highest = kinds[land->kind].highest * land->height,
                       .has_plain_core = true,
                       .core = sward_material_among(kinds[land->kind].core, land->material_count)};
    s->land = *land;
    s->seed = scramble(land->seed, land->kind, 0);
    const float numbers[] = {land->height, land->width, land->roughness,
                             (float)land->material_count};
    s->base.key = sward_mix_key(land->kind + 1U, land->seed);
    for (size_t i = 0; i < SWARD_COUNT(numbers); i++)
        s->base.key = sward_mix_number(s->base.key, numbers[i]);
    return sward_source_add_cache(&s->base);
}

bool sward_land_is_sound(const sward_world_land *land) {
    return (uint32_t)land->kind < SWARD_LAND_KIND_COUNT &&
           sward_is_between(land->material_count, 1, SWARD_MAX_MATERIALS) &&
           sward_is_between(land->height, SWARD_LAND_LEAST_SCALE, SWARD_LAND_MOST_SCALE) &&
           sward_is_between(land->width, SWARD_LAND_LEAST_SCALE, SWARD_LAND_MOST_SCALE) &&
           sward_is_between(land->roughness, 0, 1);
}

const sward_world_land *sward_land_of(const sward_source *source) {
    return source && source->type == &land_type ? &((const land_source *)source)->land : NULL;
}

SWARD_PUBLIC sward_world_land sward_world_land_defaults(void) {
    return (sward_world_land){SWARD_LAND_ISLANDS, 1, 1, 1, 0.5F, SWARD_STOCK_MATERIALS};
}

SWARD_PUBLIC bool sward_world_from_land(const sward_world_land *land, sward_world **world,
                                        sward_error *error) {
    const sward_world_land wanted = land ? *land : sward_world_land_defaults();
    *world = NULL;
    if (!sward_land_is_sound(&wanted))
        return SWARD_FAIL(error, "a setting of the land is out of range");
    if (!sward_world_from_source(sward_land_source(&wanted), world, error))
        return false;
    (*world)->has_sea = true;
    return true;
}
