/* At 4 bpp each texel has a code of its own, so both modes can be solved outright. */
#include "lib/texture/pvrtc/steps.h"

typedef struct choice {
    simd weights, costs;
} choice;

static inline choice cheaper(choice first, choice second) {
    const whole_simd is_second = LESS(second.costs, first.costs);
    return (choice){simd_pick(is_second, second.weights, first.weights),
                    simd_pick(is_second, second.costs, first.costs)};
}

static inline choice priced(const sward_pvrtc_costs *costs, uint32_t code, bool is_punch_through) {
    const simd weights = simd_of((float)sward_pvrtc_weight(code, is_punch_through));
    return (choice){weights, sward_pvrtc_cost(costs->terms, weights)};
}

void sward_pvrtc_modulate_4bpp(sward_pvrtc_window *window, sward_pvrtc_chance *chance) {
    const int32_t left = PVRTC_NARROW / 2;
    simd weights[2][PVRTC_BLOCK_HEIGHT];
    simd saving = {0};
    for (int32_t j = 0; j < PVRTC_BLOCK_HEIGHT; j++) {
        const sward_pvrtc_costs costs =
            sward_pvrtc_costs_at(window, left, PVRTC_WINDOW_TOP + j, chance);
        const choice outer = cheaper(priced(&costs, 0, false), priced(&costs, 3, false));
        const choice inner = cheaper(priced(&costs, 1, false), priced(&costs, 2, false));
        const choice clear = {simd_of(PVRTC_PUNCHED), costs.punched};
        /* A tie goes to a mix, which lets the ends part to make a colour that neither can. */
        const choice plain = cheaper(inner, outer);
        const choice punch_through = cheaper(cheaper(priced(&costs, 1, true), outer), clear);
        weights[0][j] = plain.weights;
        weights[1][j] = punch_through.weights;
        saving = ADD(saving, SUB(plain.costs, punch_through.costs));
    }
    const bool is_punch_through = simd_sum(saving) > 0;
    window->block->mode = is_punch_through ? PVRTC_PUNCH_THROUGH : PVRTC_PLAIN;
    for (int32_t j = 0; j < PVRTC_BLOCK_HEIGHT; j++)
        simd_store(&window->weights[PVRTC_WINDOW_TOP + j][left], weights[is_punch_through][j]);
}
