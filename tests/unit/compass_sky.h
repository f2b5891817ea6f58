/* A sky whose colour in each direction is that direction, for the tests of sky boxes. */
#ifndef TESTS_COMPASS_SKY_H
#define TESTS_COMPASS_SKY_H

#include "lib/texture/cube.h"
#include "support.h"

static inline void compass_paint(uint8_t texel[4], sward_vec3 direction) {
    float unit[3];
    sward_vec3_store(sward_vec3_unit(direction), unit);
    for (size_t c = 0; c < 3; c++)
        texel[c] = (uint8_t)lrintf(127.5F + 127.5F * unit[c]);
    texel[3] = UINT8_MAX;
}

/* The world's direction, by the table of cube map faces in OpenGL's specification. */
static inline sward_vec3 compass_direction(int32_t face, int32_t x, int32_t y, int32_t side) {
    const float s = (float)(2 * x + 1) / (float)side - 1;
    const float t = (float)(2 * y + 1) / (float)side - 1;
    const sward_vec3 gl[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                             {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    return (sward_vec3){gl[face].x, gl[face].y, -gl[face].z};
}

static inline sward_cube compass_cube(int32_t side) {
    sward_cube cube;
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        CHECK(sward_image_create(side, side, &cube.faces[face], NULL));
        for (int32_t y = 0; y < side; y++)
            for (int32_t x = 0; x < side; x++)
                compass_paint(sward_image_at(&cube.faces[face], x, y),
                              compass_direction(face, x, y, side));
    }
    return cube;
}

/* Destroys the cube too. */
static inline void compass_check(sward_cube *cube, int32_t side, double slack) {
    sward_cube wanted = compass_cube(side);
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        CHECK(cube->faces[face].width == side && cube->faces[face].height == side);
        for (size_t i = 0; i < sward_image_bytes(&wanted.faces[face]); i++)
            CHECK_NEAR(cube->faces[face].pixels[i], wanted.faces[face].pixels[i], slack);
    }
    sward_cube_destroy(&wanted);
    sward_cube_destroy(cube);
}

#endif
