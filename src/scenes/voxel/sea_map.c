#include "scenes/voxel/sea_map.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/voxel/daylight.h"
#include "platform/threads.h"

#define DEEP 9.0F /* voxels */
#define LEAST_STEP 0.5F

enum { DEPTH, SUN };
enum { SUN_STEP = 2, ROUGH_SUN_STEP = 4 };
enum { LARGEST_MAP = 1024 };

/* Counts the way to a cliff too, so that surf forms at its foot. */
static float water_depth(const sward_volume *volume, const float surface[3]) {
    float before = sward_volume_clearance(volume, surface);
    const float to_shore = before < 3 ? before * before : DEEP;
    float depth = 0;
    while (before > 0 && depth < to_shore) {
        const float step = fmaxf(before - 1, LEAST_STEP);
        depth += step;
        const float here =
            sward_volume_clearance(volume, (float[3]){surface[0], surface[1] - depth, surface[2]});
        if (here <= 0)
            return fminf(depth - step * here / (here - before), to_shore);
        before = here;
    }
    return before > 0 ? to_shore : 0;
}

bool sea_map_create(const sward_volume *volume, float level, sea_map *map) {
    const int32_t chunks = volume->size.x > volume->size.z ? volume->size.x : volume->size.z;
    const int32_t voxels = sward_power_of_two(chunks * SWARD_CHUNK);
    const int32_t size = voxels < LARGEST_MAP ? voxels : LARGEST_MAP;
    *map = (sea_map){.step = voxels / size, .level = level};
    if (!sward_image_create(size, size, &map->image, NULL))
        return false;
    memset(map->image.pixels, UINT8_MAX, sward_image_bytes(&map->image));
    return true;
}

typedef struct sea_painter {
    const sward_volume *volume;
    const float *sun;
    sward_block changed;
    const sward_image *sea_map;
    float level; /* in voxels from voxel 0 */
    int32_t step, across, down;
    int32_t sun_step; /* shadows are soft, so the sun is looked for only from a grid this wide */
} sea_painter;

static float sun_at(const sea_painter *c, int32_t x, int32_t z) {
    const int32_t inset[2] = {x < c->across - x ? x : c->across - x,
                              z < c->down - z ? z : c->down - z};
    const float within = sward_ease(1, 20, (float)(inset[0] < inset[1] ? inset[0] : inset[1]));
    const float point[3] = {(float)(x * c->step), c->level + 1, (float)(z * c->step)};
    return sward_mix(1, sward_sun_seen(c->volume, point, c->sun), within);
}

static void paint_row(void *work, size_t row) {
    const sea_painter *c = work;
    const int32_t level = (int32_t)floorf(c->level);
    const int32_t z = (int32_t)row + 1;
    for (int32_t x = 1; x < c->across - 1; x++) {
        const sward_block column = {{x * c->step, level, z * c->step},
                                    {x * c->step + 1, level + 2, z * c->step + 1}};
        if (!sward_block_shades(c->changed, column, c->sun))
            continue;
        const float depth = water_depth(
            c->volume, (float[3]){(float)(x * c->step), c->level, (float)(z * c->step)});
        uint8_t *texel = sward_image_at(c->sea_map, x, z);
        texel[DEPTH] = (uint8_t)lrintf(UINT8_MAX * sward_clampf(depth / DEEP, 0, 1));
        if (x % c->sun_step == 0 && z % c->sun_step == 0)
            texel[SUN] = (uint8_t)lrintf(UINT8_MAX * sun_at(c, x, z));
    }
}

static int32_t sun_between(const sea_painter *c, int32_t x, int32_t z) {
    const int32_t east = x % c->sun_step;
    const int32_t west = c->sun_step - east;
    return west * sward_image_at(c->sea_map, x - east, z)[SUN] +
           east * sward_image_at(c->sea_map, x + west, z)[SUN];
}

static void spread_sun(const sea_painter *c) {
    const int32_t step = c->sun_step;
    for (int32_t z = 1; z < c->down - step; z++) {
        const int32_t south = z % step;
        const int32_t north = step - south;
        for (int32_t x = 1; x < c->across - step; x++)
            sward_image_at(c->sea_map, x, z)[SUN] =
                (uint8_t)((north * sun_between(c, x, z - south) +
                           south * sun_between(c, x, z + north)) /
                          (step * step));
    }
}

void sea_map_draw(const sward_volume *volume, const float sun[3], sward_block changed,
                  bool is_rough, const sea_map *map) {
    sea_painter c = {.volume = volume,
                     .sun = sun,
                     .changed = changed,
                     .sea_map = &map->image,
                     .level = map->level - (float)volume->origin.y,
                     .step = map->step,
                     .across = volume->size.x * SWARD_CHUNK / map->step,
                     .down = volume->size.z * SWARD_CHUNK / map->step,
                     .sun_step = is_rough ? ROUGH_SUN_STEP : SUN_STEP};
    sward_tasks_run(threads_tasks(), paint_row, &c, c.down > 2 ? (size_t)c.down - 2 : 0);
    spread_sun(&c);
}
