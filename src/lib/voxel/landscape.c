/* The numbers here are a drawing, in voxels: x runs east, z south, and the bay faces south. */
#include "lib/voxel/landscape.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/relief.h"

enum { SEA_BED = -14, FLOOR = -10, CEILING = 80, ARCH_TOP = 40 };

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

static float larger(float a, float b) {
    return a > b ? a : b;
}

/* The larger of two depths, with a fillet of about `radius` where they meet. */
static float blend_in(float a, float b, float radius) {
    const float overlap = larger(radius - fabsf(a - b), 0);
    return larger(a, b) + overlap * overlap / (4 * radius);
}

static float rolling(float x, float z, float size, int32_t octaves, uint32_t seed) {
    return sward_fractal2(x / size, z / size, 0, 0, octaves, seed);
}

static float mountain(float x, float z, uint32_t seed) {
    const float main_peak = 75 - 1.05F * hypotf(hypotf(x - 128, z - 76), 3);
    const float east_peak = 64 - 1.1F * hypotf(hypotf(x - 166, z - 68), 2);
    const float west_peak = 55 - 1.1F * hypotf(hypotf(x - 96, z - 72), 2);
    const float cone = blend_in(blend_in(main_peak, east_peak, 5), west_peak, 5);
    const float ridges = 0.33F - fabsf(rolling(x, z, 24, 3, seed));
    return cone + 11 * ridges * sward_ease(-10, 30, cone);
}

static float land_height(float x, float z, uint32_t seed) {
    const float east = x + 9 * rolling(x, z, 38, 3, seed + 1);
    const float south = z + 9 * rolling(x, z, 38, 3, seed + 2);
    const float shore = -blend_in(92 - hypotf(east - 136, south - 134), -60, 1);
    const float inland = -blend_in(shore, -distance_to(&bay, east, south, NULL), 24);
    float height = SEA_BED * sward_ease(12, -34, inland) + 2.2F + 11 * sward_ease(4, 70, inland) +
                   2.5F * rolling(x, z, 30, 3, seed + 3) * sward_ease(4, 30, inland);
    const float bank = distance_to(&stream, x + 16 * rolling(0, z, 34, 1, seed + 4), z, NULL);
    height =
        sward_mix(height, fminf(height, -2), sward_ease(20, 1, bank) * sward_ease(120, 160, z));
    for (size_t i = 0; i < SWARD_COUNT(mesas); i++) {
        const float warp = sward_ease(0, 25, mesas[i].area.radius);
        const float edge =
            distance_to(&mesas[i].area, sward_mix(x, east, warp), sward_mix(z, south, warp), NULL);
        height += mesas[i].rise *
                  (0.8F * sward_ease(2.5F, -2.5F, edge) + 0.2F * sward_ease(14, -10, edge));
    }
    return larger(blend_in(height, mountain(x, z, seed + 5), 8), SEA_BED);
}

static float arch_depth(const sward_spot *spot) {
    float along = 0;
    const float aside = distance_to(&arch, spot->x, spot->z, &along);
    if (aside > 9)
        return -aside;
    const float deck = 25 + 3 * sinf(along * (float)SWARD_PI) - spot->y;
    const float opening = 17 - hypotf((along - 0.47F) * 50, (spot->y - 1) * 0.9F);
    return -blend_in(blend_in(aside, -deck, 4), opening, 4);
}

static float cave_room(const sward_spot *spot) {
    const float aside = distance_to(&cave, spot->x, spot->z, NULL) + cave.radius;
    const float above = (spot->y - 5) * (spot->y < 5 ? 2.4F : 0.85F);
    return cave.radius - sqrtf(aside * aside + above * above);
}

static float carve(const void *user, const sward_spot *spot) {
    const uint32_t seed = ((const sward_landscape *)user)->seed;
    const float bridge = arch_depth(spot);
    if (larger(spot->depth, bridge) < -9)
        return -9;
    const float hollow = cave_room(spot);
    const float depth = -blend_in(-blend_in(spot->depth, bridge, 5), hollow, 3);
    /* Crags above the edge of a cliff would float. */
    const float crag =
        larger(sward_ease(0.75F, 0.35F, spot->up) * sward_ease(9, 0, spot->y - spot->height),
               0.7F * sward_ease(-5, -1, larger(hollow, bridge)));
    if (fabsf(depth) > 8 || crag == 0)
        return depth;
    const float buttress = sward_noise3(spot->x / 7, spot->y / 18, spot->z / 7, seed + 6);
    const float ledge = sward_noise3(spot->x / 16, spot->y / 3.2F, spot->z / 16, seed + 7);
    return depth + crag * (2.2F * buttress + 1.1F * ledge);
}

static sward_material cliff_material(const sward_spot *spot, float patchiness) {
    if (spot->z < 186 && cave_room(spot) > -2.5F)
        return SWARD_TILE_BASALT;
    const bool is_mountain =
        hypotf(spot->x - 140, spot->z - 74) < 40 + 0.6F * spot->y + 14 * patchiness;
    return is_mountain ? SWARD_TILE_ROCK : SWARD_TILE_SANDSTONE;
}

static sward_material material_of(const sward_spot *spot, uint32_t seed) {
    const float patchiness = spot->patchiness;
    const float level = spot->y + 5 * patchiness;
    const float up = spot->up + 0.08F * patchiness;
    if (spot->z < 100 && level + 22 * up > 66)
        return SWARD_TILE_SNOW;
    if (up < (spot->y < 24 ? 0.52F : 0.66F))
        return cliff_material(spot, patchiness);
    if (cave_room(spot) > -2.5F && spot->height > spot->y + 6)
        return SWARD_TILE_GRAVEL;
    if (spot->y < 1.6F + 0.6F * patchiness)
        return SWARD_TILE_SAND;
    if (spot->z < 110 && level > 43)
        return SWARD_TILE_ROCK;
    if (up < 0.78F)
        return level > 30 ? SWARD_TILE_HEATHER : SWARD_TILE_MOSS;
    const float growth = rolling(spot->x, spot->z, 30, 3, seed + 9);
    return growth > 0.3F ? SWARD_TILE_MEADOW : growth < -0.5F ? SWARD_TILE_STRAW : SWARD_TILE_GRASS;
}

static float patchiness_at(const void *user, float x, float z) {
    return rolling(x, z, 22, 3, ((const sward_landscape *)user)->seed + 8);
}

static uint8_t paint(const void *user, const sward_spot *spot) {
    const sward_landscape *landscape = user;
    return sward_material_among(material_of(spot, landscape->seed), landscape->material_count);
}

bool sward_landscape_build(const sward_landscape *landscape, sward_progress progress,
                           sward_volume *volume, sward_error *error) {
    *volume = (sward_volume){0};
    const size_t size = SWARD_LANDSCAPE_SIZE;
    float *heights = sward_alloc(size * size, sizeof *heights);
    if (!heights)
        return SWARD_FAIL_MEMORY(error);
    for (size_t z = 0; z < size; z++)
        for (size_t x = 0; x < size; x++)
            heights[z * size + x] =
                fminf(land_height((float)x, (float)z, landscape->seed * 16), CEILING - 3);
    const sward_relief relief = {
        .heights = heights,
        .columns = SWARD_LANDSCAPE_SIZE,
        .rows = SWARD_LANDSCAPE_SIZE,
        .floor = FLOOR,
        .ceiling = CEILING,
        .carve = carve,
        .carved_ceiling = ARCH_TOP,
        .patchiness = patchiness_at,
        .paint = paint,
        .has_plain_core = true,
        .core = sward_material_among(SWARD_TILE_ROCK, landscape->material_count),
        .user = landscape};
    const bool built = sward_relief_build(&relief, progress, volume, error);
    sward_free(heights);
    return built;
}
