/* A block's first ends lie either side of the mean of its window, along the principal axis. */
#include "lib/texture/pvrtc/steps.h"

#include <math.h>

#include "lib/base/scalar.h"
#include "lib/texture/pvrtc/levels.h"

enum { POWER_ITERATIONS = 4 };

/* How much a clear texel counts, where it can be punched through. */
static const float PUNCHED_SHARE = 0.1F;

/* At 2 bpp only the ends can make a texel clear, and alpha is slow to move once it is guessed. */
static const float WIDE_ALPHA_DEVIATIONS = 2.5F;

/* Towards light and opaque, so that neighbouring blocks agree on which end is which. */
static const simd FIRST_AXIS = {0.4F, 0.6F, 0.3F, 1};

/* Lanes are channels here. */
typedef struct spread {
    simd mean, covariance[4];
} spread;

static sward_pvrtc_cover cover_of(const sward_pvrtc_window *window) {
    simd hidden = {0};
    simd shown = {0};
    for (int32_t j = 1; j < PVRTC_WINDOW_HEIGHT; j++) {
        for (int32_t i = 0; i < 2 * window->block_width; i += LANES) {
            const simd reach = sward_pvrtc_reach(window->block_width, i, j);
            const simd alpha = simd_load(&window->wanted[PVRTC_ALPHA][j][i]);
            hidden = ADD(hidden, MUL(reach, SUB(UINT8_MAX, alpha)));
            shown = ADD(shown, MUL(reach, alpha));
        }
    }
    if (simd_sum(hidden) == 0)
        return PVRTC_SOLID;
    return simd_sum(shown) == 0 ? PVRTC_EMPTY : PVRTC_MIXED;
}

static spread measure(const sward_pvrtc_window *window) {
    const float clear_share = window->block_width == PVRTC_NARROW ? PUNCHED_SHARE : 1;
    spread s = {0};
    float total = 0;
    for (int32_t j = 1; j < PVRTC_WINDOW_HEIGHT; j++) {
        for (int32_t i = 0; i < 2 * window->block_width; i += LANES) {
            const simd reach = sward_pvrtc_reach(window->block_width, i, j);
            const whole_simd is_clear = EQUAL(simd_load(&window->wanted[PVRTC_ALPHA][j][i]), 0);
            const simd shares = simd_pick(is_clear, MUL(reach, clear_share), reach);
            total += simd_sum(shares);
#pragma GCC unroll 4
            for (int32_t k = 0; k < LANES; k++) {
                const simd texel = {window->wanted[0][j][i + k], window->wanted[1][j][i + k],
                                    window->wanted[2][j][i + k], window->wanted[3][j][i + k]};
                const simd part = MUL(LANE(shares, k), texel);
                s.mean = ADD(s.mean, part);
#pragma GCC unroll 4
                for (int32_t c = 0; c < 4; c++)
                    s.covariance[c] = ADD(s.covariance[c], MUL(part, LANE(texel, c)));
            }
        }
    }
    s.mean = DIV(s.mean, total);
    for (int32_t c = 0; c < 4; c++)
        s.covariance[c] = SUB(DIV(s.covariance[c], total), MUL(LANE(s.mean, c), s.mean));
    return s;
}

/* As long as the standard deviation. */
static simd principal_axis(const spread *s) {
    simd axis = FIRST_AXIS;
    float variance = 0;
    for (int32_t k = 0; k < POWER_ITERATIONS; k++) {
        simd next = {0};
        for (int32_t c = 0; c < 4; c++)
            next = ADD(next, MUL(s->covariance[c], LANE(axis, c)));
        variance = sqrtf(simd_sum(MUL(next, next)));
        if (variance > 0)
            axis = DIV(next, variance);
    }
    return MUL(axis, sqrtf(variance));
}

/* Translucent ends have even alphas. */
static int32_t nearest_alpha(float alpha) {
    const float value = sward_clampf(alpha * PVRTC_OPAQUE / UINT8_MAX, 0, PVRTC_OPAQUE);
    return value > PVRTC_OPAQUE - 0.5F ? PVRTC_OPAQUE : 2 * (int32_t)((value + 1) / 2);
}

void sward_pvrtc_guess(const sward_pvrtc_window *window, float deviations) {
    const spread s = measure(window);
    const bool is_wide = window->block_width == PVRTC_WIDE;
    const simd reach = {deviations, deviations, deviations,
                        is_wide ? WIDE_ALPHA_DEVIATIONS : deviations};
    const simd axis = MUL(principal_axis(&s), reach);
    window->block->cover = (uint8_t)cover_of(window);
    window->block->mode = is_wide ? PVRTC_FOUR_WAY : PVRTC_PLAIN;
    for (int32_t end = 0; end < 2; end++) {
        const simd colour = end ? ADD(s.mean, axis) : SUB(s.mean, axis);
        const int32_t alpha = nearest_alpha(LANE(colour, PVRTC_ALPHA));
        const simd values =
            sward_pvrtc_nearest_level(MUL(colour, (float)PVRTC_WHITE / UINT8_MAX), end, alpha);
        window->block->ends[end] = sward_pvrtc_colour_of(values, alpha);
    }
}
