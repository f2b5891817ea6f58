/* Colours are kept as sRGB bytes, but glTF's, and MTL's as renderers read them, are linear. */
#ifndef SWARD_FORMATS_SRGB_H
#define SWARD_FORMATS_SRGB_H

#include <math.h>
#include <stdint.h>

/* From 0 to 1. */
static inline double sward_linear_light(uint8_t byte) {
    const double srgb = byte / 255.0;
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

#endif
