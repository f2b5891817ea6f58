/* Colours are kept as sRGB bytes, but glTF's, and MTL's as renderers read them, are linear. */
#ifndef SWARD_TEXTURE_SRGB_H
#define SWARD_TEXTURE_SRGB_H

#include <math.h>
#include <stdint.h>

/* All from 0 to 1. Less than 0 counts as 0. */

static inline double sward_srgb_decode(double srgb) {
    return srgb <= 0.04045 ? fmax(srgb, 0) / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

static inline double sward_srgb_encode(double light) {
    return light <= 0.0031308 ? fmax(light, 0) * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static inline double sward_linear_light(uint8_t byte) {
    return sward_srgb_decode(byte / 255.0);
}

enum { SWARD_SRGB_STEPS = 8191 };

/* For whole images. */
typedef struct sward_srgb_tables {
    float light[UINT8_MAX + 1];
    uint8_t bytes[SWARD_SRGB_STEPS + 1];
} sward_srgb_tables;

static inline void sward_srgb_tables_fill(sward_srgb_tables *tables) {
    for (int32_t byte = 0, step = 0; byte <= UINT8_MAX; byte++) {
        const double end = SWARD_SRGB_STEPS * sward_srgb_decode((byte + 0.5) / UINT8_MAX);
        tables->light[byte] = (float)sward_linear_light((uint8_t)byte);
        for (; step < end && step <= SWARD_SRGB_STEPS; step++)
            tables->bytes[step] = (uint8_t)byte;
    }
}

static inline uint8_t sward_srgb_byte(const sward_srgb_tables *tables, float light) {
    return tables->bytes[light > 0 ? light < 1 ? (int32_t)(light * SWARD_SRGB_STEPS + 0.5F)
                                               : SWARD_SRGB_STEPS
                                   : 0];
}

#endif
