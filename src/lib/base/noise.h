/* Seeded gradient noise that can repeat at any whole period. */
#ifndef SWARD_BASE_NOISE_H
#define SWARD_BASE_NOISE_H

#include <stdint.h>

/* Roughly -1 to 1, with one feature a unit. It repeats along x and y, unless the period is 0. */
float sward_noise2(float x, float y, int32_t x_period, int32_t y_period, uint32_t seed);
float sward_noise3(float x, float y, float z, uint32_t seed);

/* sward_noise3() along a line of fixed x and z, but for rounding. It is several times as quick
 * where y rises in small steps. */
typedef struct sward_noise_line {
    float x, z;
    uint32_t seed;
    int32_t cell;               /* that y was last in */
    float values[2], slopes[2]; /* on that cell's floor and its ceiling */
} sward_noise_line;

static inline sward_noise_line sward_noise_line_at(float x, float z, uint32_t seed) {
    return (sward_noise_line){.x = x, .z = z, .seed = seed, .cell = INT32_MIN};
}

float sward_noise_along(sward_noise_line *line, float y);

/* Octaves of sward_noise2(), each twice as fine and half as strong. */
float sward_fractal2(float x, float y, int32_t x_period, int32_t y_period, int32_t octaves,
                     uint32_t seed);

/* sward_fractal2(i / size, y / size, 0, 0, ...) for each i under `count`, but for rounding, and
 * many times as quick. */
void sward_fractal2_row(float y, float size, int32_t octaves, uint32_t seed, float *row,
                        int32_t count);

#endif
