/* What the makers of cubes share: where texels point, and their colours in linear light. */
#ifndef SWARD_TEXTURE_CUBE_SAMPLING_H
#define SWARD_TEXTURE_CUBE_SAMPLING_H

#include "lib/texture/cube.h"

/* A place on a face: 0 to 1 from its top left. */
typedef struct sward_cube_place {
    int32_t face;
    float u, v;
} sward_cube_place;

/* Directions are the world's, and of any length but 0. */
sward_vec3 sward_cube_direction(sward_cube_place place);
sward_cube_place sward_cube_place_of(sward_vec3 direction);

/* Black and clear. `cube` is zeroed on failure. */
bool sward_cube_create(int32_t side, sward_cube *cube, sward_error *error);

enum { SWARD_LIGHT_STEPS = 4096 }; /* enough for every byte to come back as itself */

typedef struct sward_light_table {
    float linear[UINT8_MAX + 1];
    uint8_t bytes[SWARD_LIGHT_STEPS + 1];
} sward_light_table;

void sward_light_table_fill(sward_light_table *table);

static inline sward_vec3 sward_light_read(const sward_light_table *table, const uint8_t texel[4]) {
    return (sward_vec3){table->linear[texel[0]], table->linear[texel[1]], table->linear[texel[2]]};
}

/* Opaque. Each channel is from 0 to 1. */
void sward_light_write(const sward_light_table *table, sward_vec3 light, uint8_t texel[4]);

/* Bilinear. The top and bottom are clamped, and so are the sides unless it wraps. */
sward_vec3 sward_light_sample(const sward_light_table *table, const sward_image *image, float u,
                              float v, bool wraps);

#endif
