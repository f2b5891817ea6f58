/* At 2 bpp a block has either one bit a texel, or two for every other texel, with those between
 * filled in from their neighbours, even across blocks. So each mode is tried from the weights that
 * there are, improving one stored texel at a time, and counting the ring around the block too. */
#include "lib/texture/pvrtc/steps.h"

#include <float.h>
#include <math.h>

enum {
    LEFT = PVRTC_WIDE / 2,
    RIGHT = LEFT + PVRTC_WIDE,
    TOP = PVRTC_WINDOW_TOP,
    BOTTOM = TOP + PVRTC_BLOCK_HEIGHT,
    RING_LEFT = LEFT - 1,
    RING_RIGHT = RING_LEFT + 3 * LANES,
};

/* The share of each neighbour in a texel that is filled in. */
typedef struct rule {
    float across, down;
} rule;

static const rule RULES[] = {
    [PVRTC_PLAIN] = {0, 0},
    [PVRTC_FOUR_WAY] = {0.25F, 0.25F},
    [PVRTC_HORIZONTAL] = {0.5F, 0},
    [PVRTC_VERTICAL] = {0, 0.5F},
};

/* What a stored texel can be: the two mixes, which win a tie, and then the two ends. */
static const float CHOICES[LANES] = {3, 5, 0, PVRTC_FULL_WEIGHT};

typedef struct trial {
    sward_pvrtc_plane terms[4];
    sward_pvrtc_plane across, down; /* both 0 where a texel is stored, or out of reach */
    sward_pvrtc_plane weights;
} trial;

static void price(trial *t, const sward_pvrtc_window *window, sward_pvrtc_chance *chance) {
    for (int32_t j = TOP - 1; j <= BOTTOM; j++) {
        for (int32_t i = RING_LEFT; i < RING_RIGHT; i += LANES) {
            const sward_pvrtc_costs costs = sward_pvrtc_costs_at(window, i, j, chance);
            for (int32_t power = 0; power < 4; power++)
                simd_store(&t->terms[power][j][i], costs.terms[power]);
        }
    }
}

/* Within the columns and rows given, of which the last are left out. */
static inline void set_rule(trial *t, sward_pvrtc_mode mode, int32_t left, int32_t right,
                            int32_t top, int32_t bottom) {
    for (int32_t j = top; j < bottom; j++) {
        for (int32_t i = left + (left + j + 1) % 2; i < right; i += 2) {
            t->across[j][i] = RULES[mode].across;
            t->down[j][i] = RULES[mode].down;
        }
    }
}

static sward_pvrtc_mode mode_beside(const sward_pvrtc_window *window, int32_t right, int32_t down) {
    return sward_pvrtc_block_at(window->draft, window->column + right, window->row + down)->mode;
}

static void set_ring_rules(trial *t, const sward_pvrtc_window *window) {
    memset(t->across, 0, sizeof t->across);
    memset(t->down, 0, sizeof t->down);
    set_rule(t, mode_beside(window, -1, 0), LEFT - 1, LEFT, TOP, BOTTOM);
    set_rule(t, mode_beside(window, 1, 0), RIGHT, RIGHT + 1, TOP, BOTTOM);
    set_rule(t, mode_beside(window, 0, -1), LEFT, RIGHT, TOP - 1, TOP);
    set_rule(t, mode_beside(window, 0, 1), LEFT, RIGHT, BOTTOM, BOTTOM + 1);
}

/* Of one texel, at four weights. */
static inline simd cost_at(const trial *t, int32_t i, int32_t j, simd weights) {
    const simd terms[4] = {simd_of(t->terms[0][j][i]), simd_of(t->terms[1][j][i]),
                           simd_of(t->terms[2][j][i]), simd_of(t->terms[3][j][i])};
    return sward_pvrtc_cost(terms, weights);
}

/* Of a texel that is filled in, were a neighbour with this share in it to change. */
static inline simd cost_beside(const trial *t, int32_t i, int32_t j, float share, simd changes) {
    if (share == 0)
        return simd_of(0);
    const float mean = t->across[j][i] * (t->weights[j][i - 1] + t->weights[j][i + 1]) +
                       t->down[j][i] * (t->weights[j - 1][i] + t->weights[j + 1][i]);
    return cost_at(t, i, j, simd_truncate(ADD(mean + 0.5F, MUL(share, changes))));
}

static void improve_texel(trial *t, int32_t i, int32_t j, bool has_one_bit) {
    const simd weights = simd_load(CHOICES);
    const simd changes = SUB(weights, t->weights[j][i]);
    const simd costs = ADD(ADD(ADD(ADD(cost_at(t, i, j, weights),
                                       cost_beside(t, i + 1, j, t->across[j][i + 1], changes)),
                                   cost_beside(t, i, j - 1, t->down[j - 1][i], changes)),
                               cost_beside(t, i, j + 1, t->down[j + 1][i], changes)),
                           cost_beside(t, i - 1, j, t->across[j][i - 1], changes));
    const int32_t inner = LANE(costs, 1) < LANE(costs, 0);
    const int32_t outer = 2 + (LANE(costs, 3) < LANE(costs, 2));
    const int32_t is_outer = has_one_bit | (LANE(costs, outer) < LANE(costs, inner));
    t->weights[j][i] = CHOICES[inner + (outer - inner) * is_outer];
}

static inline void load_terms(const trial *t, int32_t i, int32_t j, simd terms[4]) {
#pragma GCC unroll 4
    for (int32_t power = 0; power < 4; power++)
        terms[power] = simd_load(&t->terms[power][j][i]);
}

/* Gives each texel of the block whichever end is nearer. */
static void round_to_ends(trial *t) {
    const simd full = simd_of(PVRTC_FULL_WEIGHT);
    const simd none = simd_of(0);
    for (int32_t j = TOP; j < BOTTOM; j++) {
        for (int32_t i = LEFT; i < RIGHT; i += LANES) {
            simd terms[4];
            load_terms(t, i, j, terms);
            const whole_simd is_b =
                LESS(sward_pvrtc_cost(terms, full), sward_pvrtc_cost(terms, none));
            simd_store(&t->weights[j][i], simd_pick(is_b, full, none));
        }
    }
}

/* Writes the weights of the block and its ring as they would decode, and returns their cost. */
static float fill_in(const trial *t, sward_pvrtc_plane filled) {
    simd total = {0};
    for (int32_t j = TOP - 1; j <= BOTTOM; j++) {
        for (int32_t i = RING_LEFT; i < RING_RIGHT; i += LANES) {
            const simd across = simd_load(&t->across[j][i]);
            const simd down = simd_load(&t->down[j][i]);
            const simd mean = ADD(
                MUL(across,
                    ADD(simd_load(&t->weights[j][i - 1]), simd_load(&t->weights[j][i + 1]))),
                MUL(down, ADD(simd_load(&t->weights[j - 1][i]), simd_load(&t->weights[j + 1][i]))));
            const simd weights =
                simd_pick(MORE(ADD(across, down), 0), simd_truncate(ADD(mean, 0.5F)),
                          simd_load(&t->weights[j][i]));
            simd terms[4];
            load_terms(t, i, j, terms);
            total = ADD(total, sward_pvrtc_cost(terms, weights));
            simd_store(&filled[j][i], weights);
        }
    }
    return simd_sum(total);
}

static void try_mode(trial *t, sward_pvrtc_mode mode) {
    set_rule(t, mode, LEFT, RIGHT, TOP, BOTTOM);
    if (mode == PVRTC_PLAIN)
        round_to_ends(t);
    /* Down the columns, since each texel must wait for the one before it in its row. */
    for (int32_t i = 0; i < PVRTC_WIDE; i++) {
        for (int32_t j = i % 2; j < PVRTC_BLOCK_HEIGHT; j += 2) {
            const bool is_on_edge =
                i == 0 || j == 0 || i == PVRTC_WIDE - 1 || j == PVRTC_BLOCK_HEIGHT - 1;
            if (mode != PVRTC_PLAIN || is_on_edge)
                improve_texel(t, LEFT + i, TOP + j,
                              mode == PVRTC_PLAIN || sward_pvrtc_has_one_bit(mode, i, j));
        }
    }
}

void sward_pvrtc_modulate_2bpp(sward_pvrtc_window *window, sward_pvrtc_chance *chance) {
    static const sward_pvrtc_mode MODES[LANES] = {PVRTC_FOUR_WAY, PVRTC_HORIZONTAL, PVRTC_VERTICAL,
                                                  PVRTC_PLAIN};
    trial t;
    sward_pvrtc_plane before;
    sward_pvrtc_plane filled;
    memcpy(before, window->weights, sizeof before);
    memcpy(filled, window->weights, sizeof filled);
    price(&t, window, chance);
    set_ring_rules(&t, window);
    float least = FLT_MAX;
    const sward_pvrtc_mode own = window->block->mode;
    const simd dice = simd_random(&chance->state);
    for (int32_t m = 0; m < LANES; m++) {
        if (MODES[m] != own && fabsf(LANE(dice, m)) > chance->rivals)
            continue;
        memcpy(t.weights, before, sizeof before);
        try_mode(&t, MODES[m]);
        const float cost = fill_in(&t, filled);
        if (cost < least) {
            least = cost;
            window->block->mode = (uint8_t)MODES[m];
            memcpy(window->weights, filled, sizeof filled);
        }
    }
}
