#include "lib/voxel/heightmap.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/noise.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/world.h"

enum { FLOOR = -4, PATCH_SEED = 7, BORDER_SEED = 8 };

#define MOSSY_SLOPES 0.08F  /* how much gentler than rock, in the normal's y */
#define SNOWY_SLOPES 0.08F  /* and how much steeper */
#define MOSSY_HEIGHTS 0.14F /* how far below the rock, as a share of the height */
#define RAGGEDNESS 0.35F    /* how far a stretched material map wanders, in its own pixels */

typedef struct heightmap_source {
    sward_source base;
    sward_heightmap map;
    int32_t across, down;   /* stacks of chunks */
    uint16_t extremes[][2]; /* of each, with the columns that it shares with the next */
} heightmap_source;

static const sward_heightmap *map_of(const sward_source *source) {
    return &((const heightmap_source *)source)->map;
}

bool sward_heightmap_check(const sward_grey_image *heights, sward_error *error) {
    return (heights->width <= SWARD_HEIGHTMAP_MAX_SIDE &&
            heights->height <= SWARD_HEIGHTMAP_MAX_SIDE) ||
           SWARD_FAIL_AT_BYTE(error, 0, "it is %dx%d, and a heightmap has at most %d pixels a side",
                              (int)heights->width, (int)heights->height, SWARD_HEIGHTMAP_MAX_SIDE);
}

static float voxels_of(const sward_heightmap *map, uint16_t grey) {
    return (float)grey / UINT16_MAX * map->height;
}

static uint16_t pixel_at(const sward_grey_image *image, int32_t x, int32_t y) {
    return image->pixels[(size_t)sward_clampi(y, 0, image->height - 1) * (size_t)image->width +
                         (size_t)sward_clampi(x, 0, image->width - 1)];
}

static float height_at(const sward_source *source, int32_t x, int32_t z) {
    return voxels_of(map_of(source), pixel_at(&map_of(source)->heights, x, z));
}

static void bound(const sward_source *source, sward_block columns, float range[2]) {
    const heightmap_source *s = (const heightmap_source *)source;
    uint16_t low = UINT16_MAX;
    uint16_t high = 0;
    const int32_t first[2] = {(columns.low[0] + 1) / SWARD_CHUNK,
                              (columns.low[2] + 1) / SWARD_CHUNK};
    const int32_t last[2] = {sward_clampi((columns.end[0] - 1) / SWARD_CHUNK, first[0], s->across),
                             sward_clampi((columns.end[2] - 1) / SWARD_CHUNK, first[1], s->down)};
    for (int32_t z = first[1]; z <= last[1]; z++) {
        for (int32_t x = first[0]; x <= last[0]; x++) {
            const uint16_t *own = s->extremes[z * s->across + x];
            low = own[0] < low ? own[0] : low;
            high = own[1] > high ? own[1] : high;
        }
    }
    range[0] = voxels_of(&s->map, low);
    range[1] = voxels_of(&s->map, high);
}

/* Of the four pixels round a place, the material that has most weight there. */
static uint8_t commonest(const sward_grey_image *numbers, float x, float y) {
    const float low[2] = {floorf(x), floorf(y)};
    uint16_t found[4];
    float weights[4];
    for (int32_t i = 0; i < 4; i++) {
        found[i] = pixel_at(numbers, (int32_t)low[0] + i % 2, (int32_t)low[1] + i / 2);
        weights[i] = (i % 2 ? x - low[0] : 1 - x + low[0]) * (i / 2 ? y - low[1] : 1 - y + low[1]);
        for (int32_t k = 0; k < i; k++)
            weights[k] += found[k] == found[i] ? weights[i] : 0;
    }
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        best = weights[i] > weights[best] ? i : best;
    return (uint8_t)found[best];
}

/* A map with fewer pixels than there are columns would show as squares. */
static uint8_t material_on_map(const sward_heightmap *map, float column, float row) {
    const sward_grey_image *numbers = &map->materials;
    if (2 * numbers->width > map->heights.width && 2 * numbers->height > map->heights.height)
        return (uint8_t)pixel_at(numbers,
                                 (int32_t)((int64_t)column * numbers->width / map->heights.width),
                                 (int32_t)((int64_t)row * numbers->height / map->heights.height));
    const float x = (column + 0.5F) * (float)numbers->width / (float)map->heights.width - 0.5F;
    const float y = (row + 0.5F) * (float)numbers->height / (float)map->heights.height - 0.5F;
    return commonest(numbers, x + RAGGEDNESS * sward_fractal2(x, y, 0, 0, 2, BORDER_SEED),
                     y + RAGGEDNESS * sward_fractal2(x, y, 0, 0, 2, BORDER_SEED + 1));
}

/* With a map of materials, that is the column's material. */
static float patchiness_at(const sward_source *source, float x, float z) {
    if (map_of(source)->materials.pixels)
        return material_on_map(map_of(source), x, z);
    return sward_fractal2(x / 24, z / 24, 0, 0, 3, PATCH_SEED);
}

static sward_world_material material_by_rule(const sward_heightmap *map,
                                             const sward_voxel_sample *sample) {
    if (sample->depth > 2)
        return SWARD_MATERIAL_DIRT;
    const sward_height_rules *rules = &map->rules;
    const float full_height = map->height > 1 ? map->height : 1;
    const float level = sample->y / full_height + 0.04F * sample->patchiness;
    const float up = sample->up + 0.06F * sample->patchiness;
    if (level > rules->snow_above && up > rules->rock_up - SNOWY_SLOPES)
        return SWARD_MATERIAL_SNOW;
    if (up < rules->rock_up || level > rules->rock_above)
        return SWARD_MATERIAL_ROCK;
    if (level < rules->sand_below)
        return SWARD_MATERIAL_SAND;
    if (level > rules->rock_above - MOSSY_HEIGHTS || up < rules->rock_up + MOSSY_SLOPES)
        return SWARD_MATERIAL_MOSS;
    return sample->patchiness > 0.35F ? SWARD_MATERIAL_MEADOW : SWARD_MATERIAL_GRASS;
}

static uint8_t paint(const sward_source *source, const sward_voxel_sample *sample) {
    const sward_heightmap *map = map_of(source);
    return map->materials.pixels
               ? (uint8_t)sample->patchiness
               : sward_material_among(material_by_rule(map, sample), map->material_count);
}

static void destroy(sward_source *source) {
    sward_heightmap *map = &((heightmap_source *)source)->map;
    sward_grey_image_destroy(&map->heights);
    sward_grey_image_destroy(&map->materials);
}

static const sward_source_type heightmap_type = {height_at,     paint, bound,
                                                 patchiness_at, NULL,  destroy};

/* Voxel 0 is a column before the map. */
static void find_extremes(const sward_grey_image *image, int32_t x, int32_t z,
                          uint16_t extremes[2]) {
    const int32_t first = sward_clampi(x * SWARD_CHUNK - 1, 0, image->width - 1);
    const int32_t end = sward_clampi((x + 1) * SWARD_CHUNK, 1, image->width);
    uint16_t low = UINT16_MAX;
    uint16_t high = 0;
    for (int32_t y = z * SWARD_CHUNK - 1; y < (z + 1) * SWARD_CHUNK; y++) {
        const uint16_t *row =
            image->pixels + (size_t)sward_clampi(y, 0, image->height - 1) * (size_t)image->width;
        for (int32_t i = first; i < end; i++) {
            low = row[i] < low ? row[i] : low;
            high = row[i] > high ? row[i] : high;
        }
    }
    extremes[0] = low;
    extremes[1] = high;
}

static uint64_t mix_image(uint64_t key, const sward_grey_image *image) {
    uint64_t lanes[4] = {key, (uint64_t)image->width, (uint64_t)image->height};
    const size_t count = (size_t)image->width * (size_t)image->height;
    const size_t stride = sizeof lanes / (sizeof *image->pixels);
    for (size_t at = 0; at + stride <= count; at += stride) {
        uint64_t words[4];
        memcpy(words, image->pixels + at, sizeof words);
        for (size_t i = 0; i < 4; i++)
            lanes[i] = sward_mix_key(lanes[i], words[i]);
    }
    for (size_t at = count - count % stride; at < count; at++)
        key = sward_mix_key(key, image->pixels[at]);
    for (size_t i = 0; i < 4; i++)
        key = sward_mix_key(sward_mix_key(key, i), lanes[i]);
    return key;
}

static uint64_t key_of(const sward_heightmap *map) {
    const float numbers[] = {map->height,           map->rules.rock_up,
                             map->rules.sand_below, map->rules.rock_above,
                             map->rules.snow_above, (float)map->material_count};
    uint64_t key = mix_image(mix_image(0, &map->heights), &map->materials);
    for (size_t i = 0; i < SWARD_COUNT(numbers); i++)
        key = sward_mix_number(key, numbers[i]);
    return key | 1;
}

sward_source *sward_heightmap_source(sward_heightmap *map) {
    const int32_t across = map->heights.width / SWARD_CHUNK + 1;
    const int32_t down = map->heights.height / SWARD_CHUNK + 1;
    heightmap_source *s =
        sward_alloc(1, sizeof *s + (size_t)across * (size_t)down * sizeof *s->extremes);
    if (!s)
        return NULL;
    s->map = *map;
    s->across = across;
    s->down = down;
    map->heights = map->materials = (sward_grey_image){0};
    for (int32_t i = 0; i < across * down; i++)
        find_extremes(&s->map.heights, i % across, i / across, s->extremes[i]);
    s->base =
        (sward_source){.type = &heightmap_type,
                       .key = key_of(&s->map),
                       .columns = s->map.heights.width,
                       .rows = s->map.heights.height,
                       .floor = FLOOR,
                       .has_plain_core = !s->map.materials.pixels,
                       .core = sward_material_among(SWARD_MATERIAL_DIRT, map->material_count)};
    float range[2];
    bound(&s->base, (sward_block){{0, 0, 0}, {s->base.columns, 1, s->base.rows}}, range);
    s->base.lowest = range[0];
    s->base.highest = range[1];
    return sward_source_add_cache(&s->base);
}

const sward_heightmap *sward_heightmap_of(const sward_source *source) {
    return source && source->type == &heightmap_type ? map_of(source) : NULL;
}

uint64_t sward_heightmap_key(const sward_source *source) {
    return sward_heightmap_of(source) ? source->key : 0;
}

/* The caller's heights */

SWARD_PUBLIC sward_world_heights sward_world_heights_defaults(void) {
    return (sward_world_heights){.material_count = SWARD_STOCK_MATERIALS,
                                 .rock_slope = 47,
                                 .sand_below = 0.07F,
                                 .rock_above = 0.72F,
                                 .snow_above = 0.8F};
}

static bool check_settings(const sward_world_heights *h, sward_error *error) {
    if (!h || !h->heights)
        return SWARD_FAIL(error, "there are no heights");
    if (!sward_is_between(h->width, 1, SWARD_HEIGHTMAP_MAX_SIDE) ||
        !sward_is_between(h->depth, 1, SWARD_HEIGHTMAP_MAX_SIDE))
        return SWARD_FAIL(error, "the heights are %dx%d, and there may be 1 to %d a side",
                          (int)h->width, (int)h->depth, SWARD_HEIGHTMAP_MAX_SIDE);
    return (sward_is_between(h->material_count, 1, SWARD_MAX_MATERIALS) &&
            sward_is_between(h->rock_slope, 0, 90) && sward_is_between(h->sand_below, -2, 2) &&
            sward_is_between(h->rock_above, -2, 2) && sward_is_between(h->snow_above, -2, 2)) ||
           SWARD_FAIL(error, "a rule for the heights' materials is out of range");
}

static bool find_tallest(const sward_world_heights *h, float *tallest, sward_error *error) {
    const size_t width = (size_t)h->width;
    for (size_t i = 0; i < width * (size_t)h->depth; i++) {
        if (!sward_is_between(h->heights[i], 0, SWARD_HEIGHTMAP_TALLEST))
            return SWARD_FAIL(error, "the height at %zu,%zu is %g, and must be from 0 to %d",
                              i % width, i / width, (double)h->heights[i], SWARD_HEIGHTMAP_TALLEST);
        *tallest = h->heights[i] > *tallest ? h->heights[i] : *tallest;
    }
    return true;
}

static bool copy_columns(const sward_world_heights *h, sward_heightmap *map) {
    const size_t count = (size_t)h->width * (size_t)h->depth;
    const double scale = map->height > 0 ? UINT16_MAX / (double)map->height : 0;
    map->heights = (sward_grey_image){sward_alloc_raw(count, sizeof(uint16_t)), h->width, h->depth};
    if (h->materials)
        map->materials =
            (sward_grey_image){sward_alloc_raw(count, sizeof(uint16_t)), h->width, h->depth};
    if (!map->heights.pixels || (h->materials && !map->materials.pixels))
        return false;
    for (size_t i = 0; i < count; i++)
        map->heights.pixels[i] = (uint16_t)lrint(h->heights[i] * scale);
    for (size_t i = 0; h->materials && i < count; i++)
        map->materials.pixels[i] = h->materials[i];
    return true;
}

SWARD_PUBLIC bool sward_world_from_heights(const sward_world_heights *heights, sward_world **world,
                                           sward_error *error) {
    sward_heightmap map = {0};
    *world = NULL;
    if (!check_settings(heights, error) || !find_tallest(heights, &map.height, error))
        return false;
    map.material_count = heights->materials ? SWARD_MAX_MATERIALS : heights->material_count;
    map.rules = (sward_height_rules){cosf(heights->rock_slope * (float)(SWARD_PI / 180)),
                                     heights->sand_below, heights->rock_above, heights->snow_above};
    sward_source *source = copy_columns(heights, &map) ? sward_heightmap_source(&map) : NULL;
    sward_grey_image_destroy(&map.heights);
    sward_grey_image_destroy(&map.materials);
    return sward_world_from_source(source, world, error);
}
