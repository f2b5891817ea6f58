#include "lib/texture/etc1/search.h"

#include "lib/texture/etc1/exact.h"

/* Photographs rarely need so many. Coloured noise would take ten times more, to gain little. */
enum { TRIALS_A_FIT = 2000, TRIALS_TO_RECONCILE = 4000 };

/* A block but for its steps. */
typedef struct plan {
    bool is_flipped;
    int32_t bits;
    sward_etc1_fit fits[2];
} plan;

static int32_t error_of(const plan *p) {
    return p->fits[0].error + p->fits[1].error;
}

static void keep_better(const plan *tried, plan *best) {
    if (error_of(tried) < error_of(best))
        *best = *tried;
}

/* The place in the block of a pixel of a half. */
static int32_t pixel_of(bool is_flipped, int32_t half, int32_t i) {
    return is_flipped ? i / 2 * SWARD_ETC1_SIDE + half * 2 + i % 2 : half * SWARD_ETC1_HALF + i;
}

static void split(const sward_etc1_pixels *pixels, bool is_flipped, sward_etc1_half halves[2]) {
    for (int32_t half = 0; half < 2; half++)
        for (int32_t i = 0; i < SWARD_ETC1_HALF; i++)
            for (int32_t c = 0; c < 3; c++)
                halves[half].channels[c][i] = pixels->rgb[pixel_of(is_flipped, half, i)][c];
}

/* Where a half's base may lie, given the other's. */
static sward_etc1_box reach_of(const plan *p, int32_t half) {
    return p->bits == SWARD_ETC1_DIFFERENTIAL_BITS ? sward_etc1_reach(&p->fits[!half].base, half)
                                                   : sward_etc1_whole_box(p->bits);
}

static plan plan_quickly(const sward_etc1_half halves[2], bool is_flipped, int32_t bits) {
    plan p = {.is_flipped = is_flipped, .bits = bits};
    const sward_etc1_box whole = sward_etc1_whole_box(bits);
    p.fits[0] = sward_etc1_fit_mean(&halves[0], &whole);
    const sward_etc1_box reach = reach_of(&p, 1);
    p.fits[1] = sward_etc1_fit_mean(&halves[1], &reach);
    return p;
}

static void refit(const sward_etc1_half halves[2], plan *p) {
    for (int32_t half = 0; half < 2; half++) {
        const sward_etc1_box reach = reach_of(p, half);
        p->fits[half] = sward_etc1_refit(&halves[half], &reach, p->fits[half]);
    }
}

typedef struct search {
    sward_etc1_costs costs[2];
    int32_t trials_left;
    plan best;
} search;

/* A part of the search: the best base in each half's box, taken alone. */
typedef struct branch {
    plan plan;
    sward_etc1_box boxes[2];
} branch;

static bool holds(const sward_etc1_box *box, sward_etc1_base base) {
    for (int32_t c = 0; c < 3; c++)
        if (base.levels[c] < box->low[c] || base.levels[c] > box->high[c])
            return false;
    return true;
}

/* Finds new bases for those that their boxes no longer hold. False if they cannot beat the best. */
static bool settle(search *s, branch *b) {
    for (int32_t half = 0; half < 2 && error_of(&b->plan) < error_of(&s->best); half++) {
        sward_etc1_fit *fit = &b->plan.fits[half];
        const sward_etc1_fit too_poor = {fit->base, error_of(&s->best) - b->plan.fits[!half].error};
        if (!holds(&b->boxes[half], fit->base))
            *fit =
                sward_etc1_fit_exactly(&s->costs[half], &b->boxes[half], too_poor, &s->trials_left);
    }
    return error_of(&b->plan) < error_of(&s->best);
}

/* Where two differential bases lie too far apart, either the lower must rise to some level, or the
 * higher must fall within reach of what is below that level. */
static void reconcile(search *s, branch b) {
    if (!settle(s, &b))
        return;
    for (int32_t c = 0; c < 3; c++) {
        const int32_t low = b.plan.fits[1].base.levels[c] < b.plan.fits[0].base.levels[c];
        const int32_t reach = low ? -SWARD_ETC1_LEAST_DELTA : SWARD_ETC1_MOST_DELTA;
        const int32_t level = b.plan.fits[low].base.levels[c];
        const int32_t excess = b.plan.fits[!low].base.levels[c] - level - reach;
        if (excess <= 0)
            continue;
        branch risen = b;
        risen.boxes[low].low[c] = level + (excess + 1) / 2;
        b.boxes[low].high[c] = sward_clampi(b.boxes[low].high[c], 0, risen.boxes[low].low[c] - 1);
        b.boxes[!low].high[c] = b.boxes[low].high[c] + reach;
        reconcile(s, risen);
        reconcile(s, b);
        return;
    }
    s->best = b.plan;
}

static plan plan_exactly(const sward_etc1_half halves[2], bool is_flipped, int32_t least_bits,
                         plan known) {
    search s;
    s.best = known;
    for (int32_t half = 0; half < 2; half++)
        sward_etc1_cost(&halves[half], &s.costs[half]);
    for (int32_t bits = SWARD_ETC1_DIFFERENTIAL_BITS; bits >= least_bits; bits--) {
        const sward_etc1_box whole = sward_etc1_whole_box(bits);
        branch b = {{.is_flipped = is_flipped, .bits = bits}, {whole, whole}};
        for (int32_t half = 0; half < 2; half++) {
            sward_etc1_fit seed =
                sward_etc1_refit(&halves[half], &whole, sward_etc1_fit_mean(&halves[half], &whole));
            const int32_t too_poor = error_of(&s.best) - b.plan.fits[!half].error;
            seed.error = seed.error < too_poor ? seed.error : too_poor;
            s.trials_left = TRIALS_A_FIT;
            b.plan.fits[half] =
                sward_etc1_fit_exactly(&s.costs[half], &whole, seed, &s.trials_left);
        }
        s.trials_left = TRIALS_TO_RECONCILE;
        if (bits == SWARD_ETC1_DIFFERENTIAL_BITS)
            reconcile(&s, b);
        else
            keep_better(&b.plan, &s.best);
    }
    return s.best;
}

static sward_etc1_block block_of(const sward_etc1_half halves[2], const plan *p) {
    sward_etc1_block block = {p->is_flipped, p->bits, {p->fits[0].base, p->fits[1].base}, {0}};
    for (int32_t half = 0; half < 2; half++) {
        uint8_t steps[SWARD_ETC1_HALF];
        sward_etc1_choose_steps(&halves[half], block.bases[half], block.bits, steps);
        for (int32_t i = 0; i < SWARD_ETC1_HALF; i++)
            block.steps[pixel_of(block.is_flipped, half, i)] = steps[i];
    }
    return block;
}

sward_etc1_block sward_etc1_search(const sward_etc1_pixels *pixels, int32_t least_bits,
                                   bool is_best) {
    sward_etc1_half halves[2][2];
    plan best = {.fits = {{.error = INT32_MAX}}};
    for (int32_t flip = 0; flip < 2; flip++) {
        split(pixels, flip, halves[flip]);
        for (int32_t bits = least_bits; bits <= SWARD_ETC1_DIFFERENTIAL_BITS; bits++) {
            const plan tried = plan_quickly(halves[flip], flip, bits);
            keep_better(&tried, &best);
        }
    }
    refit(halves[best.is_flipped], &best);
    const bool likelier = best.is_flipped;
    for (int32_t i = 0; is_best && i < 2 && error_of(&best) > 0; i++)
        best = plan_exactly(halves[likelier != i], likelier != i, least_bits, best);
    return block_of(halves[best.is_flipped], &best);
}
