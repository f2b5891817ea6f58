#include "lib/voxel/heightmap.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/voxel/materials.h"

enum { FLOOR = -4, PATCH_SEED = 7 };

#define MOSSY_SLOPES 0.08F  /* how much gentler than rock, in the normal's y */
#define SNOWY_SLOPES 0.08F  /* and how much steeper */
#define MOSSY_HEIGHTS 0.14F /* how far below the rock, as a share of the height */

typedef struct painter {
    sward_heightmap map;
    float rock_up; /* the normal's y at the rock's slope */
    float heights[];
} painter;

sward_height_rules sward_height_rules_defaults(void) {
    return (sward_height_rules){
        .rock_slope = 47, .sand_below = 0.07F, .rock_above = 0.72F, .snow_above = 0.8F};
}

bool sward_heightmap_check(const sward_grey_image *heights, sward_error *error) {
    return (heights->width <= SWARD_HEIGHTMAP_MAX_SIDE &&
            heights->height <= SWARD_HEIGHTMAP_MAX_SIDE) ||
           SWARD_FAIL_AT_BYTE(error, 0, "it is %dx%d, and a heightmap has at most %d pixels a side",
                              (int)heights->width, (int)heights->height, SWARD_HEIGHTMAP_MAX_SIDE);
}

static uint8_t paint_from_map(const void *user, const sward_voxel_sample *sample) {
    const sward_heightmap *map = &((const painter *)user)->map;
    const sward_grey_image *numbers = map->materials;
    const int64_t x = (int64_t)sample->x * numbers->width / map->heights->width;
    const int64_t y = (int64_t)sample->z * numbers->height / map->heights->height;
    return (uint8_t)numbers->pixels[y * numbers->width + x];
}

static float patchiness_at(const void *user, float x, float z) {
    (void)user;
    return sward_fractal2(x / 24, z / 24, 0, 0, 3, PATCH_SEED);
}

static sward_material material_by_rule(const painter *p, const sward_voxel_sample *sample) {
    if (sample->depth > 2)
        return SWARD_TILE_DIRT;
    const sward_height_rules *rules = &p->map.rules;
    const float full_height = p->map.height > 1 ? p->map.height : 1;
    const float level = sample->y / full_height + 0.04F * sample->patchiness;
    const float up = sample->up + 0.06F * sample->patchiness;
    if (level > rules->snow_above && up > p->rock_up - SNOWY_SLOPES)
        return SWARD_TILE_SNOW;
    if (up < p->rock_up || level > rules->rock_above)
        return SWARD_TILE_ROCK;
    if (level < rules->sand_below)
        return SWARD_TILE_SAND;
    if (level > rules->rock_above - MOSSY_HEIGHTS || up < p->rock_up + MOSSY_SLOPES)
        return SWARD_TILE_MOSS;
    return sample->patchiness > 0.35F ? SWARD_TILE_MEADOW : SWARD_TILE_GRASS;
}

static uint8_t paint_by_rule(const void *user, const sward_voxel_sample *sample) {
    const painter *p = user;
    return sward_material_among(material_by_rule(p, sample), p->map.material_count);
}

/* About as many as the world will have: in each stack, its underside and the chunks that its
 * heights span. With a map of materials, all that lie below those differ too. */
static size_t foresee_detail(const sward_heightmap *map) {
    const sward_grey_image *image = map->heights;
    size_t count = 0;
    for (int32_t top = 0; top < image->height; top += SWARD_CHUNK) {
        for (int32_t left = 0; left < image->width; left += SWARD_CHUNK) {
            uint16_t low = map->materials ? 0 : UINT16_MAX;
            uint16_t high = 0;
            for (int32_t y = top; y < top + SWARD_CHUNK && y < image->height; y++) {
                for (int32_t x = left; x < left + SWARD_CHUNK && x < image->width; x++) {
                    const uint16_t grey = image->pixels[y * image->width + x];
                    low = grey < low ? grey : low;
                    high = grey > high ? grey : high;
                }
            }
            count += 2 + (size_t)((float)(high - low) / UINT16_MAX * map->height / SWARD_CHUNK);
        }
    }
    return count;
}

bool sward_heightmap_begin(const sward_heightmap *map, sward_voxelizer *v, sward_error *error) {
    *v = (sward_voxelizer){0};
    const sward_grey_image *image = map->heights;
    if (!sward_heightmap_check(image, error) || !sward_detail_check(foresee_detail(map), error))
        return false;
    const size_t count = (size_t)image->width * (size_t)image->height;
    painter *p = sward_alloc_raw(1, sizeof *p + count * sizeof *p->heights);
    if (!p)
        return SWARD_FAIL_MEMORY(error);
    p->map = *map;
    p->rock_up = cosf(map->rules.rock_slope * (float)(SWARD_PI / 180));
    float highest = 0;
    for (size_t i = 0; i < count; i++) {
        p->heights[i] = (float)image->pixels[i] / UINT16_MAX * map->height;
        highest = p->heights[i] > highest ? p->heights[i] : highest;
    }
    *v = (sward_voxelizer){.heights = p->heights,
                           .columns = image->width,
                           .rows = image->height,
                           .floor = FLOOR,
                           .ceiling = (int32_t)ceilf(highest),
                           .patchiness = map->materials ? NULL : patchiness_at,
                           .paint = map->materials ? paint_from_map : paint_by_rule,
                           .has_plain_core = !map->materials,
                           .core = sward_material_among(SWARD_TILE_DIRT, map->material_count),
                           .user = p,
                           .tasks = map->tasks};
    return sward_voxelizer_begin(v, error);
}
