#include "scenes/voxel/sea_chart.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/voxel/daylight.h"

#define DEEP 9.0F /* voxels */
#define STEP 0.5F

enum { DEPTH, SUN };

/* Counts the way to a cliff too, so that surf forms at its foot. */
static float sound(const sward_volume *volume, const float surface[3]) {
    float before = sward_volume_clearance(volume, surface);
    const float to_shore = before < 3 ? before * before : DEEP;
    for (int32_t i = 1; before > 0 && (float)i * STEP < to_shore; i++) {
        const float depth = (float)i * STEP;
        const float here =
            sward_volume_clearance(volume, (float[3]){surface[0], surface[1] - depth, surface[2]});
        if (here <= 0)
            return depth - STEP * here / (here - before);
        before = here;
    }
    return before > 0 ? to_shore : 0;
}

bool sea_chart_create(const sward_volume *volume, sward_image *chart) {
    const int32_t across = volume->size.x * SWARD_CHUNK;
    const int32_t down = volume->size.z * SWARD_CHUNK;
    const int32_t size = sward_power_of_two(across > down ? across : down);
    if (!sward_image_create(size, size, chart, NULL))
        return false;
    memset(chart->pixels, UINT8_MAX, sward_image_bytes(chart));
    return true;
}

void sea_chart_draw(const sward_volume *volume, const float sun[3], sward_block changed,
                    sward_image *chart) {
    const int32_t across = volume->size.x * SWARD_CHUNK;
    const int32_t down = volume->size.z * SWARD_CHUNK;
    const int32_t level = -volume->origin.y;
    for (int32_t z = 1; z < down - 1; z++) {
        for (int32_t x = 1; x < across - 1; x++) {
            if (!sward_block_shades(changed,
                                    (sward_block){{x, level, z}, {x + 1, level + 1, z + 1}}, sun))
                continue;
            const float surface[3] = {(float)x, (float)level, (float)z};
            const float depth = sound(volume, surface);
            const int32_t inset[2] = {x < across - x ? x : across - x, z < down - z ? z : down - z};
            const float within =
                sward_ease(1, 20, (float)(inset[0] < inset[1] ? inset[0] : inset[1]));
            const float lit =
                sward_sun_seen(volume, (float[3]){surface[0], surface[1] + 1, surface[2]}, sun);
            uint8_t *texel = sward_image_at(chart, x, z);
            texel[DEPTH] = (uint8_t)lrintf(UINT8_MAX * sward_clampf(depth / DEEP, 0, 1));
            texel[SUN] = (uint8_t)lrintf(UINT8_MAX * sward_mix(1, lit, within));
        }
    }
}
