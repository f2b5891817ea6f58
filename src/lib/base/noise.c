/* After K. Perlin, "Improving Noise", 2002, with hashed gradients in place of a table. */
#include "lib/base/noise.h"

#include <math.h>

#include "lib/base/scalar.h"

static float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* One of four signed bytes of a hash, as -1 to 1. */
static float component(uint32_t hash, uint32_t which) {
    return (float)((hash >> (8 * which)) & UINT8_MAX) / 127.5F - 1;
}

static uint32_t wrap(int32_t cell, int32_t period) {
    return (uint32_t)(period ? (cell % period + period) % period : cell);
}

float sward_noise2(float x, float y, int32_t x_period, int32_t y_period, uint32_t seed) {
    const int32_t cell[2] = {(int32_t)floorf(x), (int32_t)floorf(y)};
    const float in[2] = {x - (float)cell[0], y - (float)cell[1]};
    float rows[2];
    for (int32_t j = 0; j < 2; j++) {
        const uint32_t row = sward_hash(seed * 0x10001U + wrap(cell[1] + j, y_period));
        float corners[2];
        for (int32_t i = 0; i < 2; i++) {
            const uint32_t hash = sward_hash(row + wrap(cell[0] + i, x_period));
            corners[i] =
                component(hash, 0) * (in[0] - (float)i) + component(hash, 1) * (in[1] - (float)j);
        }
        rows[j] = sward_mix(corners[0], corners[1], fade(in[0]));
    }
    return 1.8F * sward_mix(rows[0], rows[1], fade(in[1]));
}

float sward_noise3(float x, float y, float z, uint32_t seed) {
    const int32_t cell[3] = {(int32_t)floorf(x), (int32_t)floorf(y), (int32_t)floorf(z)};
    const float in[3] = {x - (float)cell[0], y - (float)cell[1], z - (float)cell[2]};
    float layers[2];
    for (int32_t k = 0; k < 2; k++) {
        const uint32_t layer = sward_hash(seed * 0x10001U + (uint32_t)(cell[2] + k));
        float rows[2];
        for (int32_t j = 0; j < 2; j++) {
            const uint32_t row = sward_hash(layer + (uint32_t)(cell[1] + j));
            float corners[2];
            for (int32_t i = 0; i < 2; i++) {
                const uint32_t hash = sward_hash(row + (uint32_t)(cell[0] + i));
                corners[i] = component(hash, 0) * (in[0] - (float)i) +
                             component(hash, 1) * (in[1] - (float)j) +
                             component(hash, 2) * (in[2] - (float)k);
            }
            rows[j] = sward_mix(corners[0], corners[1], fade(in[0]));
        }
        layers[k] = sward_mix(rows[0], rows[1], fade(in[1]));
    }
    return 1.6F * sward_mix(layers[0], layers[1], fade(in[2]));
}

float sward_fractal2(float x, float y, int32_t x_period, int32_t y_period, int32_t octaves,
                     uint32_t seed) {
    float sum = 0;
    for (int32_t octave = 0; octave < octaves; octave++) {
        const int32_t fineness = 1 << octave;
        sum += sward_noise2(x * (float)fineness, y * (float)fineness, x_period * fineness,
                            y_period * fineness, seed + 101 * (uint32_t)octave) /
               (float)fineness;
    }
    return sum;
}
