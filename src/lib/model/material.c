#include "lib/model/material.h"

#include <math.h>
#include <stddef.h>

#include "lib/base/scalar.h"

sward_model_material sward_model_material_defaults(void) {
    sward_model_material material = {.name = "",
                                     .colour = {1, 1, 1, 1},
                                     .roughness = 1,
                                     .bump = 1,
                                     .occlusion = 1,
                                     .cutoff = 0.5F};
    for (size_t i = 0; i < SWARD_MAPS; i++)
        material.maps[i] = sward_map_of(SWARD_NONE);
    return material;
}

sward_map sward_map_of(uint32_t image) {
    return (sward_map){.image = image, .transform = {{1, 0, 0}, {0, 1, 0}}};
}

void sward_map_apply(const sward_map *map, const float uv[2], float transformed[2]) {
    const float u = uv[0];
    const float v = uv[1];
    for (size_t i = 0; i < 2; i++)
        transformed[i] = map->transform[i][0] * u + map->transform[i][1] * v + map->transform[i][2];
}

int32_t sward_wrap_texel(sward_wrap_mode mode, float coordinate, int32_t size) {
    const double texel = isfinite(coordinate) ? floor((double)coordinate * size) : 0;
    if (mode == SWARD_WRAP_CLAMP)
        return (int32_t)sward_clamp(texel, 0, size - 1);
    const int32_t period = mode == SWARD_WRAP_MIRROR ? 2 * size : size;
    const int32_t within = ((int32_t)fmod(texel, period) + period) % period;
    return within < size ? within : period - 1 - within;
}

const char *sward_map_noun(sward_map_kind kind) {
    static const char *const nouns[SWARD_MAPS] = {"colour", "normal", "emission",
                                                  "roughness and metal", "occlusion"};
    return nouns[kind];
}
