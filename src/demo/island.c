/* The numbers here are a drawing, in voxels: x runs east, z south, and the bay faces south. */
#include "demo/island.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/voxel/materials.h"

enum { SEA_BED = -14, FLOOR = -10, CEILING = 80, ARCH_TOP = 40 };

/* Further from the surface than this, density and slope would show nothing of a crag. */
#define CRAG_REACH 7.5F
#define UNCRAGGED_REACH 5.0F
#define OUT_OF_REACH 13.0F /* of the arch or the cave */

enum { SIZE = 287, OCTAVES = 3 };

/* Maps of the island, by z and x. */
typedef struct island_maps {
    sward_source base;
    island_options options;
    float heights[SIZE][SIZE], patchiness[SIZE][SIZE], growth[SIZE][SIZE];
} island_maps;

/* All within `radius` of a line on the map. */
typedef struct patch {
    float from[2], to[2], radius;
} patch;

/* Land raised on cliffs. */
static const struct {
    patch area;
    float rise;
} mesas[] = {
    {{{66, 112}, {62, 178}, 27}, 15},   {{{72, 100}, {60, 142}, 19}, 14},
    {{{190, 104}, {204, 168}, 33}, 24}, {{{200, 100}, {208, 132}, 20}, 10},
    {{{244, 226}, {246, 229}, 9}, 33},  {{{58, 228}, {58, 228}, 6}, 24},
    {{{76, 243}, {76, 243}, 4}, 17},
};

static const patch bay = {{136, 262}, {134, 214}, 20};
static const patch stream = {{134, 214}, {126, 150}, 0};
static const patch cave = {{180, 204}, {194, 150}, 10};
static const patch arch = {{212, 192}, {244, 226}, 7};

/* Negative inside. `along` may be null. */
static float distance_to(const patch *area, float x, float z, float *along) {
    const float run[2] = {area->to[0] - area->from[0], area->to[1] - area->from[1]};
    const float offset[2] = {x - area->from[0], z - area->from[1]};
    const float share = sward_clampf((offset[0] * run[0] + offset[1] * run[1]) /
                                         (run[0] * run[0] + run[1] * run[1] + 1e-6F),
                                     0, 1);
    const float apart[2] = {offset[0] - run[0] * share, offset[1] - run[1] * share};
    if (along)
        *along = share;
    return sqrtf(apart[0] * apart[0] + apart[1] * apart[1]) - area->radius;
}

static float length_of(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

/* The larger of two depths, with a fillet of about `radius` where they meet. */
static float blend_in(float a, float b, float radius) {
    const float overlap = larger(radius - fabsf(a - b), 0);
    return larger(a, b) + overlap * overlap / (4 * radius);
}

/* The noise that shapes one column. */
typedef struct grain {
    float east, south, swell, ridge, meander;
} grain;

static float mountain(float x, float z, float ridge) {
    const float main_peak = 75 - 1.05F * length_of(x - 128, z - 76, 3);
    const float east_peak = 64 - 1.1F * length_of(x - 166, z - 68, 2);
    const float west_peak = 55 - 1.1F * length_of(x - 96, z - 72, 2);
    const float cone = blend_in(blend_in(main_peak, east_peak, 5), west_peak, 5);
    return cone + 11 * (0.33F - fabsf(ridge)) * sward_ease(-10, 30, cone);
}

static float land_height(float x, float z, grain noise) {
    const float east = x + 9 * noise.east;
    const float south = z + 9 * noise.south;
    const float shore = -blend_in(92 - length_of(east - 136, 0, south - 134), -60, 1);
    const float inland = -blend_in(shore, -distance_to(&bay, east, south, NULL), 24);
    float height = SEA_BED * sward_ease(12, -34, inland) + 2.2F + 11 * sward_ease(4, 70, inland) +
                   2.5F * noise.swell * sward_ease(4, 30, inland);
    const float bank = distance_to(&stream, x + 16 * noise.meander, z, NULL);
    height =
        sward_mix(height, fminf(height, -2), sward_ease(20, 1, bank) * sward_ease(120, 160, z));
    for (size_t i = 0; i < SWARD_COUNT(mesas); i++) {
        const float warp = sward_ease(0, 25, mesas[i].area.radius);
        const float edge =
            distance_to(&mesas[i].area, sward_mix(x, east, warp), sward_mix(z, south, warp), NULL);
        height += mesas[i].rise *
                  (0.8F * sward_ease(2.5F, -2.5F, edge) + 0.2F * sward_ease(14, -10, edge));
    }
    return larger(blend_in(height, mountain(x, z, noise.ridge), 8), SEA_BED);
}

/* `aside` and `along` are from distance_to(). */
static float arch_depth(float aside, float along, float y) {
    if (aside > 9)
        return -aside;
    const float deck = 25 + 3 * sinf(along * (float)SWARD_PI) - y;
    const float opening = 17 - length_of((along - 0.47F) * 50, (y - 1) * 0.9F, 0);
    return -blend_in(blend_in(aside, -deck, 4), opening, 4);
}

static float cave_room_at(float aside, float y) {
    return cave.radius - length_of(aside + cave.radius, (y - 5) * (y < 5 ? 2.4F : 0.85F), 0);
}

static float cave_room(const sward_voxel_sample *sample) {
    return cave_room_at(distance_to(&cave, sample->x, sample->z, NULL), sample->y);
}

/* What all the voxels of a column share. */
typedef struct column {
    float height, steepness;
    float arch_aside, arch_along, cave_aside;
    sward_noise_line buttresses, ledges;
} column;

static float carve_voxel(column *c, float y, float depth) {
    float built = 0; /* how near it is to the arch or the cave */
    if (c->arch_aside < OUT_OF_REACH || c->cave_aside < OUT_OF_REACH) {
        const float bridge = arch_depth(c->arch_aside, c->arch_along, y);
        const float hollow = cave_room_at(c->cave_aside, y);
        depth = -blend_in(-blend_in(depth, bridge, 5), hollow, 3);
        built = 0.7F * sward_ease(-5, -1, larger(hollow, bridge));
    }
    if (fabsf(depth) > CRAG_REACH)
        return depth;
    /* Crags above the edge of a cliff would float. */
    const float crag = larger(c->steepness * sward_ease(9, 0, y - c->height), built);
    if (crag == 0 || fabsf(depth) > sward_mix(UNCRAGGED_REACH, CRAG_REACH, crag))
        return depth;
    return depth + crag * (2.2F * sward_noise_along(&c->buttresses, y / 18) +
                           1.1F * sward_noise_along(&c->ledges, y / 3.2F));
}

static void carve(const sward_source *source, const sward_voxel_sample *foot, float *depths,
                  int32_t count) {
    const uint32_t seed = ((const island_maps *)source)->options.seed;
    column c = {.height = foot->height,
                .steepness = sward_ease(0.75F, 0.35F, foot->up),
                .cave_aside = distance_to(&cave, foot->x, foot->z, NULL),
                .buttresses = sward_noise_line_at(foot->x / 7, foot->z / 7, seed + 6),
                .ledges = sward_noise_line_at(foot->x / 16, foot->z / 16, seed + 7)};
    c.arch_aside = distance_to(&arch, foot->x, foot->z, &c.arch_along);
    for (int32_t i = 0; i < count; i++)
        depths[i] = (foot->height - foot->y - (float)i) * foot->up;
    const bool is_plain =
        c.steepness == 0 && c.arch_aside >= OUT_OF_REACH && c.cave_aside >= OUT_OF_REACH;
    for (int32_t i = 0; !is_plain && i < count; i++)
        depths[i] = carve_voxel(&c, foot->y + (float)i, depths[i]);
}

static sward_world_material cliff_material(const sward_voxel_sample *sample, float patchiness) {
    if (sample->z < 186 && cave_room(sample) > -2.5F)
        return SWARD_MATERIAL_BASALT;
    const bool is_mountain =
        length_of(sample->x - 140, 0, sample->z - 74) < 40 + 0.6F * sample->y + 14 * patchiness;
    return is_mountain ? SWARD_MATERIAL_ROCK : SWARD_MATERIAL_SANDSTONE;
}

static sward_world_material material_of(const sward_voxel_sample *sample, float growth) {
    const float patchiness = sample->patchiness;
    const float level = sample->y + 5 * patchiness;
    const float up = sample->up + 0.08F * patchiness;
    if (sample->z < 100 && level + 22 * up > 66)
        return SWARD_MATERIAL_SNOW;
    if (up < (sample->y < 24 ? 0.52F : 0.66F))
        return cliff_material(sample, patchiness);
    if (sample->height > sample->y + 6 && cave_room(sample) > -2.5F)
        return SWARD_MATERIAL_GRAVEL;
    if (sample->y < 1.6F + 0.6F * patchiness)
        return SWARD_MATERIAL_SAND;
    if (sample->z < 110 && level > 43)
        return SWARD_MATERIAL_ROCK;
    if (up < 0.78F)
        return level > 30 ? SWARD_MATERIAL_HEATHER : SWARD_MATERIAL_MOSS;
    return growth > 0.3F    ? SWARD_MATERIAL_MEADOW
           : growth < -0.5F ? SWARD_MATERIAL_STRAW
                            : SWARD_MATERIAL_GRASS;
}

static float patchiness_at(const sward_source *source, float x, float z) {
    return ((const island_maps *)source)->patchiness[(size_t)z][(size_t)x];
}

static uint8_t paint(const sward_source *source, const sward_voxel_sample *sample) {
    const island_maps *s = (const island_maps *)source;
    return sward_material_among(
        material_of(sample, s->growth[(size_t)sample->z][(size_t)sample->x]),
        s->options.material_count);
}

static void map_row(void *work, size_t row) {
    island_maps *s = work;
    const float z = (float)row;
    const uint32_t seed = s->options.seed;
    sward_fractal2_row(z, 22, OCTAVES, seed + 8, s->patchiness[row], SIZE);
    sward_fractal2_row(z, 30, OCTAVES, seed + 9, s->growth[row], SIZE);

    const uint32_t shape = seed * 16;
    const float meander = sward_noise2(0, z / 34, 0, 0, shape + 4);
    float easts[SIZE];
    float souths[SIZE];
    float swells[SIZE];
    float ridges[SIZE];
    sward_fractal2_row(z, 38, OCTAVES, shape + 1, easts, SIZE);
    sward_fractal2_row(z, 38, OCTAVES, shape + 2, souths, SIZE);
    sward_fractal2_row(z, 30, OCTAVES, shape + 3, swells, SIZE);
    sward_fractal2_row(z, 24, OCTAVES, shape + 5, ridges, SIZE);
    for (size_t x = 0; x < SIZE; x++) {
        const grain noise = {easts[x], souths[x], swells[x], ridges[x], meander};
        s->heights[row][x] = fminf(land_height((float)x, z, noise), CEILING - 3);
    }
}

static float height_at(const sward_source *source, int32_t x, int32_t z) {
    return ((const island_maps *)source)
        ->heights[sward_clampi(z, 0, SIZE - 1)][sward_clampi(x, 0, SIZE - 1)];
}

sward_source *island_source(const island_options *options) {
    static const sward_source_type type = {height_at, paint, NULL, patchiness_at, carve, NULL};
    island_maps *maps = sward_alloc_raw(1, sizeof *maps);
    if (!maps)
        return NULL;
    maps->options = *options;
    sward_tasks_run(options->tasks, map_row, maps, SIZE);
    maps->base =
        (sward_source){.type = &type,
                       .key = sward_mix_key(options->seed, (uint64_t)options->material_count),
                       .columns = SIZE,
                       .rows = SIZE,
                       .floor = FLOOR,
                       .lowest = SEA_BED,
                       .highest = CEILING,
                       .carved_ceiling = ARCH_TOP,
                       .has_plain_core = true,
                       .core = sward_material_among(SWARD_MATERIAL_ROCK, options->material_count)};
    return &maps->base;
}
