#include "lib/texture/pvrtc/costs.h"

#include <float.h>

/* What the decoder loses on average by rounding a mix down. */
static const float ROUNDING_LOSS = 0.25F;

/* A channel of four texels as a line through the weights. */
typedef struct line {
    simd wanted, middle, slope;
} line;

static inline line line_at(const sward_pvrtc_window *window, int32_t channel, int32_t i,
                           int32_t j) {
    const simd a = simd_load(&window->ends[0][channel][j][i]);
    const simd b = simd_load(&window->ends[1][channel][j][i]);
    return (line){simd_load(&window->wanted[channel][j][i]),
                  SUB(MUL(ADD(a, b), 0.5F), ROUNDING_LOSS),
                  MUL(SUB(b, a), 1.0F / PVRTC_FULL_WEIGHT)};
}

static inline void add_line(sward_pvrtc_costs *costs, line channel, float share) {
    costs->terms[0] = ADD(costs->terms[0],
                          MUL(MUL(2 * share, SUB(channel.middle, channel.wanted)), channel.slope));
    costs->terms[1] = ADD(costs->terms[1], MUL(MUL(share, channel.slope), channel.slope));
}

/* Returns the square of how fast the texel changes at the middle weight, which scales its dither.
 * That is 0 for a clear texel, since to dither it leaves a haze. */
static simd add_premultiplied(sward_pvrtc_costs *costs, const sward_pvrtc_window *window, int32_t i,
                              int32_t j) {
    const float unit = 1.0F / UINT8_MAX;
    const line alpha = line_at(window, PVRTC_ALPHA, i, j);
    const simd aim = sward_pvrtc_alpha_aim(alpha.wanted);
    add_line(costs, (line){aim, alpha.middle, alpha.slope}, 1);
    simd steepness = MUL(alpha.slope, alpha.slope);
    simd punched = MUL(alpha.middle, SUB(MUL(2, aim), alpha.middle));
    for (int32_t c = 0; c < 3; c++) {
        const line colour = line_at(window, c, i, j);
        const simd wanted = MUL(MUL(colour.wanted, alpha.wanted), unit);
        const simd miss = SUB(MUL(MUL(colour.middle, alpha.middle), unit), wanted);
        const simd slope =
            MUL(ADD(MUL(colour.middle, alpha.slope), MUL(colour.slope, alpha.middle)), unit);
        const simd bend = MUL(MUL(colour.slope, alpha.slope), unit);
        costs->terms[0] = ADD(costs->terms[0], MUL(MUL(2, miss), slope));
        costs->terms[1] = ADD(costs->terms[1], ADD(MUL(slope, slope), MUL(MUL(2, miss), bend)));
        costs->terms[2] = ADD(costs->terms[2], MUL(MUL(2, slope), bend));
        costs->terms[3] = ADD(costs->terms[3], MUL(bend, bend));
        add_line(costs, colour, PVRTC_STRAIGHT_SHARE);
        punched = ADD(punched, SUB(MUL(wanted, wanted), MUL(miss, miss)));
        steepness = ADD(steepness, MUL(slope, slope));
    }
    costs->punched = simd_pick(LESS(alpha.wanted, UINT8_MAX), punched, costs->punched);
    return simd_pick(MORE(alpha.wanted, 0), steepness, simd_of(0));
}

sward_pvrtc_costs sward_pvrtc_costs_at(const sward_pvrtc_window *window, int32_t i, int32_t j,
                                       sward_pvrtc_chance *chance) {
    sward_pvrtc_costs costs = {.punched = simd_of(FLT_MAX)};
    simd steepness;
    if (window->is_opaque) {
        for (int32_t c = 0; c < 3; c++)
            add_line(&costs, line_at(window, c, i, j), 1);
        steepness = costs.terms[1];
    } else {
        steepness = add_premultiplied(&costs, window, i, j);
    }
    costs.terms[0] =
        ADD(costs.terms[0], MUL(MUL(2 * chance->dither, simd_random(&chance->state)), steepness));
    const simd seen = simd_load(&window->seen[j][i]);
#pragma GCC unroll 4
    for (int32_t power = 0; power < 4; power++)
        costs.terms[power] = MUL(costs.terms[power], seen);
    costs.punched = MUL(costs.punched, seen);
    return costs;
}
