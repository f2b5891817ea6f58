#include "lib/voxel/shoals.h"

#include <math.h>

#include "lib/base/scalar.h"

#define DEEP 9.0F       /* voxels */
#define LEAST_STEP 0.5F /* cells */

/* In voxels. It counts the way to a cliff too, so that surf forms at its foot. */
static float water_depth(const sward_daylight *light, float x, float y, float z) {
    const sward_light_stage *near = &light->stages[0];
    const float surface[3] = {x + near->offset[0], y + near->offset[1], z + near->offset[2]};
    float before = sward_volume_clearance(&near->volume, surface);
    const float clear = before * light->cell;
    const float to_shore = clear < 3 ? clear * clear : DEEP;
    float depth = 0;
    while (before > 0 && depth * light->cell < to_shore) {
        const float step = fmaxf(before - 1, LEAST_STEP);
        depth += step;
        const float here = sward_volume_clearance(
            &near->volume, (float[3]){surface[0], surface[1] - depth, surface[2]});
        if (here <= 0)
            return fminf((depth - step * here / (here - before)) * light->cell, to_shore);
        before = here;
    }
    return before > 0 ? to_shore : 0;
}

static float sun_at(const sward_daylight *light, const float point[3], const sward_block *extent) {
    float outside = 0;
    for (size_t i = 0; extent && i < 3; i += 2)
        outside = fmaxf(outside, fmaxf((float)extent->low[i] - point[i] * light->cell,
                                       point[i] * light->cell - (float)extent->end[i]));
    return sward_mix(sward_sun_seen(light, point), 1,
                     sward_ease(SWARD_SHOAL_MARGIN / 4.0F, SWARD_SHOAL_MARGIN, outside));
}

/* Shadows are soft, so the sun is looked for only from every other corner. */
void sward_shoals_sound(const sward_daylight *light, float level, const sward_block *extent,
                        sward_shoals *shoals) {
    for (int32_t z = 0; z <= SWARD_CHUNK; z++) {
        for (int32_t x = 0; x <= SWARD_CHUNK; x++) {
            const float depth = water_depth(light, (float)x, level, (float)z);
            const float above[3] = {(float)x, level + 1, (float)z};
            shoals->depth[z][x] = (uint8_t)lrintf(UINT8_MAX * sward_clampf(depth / DEEP, 0, 1));
            if (x % 2 == 0 && z % 2 == 0)
                shoals->sun[z][x] = (uint8_t)lrintf(UINT8_MAX * sun_at(light, above, extent));
        }
    }
    for (int32_t z = 0; z <= SWARD_CHUNK; z++) {
        for (int32_t x = 0; x <= SWARD_CHUNK; x++) {
            const uint8_t *north = &shoals->sun[z - z % 2][x];
            const uint8_t *south = &shoals->sun[z + z % 2][x];
            shoals->sun[z][x] =
                (uint8_t)((north[-(x % 2)] + north[x % 2] + south[-(x % 2)] + south[x % 2]) / 4);
        }
    }
}
