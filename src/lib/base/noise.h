/* Seeded gradient noise that can repeat at any whole period. */
#ifndef SWARD_BASE_NOISE_H
#define SWARD_BASE_NOISE_H

#include <stdint.h>

/* Roughly -1 to 1, with one feature a unit. It repeats along x and y, unless the period is 0. */
float sward_noise2(float x, float y, int32_t x_period, int32_t y_period, uint32_t seed);
float sward_noise3(float x, float y, float z, uint32_t seed);

/* Octaves of sward_noise2(), each twice as fine and half as strong. */
float sward_fractal2(float x, float y, int32_t x_period, int32_t y_period, int32_t octaves,
                     uint32_t seed);

#endif
