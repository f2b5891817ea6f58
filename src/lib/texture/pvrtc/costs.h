/* What each weight would cost each texel of a window, with the ends as they are. */
#ifndef SWARD_PVRTC_COSTS_H
#define SWARD_PVRTC_COSTS_H

#include "lib/texture/pvrtc/window.h"

/* A cost is the squared error, less that of the middle weight. Colour and alpha are each linear in
 * the weight, so it is a quartic in the weight's distance from the middle. */
typedef struct sward_pvrtc_costs {
    simd terms[4]; /* the first to fourth powers' */
    simd punched;  /* of making the texel clear */
} sward_pvrtc_costs;

/* The part that chance plays in choosing weights. */
typedef struct sward_pvrtc_chance {
    bit_simd state;
    float dither; /* the most by which a texel's ideal weight is shifted */
    float rivals; /* at 2 bpp, how likely each mode is to be tried beside the block's own */
} sward_pvrtc_chance;

/* Of four texels in a row. */
sward_pvrtc_costs sward_pvrtc_costs_at(const sward_pvrtc_window *window, int32_t i, int32_t j,
                                       sward_pvrtc_chance *chance);

static inline simd sward_pvrtc_cost(const simd terms[4], simd weights) {
    const simd off = SUB(weights, PVRTC_FULL_WEIGHT / 2.0F);
    return MUL(ADD(MUL(ADD(MUL(ADD(MUL(terms[3], off), terms[2]), off), terms[1]), off), terms[0]),
               off);
}

#endif
