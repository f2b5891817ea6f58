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

/* Sets the line's ceiling to the plane at this whole y. */
static void cross_plane(sward_noise_line *line, int32_t y) {
    const int32_t cell[2] = {(int32_t)floorf(line->x), (int32_t)floorf(line->z)};
    const float in[2] = {line->x - (float)cell[0], line->z - (float)cell[1]};
    const float shares[2][2] = {{1 - fade(in[0]), fade(in[0])}, {1 - fade(in[1]), fade(in[1])}};
    line->values[0] = line->values[1];
    line->slopes[0] = line->slopes[1];
    line->values[1] = line->slopes[1] = 0;
    for (int32_t k = 0; k < 2; k++) {
        const uint32_t layer = sward_hash(line->seed * 0x10001U + (uint32_t)(cell[1] + k));
        const uint32_t row = sward_hash(layer + (uint32_t)y);
        for (int32_t i = 0; i < 2; i++) {
            const uint32_t hash = sward_hash(row + (uint32_t)(cell[0] + i));
            const float share = shares[0][i] * shares[1][k];
            line->values[1] += share * (component(hash, 0) * (in[0] - (float)i) +
                                        component(hash, 2) * (in[1] - (float)k));
            line->slopes[1] += share * component(hash, 1);
        }
    }
}

float sward_noise_along(sward_noise_line *line, float y) {
    const int32_t cut = (int32_t)y;
    const int32_t cell = cut - (y < (float)cut);
    if (cell != line->cell) {
        if (cell != line->cell + 1)
            cross_plane(line, cell);
        cross_plane(line, cell + 1);
        line->cell = cell;
    }
    const float in = y - (float)cell;
    return 1.6F * sward_mix(line->values[0] + line->slopes[0] * in,
                            line->values[1] + line->slopes[1] * (in - 1), fade(in));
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

/* The noise's value and its slope along x, where a row crosses this whole x. */
static void cross_column(int32_t x, float y, uint32_t seed, float *value, float *slope) {
    const int32_t cell = (int32_t)floorf(y);
    const float in = y - (float)cell;
    uint32_t hashes[2];
    for (int32_t j = 0; j < 2; j++)
        hashes[j] = sward_hash(sward_hash(seed * 0x10001U + (uint32_t)(cell + j)) + (uint32_t)x);
    *value = sward_mix(component(hashes[0], 1) * in, component(hashes[1], 1) * (in - 1), fade(in));
    *slope = sward_mix(component(hashes[0], 0), component(hashes[1], 0), fade(in));
}

static void add_octave(float y, float step, float strength, uint32_t seed, float *row,
                       int32_t count) {
    float values[2];
    float slopes[2];
    cross_column(0, y, seed, &values[1], &slopes[1]);
    for (int32_t cell = 0, i = 0; i < count; cell++) {
        values[0] = values[1];
        slopes[0] = slopes[1];
        cross_column(cell + 1, y, seed, &values[1], &slopes[1]);
        for (; i < count && (float)i * step < (float)(cell + 1); i++) {
            const float in = (float)i * step - (float)cell;
            row[i] += strength * sward_mix(values[0] + slopes[0] * in,
                                           values[1] + slopes[1] * (in - 1), fade(in));
        }
    }
}

void sward_fractal2_row(float y, float size, int32_t octaves, uint32_t seed, float *row,
                        int32_t count) {
    for (int32_t i = 0; i < count; i++)
        row[i] = 0;
    for (int32_t octave = 0; octave < octaves; octave++) {
        const float fineness = (float)(1 << octave);
        add_octave(y / size * fineness, fineness / size, 1.8F / fineness,
                   seed + 101 * (uint32_t)octave, row, count);
    }
}
