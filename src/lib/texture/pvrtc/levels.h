/* The values that an end can hold, for red, green and blue in three lanes. */
#ifndef SWARD_PVRTC_LEVELS_H
#define SWARD_PVRTC_LEVELS_H

#include "lib/base/vector_types.h"
#include "lib/texture/pvrtc/format.h"

enum { PVRTC_WHITE = 31 };

/* In five bits, over which an end's levels lie as evenly as whole numbers can. */
static inline simd sward_pvrtc_nearest_level(simd values, int32_t end, int32_t alpha) {
    const bool is_opaque = alpha == PVRTC_OPAQUE;
    const float most = (float)((1 << sward_pvrtc_depth(end, 0, is_opaque)) - 1);
    const float most_blue = (float)((1 << sward_pvrtc_depth(end, 2, is_opaque)) - 1);
    const simd last = {most, most, most_blue, most};
    const simd place = simd_clamp(MUL(MUL(values, last), 1.0F / PVRTC_WHITE), simd_of(0), last);
    return simd_truncate(
        ADD(MUL(simd_truncate(ADD(place, 0.5F)), DIV((float)PVRTC_WHITE, last)), 0.5F));
}

static inline sward_pvrtc_colour sward_pvrtc_colour_of(simd values, int32_t alpha) {
    return (sward_pvrtc_colour){{(uint8_t)LANE(values, 0), (uint8_t)LANE(values, 1),
                                 (uint8_t)LANE(values, 2), (uint8_t)alpha}};
}

#endif
