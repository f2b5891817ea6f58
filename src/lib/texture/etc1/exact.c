/* A pixel has one step for all three channels. If each channel could choose its own, the error
 * could only be less, and would be a sum of three terms of one level each. So those terms are
 * floors that rule out nearly every base untried. */
#include "lib/texture/etc1/exact.h"

enum { RED, GREEN, BLUE, MOST_LEVELS = 1 << SWARD_ETC1_DIFFERENTIAL_BITS };

/* One level of one channel, under one table. */
typedef struct choice {
    const float *costs[SWARD_ETC1_STEPS];
    int32_t floor;
    uint8_t level;
} choice;

typedef struct channel {
    choice choices[MOST_LEVELS];
    int32_t count, floor;
} channel;

/* Of two channels together. */
typedef struct sums {
    float costs[SWARD_ETC1_STEPS][SWARD_ETC1_HALF];
} sums;

typedef struct hunt {
    sward_etc1_fit best;
    int32_t trials_left;
} hunt;

void sward_etc1_cost(const sward_etc1_half *restrict half, sward_etc1_costs *restrict costs) {
    for (int32_t c = 0; c < 3; c++) {
        for (int32_t value = 0; value <= UINT8_MAX; value++) {
            for (int32_t p = 0; p < SWARD_ETC1_HALF; p++) {
                const float miss = half->channels[c][p] - (float)value;
                costs->of[c][value][p] = miss * miss;
            }
        }
    }
}

SWARD_INLINE int32_t least_total(const float *a, const float *b, const float *c, const float *d) {
    int32_t total = 0;
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        total += (int32_t)sward_etc1_lesser(sward_etc1_lesser(a[p], b[p]),
                                            sward_etc1_lesser(c[p], d[p]));
    return total;
}

SWARD_INLINE int32_t add_up(const float *const a[SWARD_ETC1_STEPS], const choice *b,
                            sums *restrict out) {
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++) {
        out->costs[0][p] = a[0][p] + b->costs[0][p];
        out->costs[1][p] = a[1][p] + b->costs[1][p];
        out->costs[2][p] = a[2][p] + b->costs[2][p];
        out->costs[3][p] = a[3][p] + b->costs[3][p];
    }
    return least_total(out->costs[0], out->costs[1], out->costs[2], out->costs[3]);
}

/* Those with a floor under `ceiling`, the lowest first. */
static void list_choices(const sward_etc1_costs *costs, const sward_etc1_box *box, int32_t c,
                         int32_t table, int32_t ceiling, channel *out) {
    out->count = 0;
    for (int32_t level = box->low[c]; level <= box->high[c]; level++) {
        choice next = {.level = (uint8_t)level};
        for (int32_t step = 0; step < SWARD_ETC1_STEPS; step++)
            next.costs[step] = costs->of[c][sward_etc1_value(level, box->bits, table, step)];
        next.floor = least_total(next.costs[0], next.costs[1], next.costs[2], next.costs[3]);
        if (next.floor >= ceiling)
            continue;
        int32_t at = out->count++;
        for (; at > 0 && out->choices[at - 1].floor > next.floor; at--)
            out->choices[at] = out->choices[at - 1];
        out->choices[at] = next;
    }
    out->floor = out->count ? out->choices[0].floor : ceiling;
}

static void try_blues(const choice *red, const choice *green, const channel *blues, uint8_t table,
                      hunt *h) {
    sums two;
    const int32_t floor = add_up(red->costs, green, &two);
    const float *const rows[SWARD_ETC1_STEPS] = {two.costs[0], two.costs[1], two.costs[2],
                                                 two.costs[3]};
    int32_t b = 0;
    for (; b < blues->count && floor + blues->choices[b].floor < h->best.error; b++) {
        sums three;
        const int32_t error = add_up(rows, &blues->choices[b], &three);
        if (error < h->best.error)
            h->best = (sward_etc1_fit){{{red->level, green->level, blues->choices[b].level}, table},
                                       error};
    }
    h->trials_left -= 1 + b;
}

static void try_table(const sward_etc1_costs *costs, const sward_etc1_box *box, uint8_t table,
                      hunt *h) {
    channel channels[3];
    for (int32_t c = 0, spare = h->best.error; c < 3; spare -= channels[c++].floor) {
        list_choices(costs, box, c, table, spare, &channels[c]);
        h->trials_left -= box->high[c] - box->low[c] + 1;
        if (!channels[c].count)
            return;
    }
    for (int32_t r = 0; r < channels[RED].count && h->trials_left > 0; r++) {
        const choice *red = &channels[RED].choices[r];
        for (int32_t g = 0; g < channels[GREEN].count; g++) {
            const choice *green = &channels[GREEN].choices[g];
            if (red->floor + green->floor + channels[BLUE].floor >= h->best.error)
                break;
            try_blues(red, green, &channels[BLUE], table, h);
        }
    }
}

sward_etc1_fit sward_etc1_fit_exactly(const sward_etc1_costs *costs, const sward_etc1_box *box,
                                      sward_etc1_fit known, int32_t *trials_left) {
    hunt h = {known, *trials_left};
    /* Outwards from the known table, so that the likeliest are tried before the trials run out. */
    for (int32_t i = 0; i < 2 * SWARD_ETC1_TABLES && h.best.error > 0 && h.trials_left > 0; i++) {
        const int32_t table = known.base.table + (i % 2 ? -(i + 1) : i) / 2;
        if (table >= 0 && table < SWARD_ETC1_TABLES)
            try_table(costs, box, (uint8_t)table, &h);
    }
    *trials_left = h.trials_left;
    return h.best;
}
