#include "lib/texture/pvrtc/costs.h"

#include <float.h>

/* What the decoder loses on average by rounding a mix down. */
static const float ROUNDING_LOSS = 0.25F;

/* A channel of four texels as a line through the weights. */
typedef struct line {
    lanes wanted, middle, slope;
} line;

static inline line line_at(const sward_pvrtc_window *window, int32_t channel, int32_t i,
                           int32_t j) {
    const lanes a = lanes_load(&window->ends[0][channel][j][i]);
    const lanes b = lanes_load(&window->ends[1][channel][j][i]);
    return (line){lanes_load(&window->wanted[channel][j][i]), (a + b) * 0.5F - ROUNDING_LOSS,
                  (b - a) * (1.0F / PVRTC_FULL_WEIGHT)};
}

static inline void add_line(sward_pvrtc_costs *costs, line channel, float share) {
    costs->terms[0] += 2 * share * (channel.middle - channel.wanted) * channel.slope;
    costs->terms[1] += share * channel.slope * channel.slope;
}

/* Returns the square of how fast the texel changes at the middle weight, which scales its dither.
 * That is 0 for a clear texel, since to dither it leaves a haze. */
static lanes add_premultiplied(sward_pvrtc_costs *costs, const sward_pvrtc_window *window,
                               int32_t i, int32_t j) {
    const float unit = 1.0F / UINT8_MAX;
    const line alpha = line_at(window, PVRTC_ALPHA, i, j);
    const lanes aim = sward_pvrtc_alpha_aim(alpha.wanted);
    add_line(costs, (line){aim, alpha.middle, alpha.slope}, 1);
    lanes steepness = alpha.slope * alpha.slope;
    lanes punched = alpha.middle * (2 * aim - alpha.middle);
    for (int32_t c = 0; c < 3; c++) {
        const line colour = line_at(window, c, i, j);
        const lanes wanted = colour.wanted * alpha.wanted * unit;
        const lanes miss = colour.middle * alpha.middle * unit - wanted;
        const lanes slope = (colour.middle * alpha.slope + colour.slope * alpha.middle) * unit;
        const lanes bend = colour.slope * alpha.slope * unit;
        costs->terms[0] += 2 * miss * slope;
        costs->terms[1] += slope * slope + 2 * miss * bend;
        costs->terms[2] += 2 * slope * bend;
        costs->terms[3] += bend * bend;
        add_line(costs, colour, PVRTC_STRAIGHT_SHARE);
        punched += wanted * wanted - miss * miss;
        steepness += slope * slope;
    }
    costs->punched = lanes_pick(alpha.wanted < UINT8_MAX, punched, costs->punched);
    return lanes_pick(alpha.wanted > 0, steepness, lanes_of(0));
}

sward_pvrtc_costs sward_pvrtc_costs_at(const sward_pvrtc_window *window, int32_t i, int32_t j,
                                       sward_pvrtc_chance *chance) {
    sward_pvrtc_costs costs = {.punched = lanes_of(FLT_MAX)};
    lanes steepness;
    if (window->is_opaque) {
        for (int32_t c = 0; c < 3; c++)
            add_line(&costs, line_at(window, c, i, j), 1);
        steepness = costs.terms[1];
    } else {
        steepness = add_premultiplied(&costs, window, i, j);
    }
    costs.terms[0] += 2 * chance->dither * lanes_random(&chance->state) * steepness;
    const lanes seen = lanes_load(&window->seen[j][i]);
#pragma GCC unroll 4
    for (int32_t power = 0; power < 4; power++)
        costs.terms[power] *= seen;
    costs.punched *= seen;
    return costs;
}
