#include "lib/texture/cube_sampling.h"

#include "lib/base/scalar.h"
#include "lib/texture/srgb.h"

/* GL's faces, with z turned round to be the world's. */
static const struct {
    sward_vec3 ahead, right, down;
} frames[SWARD_CUBE_FACES] = {
    {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}}, {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}};

sward_vec3 sward_cube_direction(sward_cube_place place) {
    return sward_vec3_add(
        frames[place.face].ahead,
        sward_vec3_add(sward_vec3_scale(frames[place.face].right, 2 * place.u - 1),
                       sward_vec3_scale(frames[place.face].down, 2 * place.v - 1)));
}

sward_cube_place sward_cube_place_of(sward_vec3 direction) {
    int32_t face = 0;
    float depth = 0;
    for (int32_t i = 0; i < SWARD_CUBE_FACES; i++) {
        const float along = sward_vec3_dot(direction, frames[i].ahead);
        if (along > depth) {
            face = i;
            depth = along;
        }
    }
    return (sward_cube_place){face, (1 + sward_vec3_dot(direction, frames[face].right) / depth) / 2,
                              (1 + sward_vec3_dot(direction, frames[face].down) / depth) / 2};
}

void sward_light_table_fill(sward_light_table *table) {
    for (int32_t byte = 0; byte <= UINT8_MAX; byte++)
        table->linear[byte] = (float)sward_linear_light((uint8_t)byte);
    uint8_t nearest = 0;
    for (int32_t step = 0; step <= SWARD_LIGHT_STEPS; step++) {
        const float light = (float)step / SWARD_LIGHT_STEPS;
        while (nearest < UINT8_MAX &&
               table->linear[nearest + 1] - light < light - table->linear[nearest])
            nearest++;
        table->bytes[step] = nearest;
    }
}

void sward_light_write(const sward_light_table *table, sward_vec3 light, uint8_t texel[4]) {
    const float channels[3] = {light.x, light.y, light.z};
    for (size_t i = 0; i < 3; i++)
        texel[i] = table->bytes[lrintf(channels[i] * SWARD_LIGHT_STEPS)];
    texel[3] = UINT8_MAX;
}

static sward_vec3 mix(sward_vec3 a, sward_vec3 b, float share) {
    return sward_vec3_add(a, sward_vec3_scale(sward_vec3_sub(b, a), share));
}

sward_vec3 sward_light_sample(const sward_light_table *table, const sward_image *image, float u,
                              float v, bool wraps) {
    /* Half a texel on, the whole parts are those of the texel to the lower right. */
    const float x = u * (float)image->width + 0.5F;
    const float y = v * (float)image->height + 0.5F;
    const int32_t column = (int32_t)x;
    const int32_t row = (int32_t)y;
    const int32_t last = image->width - 1;
    const int32_t left = column > 0 ? column - 1 : wraps ? last : 0;
    const int32_t right = column <= last ? column : wraps ? 0 : last;
    sward_vec3 rows[2];
    for (int32_t i = 0; i < 2; i++) {
        const int32_t at = sward_clampi(row - 1 + i, 0, image->height - 1);
        rows[i] = mix(sward_light_read(table, sward_image_at(image, left, at)),
                      sward_light_read(table, sward_image_at(image, right, at)), x - (float)column);
    }
    return mix(rows[0], rows[1], y - (float)row);
}
