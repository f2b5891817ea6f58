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

#endif
