/* Least squares for one block's ends, with the weights and all other blocks held still. The error
 * is measured as the decoder would make it, modelled as a quadratic in the ends' moves, and
 * minimised over the values that ends can hold. */
#include "lib/texture/pvrtc/steps.h"

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/texture/pvrtc/levels.h"

/* How far a channel moves, in eight bits, when an end moves by 1. */
static const float COLOUR_STEP = 8.25F;
static const float ALPHA_STEP = 17;

/* Keeps the model solvable where the weights cannot tell A from B, in spite of rounding. */
static const float INERTIA = 0.3F;

/* Sums over texels of a value, times the shares of A and B in them. */
typedef struct pull {
    simd a, b;
} pull;

/* The same, times the products of those shares. */
typedef struct stiffness {
    simd aa, ab, bb;
} stiffness;

/* Lanes are texels. */
typedef struct sums {
    pull pulls[4];
    stiffness colour, alpha, coupling[3];
} sums;

/* Lanes are channels. A move (a, b) adds aa a a + 2 ab a b + bb b b - 2 (a pull.a + b pull.b) to
 * the error, and `coupling` is the like between the moves of colour and alpha. */
typedef struct model {
    pull pull;
    stiffness own, coupling;
    simd ends[2];
} model;

typedef struct candidate {
    simd ends[2];
    int32_t alphas[2];
    float cost;
} candidate;

static inline void add_pull(pull *sum, pull shares, simd value) {
    sum->a = ADD(sum->a, MUL(shares.a, value));
    sum->b = ADD(sum->b, MUL(shares.b, value));
}

static inline void add_stiffness(stiffness *sum, pull shares, simd value) {
    sum->aa = ADD(sum->aa, MUL(MUL(shares.a, shares.a), value));
    sum->ab = ADD(sum->ab, MUL(MUL(shares.a, shares.b), value));
    sum->bb = ADD(sum->bb, MUL(MUL(shares.b, shares.b), value));
}

/* `mix` is B's share, from 0 to 1. */
static inline simd decoded(const sward_pvrtc_window *window, int32_t channel, int32_t i, int32_t j,
                           simd mix) {
    const simd a = simd_load(&window->ends[0][channel][j][i]);
    return simd_truncate(ADD(a, MUL(SUB(simd_load(&window->ends[1][channel][j][i]), a), mix)));
}

static inline pull shares_at(const sward_pvrtc_window *window, int32_t i, int32_t j, simd mix) {
    const simd reach =
        MUL(sward_pvrtc_reach(window->block_width, i, j), simd_load(&window->seen[j][i]));
    return (pull){SUB(reach, MUL(reach, mix)), MUL(reach, mix)};
}

static inline void add_opaque(sums *s, const sward_pvrtc_window *window, int32_t i, int32_t j) {
    const simd mix = MUL(simd_load(&window->weights[j][i]), 1.0F / PVRTC_FULL_WEIGHT);
    const pull shares = shares_at(window, i, j, mix);
    add_stiffness(&s->colour, shares, simd_of(1));
#pragma GCC unroll 3
    for (int32_t c = 0; c < 3; c++)
        add_pull(&s->pulls[c], shares,
                 SUB(simd_load(&window->wanted[c][j][i]), decoded(window, c, i, j, mix)));
}

static inline void add_translucent(sums *s, const sward_pvrtc_window *window, int32_t i,
                                   int32_t j) {
    const float unit = 1.0F / UINT8_MAX;
    const simd weights = simd_load(&window->weights[j][i]);
    const whole_simd is_punched = LESS(weights, 0);
    const simd mix = MUL(simd_pick(is_punched, NEGATE(weights), weights), 1.0F / PVRTC_FULL_WEIGHT);
    const simd shown = simd_pick(is_punched, simd_of(0), simd_of(1));
    const pull shares = shares_at(window, i, j, mix);
    const simd alpha = MUL(MUL(decoded(window, PVRTC_ALPHA, i, j, mix), shown), unit);
    const simd wanted_alpha = simd_load(&window->wanted[PVRTC_ALPHA][j][i]);
    simd alpha_pull = SUB(sward_pvrtc_alpha_aim(wanted_alpha), MUL(alpha, UINT8_MAX));
    simd alpha_stiffness = simd_of(1);
#pragma GCC unroll 3
    for (int32_t c = 0; c < 3; c++) {
        const simd colour = decoded(window, c, i, j, mix);
        const simd wanted = simd_load(&window->wanted[c][j][i]);
        const simd miss = SUB(MUL(wanted, MUL(wanted_alpha, unit)), MUL(colour, alpha));
        const simd brightness = MUL(colour, unit);
        add_pull(&s->pulls[c], shares,
                 ADD(MUL(miss, alpha), MUL(SUB(wanted, colour), PVRTC_STRAIGHT_SHARE)));
        add_stiffness(&s->coupling[c], shares, MUL(brightness, alpha));
        alpha_pull = ADD(alpha_pull, MUL(miss, brightness));
        alpha_stiffness = ADD(alpha_stiffness, MUL(brightness, brightness));
    }
    add_pull(&s->pulls[PVRTC_ALPHA], shares, MUL(alpha_pull, shown));
    add_stiffness(&s->alpha, shares, MUL(alpha_stiffness, shown));
    add_stiffness(&s->colour, shares, ADD(MUL(alpha, alpha), PVRTC_STRAIGHT_SHARE));
}

static inline simd totals(simd r, simd g, simd b, simd a) {
    return (simd){simd_sum(r), simd_sum(g), simd_sum(b), simd_sum(a)};
}

SWARD_INLINE stiffness by_channel(stiffness r, stiffness g, stiffness b, stiffness a, simd scale) {
    return (stiffness){MUL(totals(r.aa, g.aa, b.aa, a.aa), scale),
                       MUL(totals(r.ab, g.ab, b.ab, a.ab), scale),
                       MUL(totals(r.bb, g.bb, b.bb, a.bb), scale)};
}

SWARD_INLINE model model_of(const sward_pvrtc_window *window, float stride, bool is_opaque) {
    sums s = {0};
    for (int32_t i = 0; i < 2 * window->block_width; i += LANES)
        for (int32_t j = 1; j < PVRTC_WINDOW_HEIGHT; j++)
            (is_opaque ? add_opaque : add_translucent)(&s, window, i, j);

    const simd steps = {COLOUR_STEP, COLOUR_STEP, COLOUR_STEP, ALPHA_STEP};
    const pull *p = s.pulls;
    model m = {
        .pull = {MUL(MUL(totals(p[0].a, p[1].a, p[2].a, p[3].a), steps), stride),
                 MUL(MUL(totals(p[0].b, p[1].b, p[2].b, p[3].b), steps), stride)},
        .own = by_channel(s.colour, s.colour, s.colour, s.alpha, MUL(steps, steps)),
        .coupling = by_channel(s.coupling[0], s.coupling[1], s.coupling[2], (stiffness){.aa = {0}},
                               MUL(steps, ALPHA_STEP)),
    };
    m.own.aa = ADD(m.own.aa, INERTIA);
    m.own.bb = ADD(m.own.bb, INERTIA);
    for (int32_t end = 0; end < 2; end++) {
        const uint8_t *channels = window->block->ends[end].channels;
        m.ends[end] = (simd){channels[0], channels[1], channels[2], channels[3]};
    }
    return m;
}

static inline simd cost_of(stiffness own, pull towards, pull move) {
    return ADD(MUL(move.a, ADD(MUL(own.aa, move.a), MUL(2, SUB(MUL(own.ab, move.b), towards.a)))),
               MUL(move.b, SUB(MUL(own.bb, move.b), MUL(2, towards.b))));
}

/* Takes the best colours to go with these alphas, if that beats the best so far. */
static void try_alphas(const model *m, int32_t alpha_a, int32_t alpha_b, candidate *best) {
    const stiffness own = m->own;
    const pull rise = {simd_of((float)alpha_a - LANE(m->ends[0], PVRTC_ALPHA)),
                       simd_of((float)alpha_b - LANE(m->ends[1], PVRTC_ALPHA))};
    const pull towards = {
        SUB(SUB(m->pull.a, MUL(m->coupling.aa, rise.a)), MUL(m->coupling.ab, rise.b)),
        SUB(SUB(m->pull.b, MUL(m->coupling.ab, rise.a)), MUL(m->coupling.bb, rise.b))};
    const float alpha_cost = LANE(cost_of(own, m->pull, rise), PVRTC_ALPHA);
    const simd free_b = DIV(SUB(MUL(own.aa, towards.b), MUL(own.ab, towards.a)),
                            SUB(MUL(own.aa, own.bb), MUL(own.ab, own.ab)));
    const simd free_a = DIV(SUB(towards.a, MUL(own.ab, free_b)), own.aa);
    const simd bound = cost_of(own, towards, (pull){free_a, free_b});
    if (alpha_cost + LANE(bound, 0) + LANE(bound, 1) + LANE(bound, 2) >= best->cost)
        return;

    const simd held_b = simd_clamp(free_b, NEGATE(m->ends[1]), SUB((float)PVRTC_WHITE, m->ends[1]));
    const simd ideal_a = ADD(m->ends[0], DIV(SUB(towards.a, MUL(own.ab, held_b)), own.aa));
    const simd a = sward_pvrtc_nearest_level(ideal_a, 0, alpha_a);
    const simd ideal_b =
        ADD(m->ends[1], DIV(SUB(towards.b, MUL(own.ab, SUB(a, m->ends[0]))), own.bb));
    const simd b = sward_pvrtc_nearest_level(ideal_b, 1, alpha_b);
    const simd costs = cost_of(own, towards, (pull){SUB(a, m->ends[0]), SUB(b, m->ends[1])});
    const candidate found = {
        {a, b}, {alpha_a, alpha_b}, alpha_cost + LANE(costs, 0) + LANE(costs, 1) + LANE(costs, 2)};
    if (found.cost < best->cost)
        *best = found;
}

/* The model of alpha holds only nearby, so alphas move a level at a time. */
static void try_nearby_alphas(const model *m, candidate *best) {
    static const int32_t ALPHAS[] = {0, 2, 4, 6, 8, 10, 12, 14, PVRTC_OPAQUE};
    const int32_t last = SWARD_COUNT(ALPHAS) - 1;
    const int32_t level_a = (best->alphas[0] + 1) / 2;
    const int32_t level_b = (best->alphas[1] + 1) / 2;
    for (int32_t a = level_a - (level_a > 0); a <= level_a + (level_a < last); a++)
        for (int32_t b = level_b - (level_b > 0); b <= level_b + (level_b < last); b++)
            if (a != level_a || b != level_b)
                try_alphas(m, ALPHAS[a], ALPHAS[b], best);
}

void sward_pvrtc_fit(const sward_pvrtc_window *window, float stride) {
    const model m =
        window->is_opaque ? model_of(window, stride, true) : model_of(window, stride, false);
    sward_pvrtc_colour *ends = window->block->ends;
    const int32_t now_a = ends[0].channels[PVRTC_ALPHA];
    const int32_t now_b = ends[1].channels[PVRTC_ALPHA];
    candidate best = {{m.ends[0], m.ends[1]}, {now_a, now_b}, 0};
    try_alphas(&m, now_a, now_b, &best);
    if (window->block->cover == PVRTC_MIXED)
        try_nearby_alphas(&m, &best);
    for (int32_t end = 0; end < 2; end++)
        ends[end] = sward_pvrtc_colour_of(best.ends[end], best.alphas[end]);
}
