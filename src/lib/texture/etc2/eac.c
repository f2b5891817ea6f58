#include "lib/texture/etc2/eac.h"

#include <math.h>
#include <stdlib.h>

enum { TABLES = 16, STEPS = 8, STEP_BITS = 3, MOST_MULTIPLIER = 15 };
enum { BASE_SHIFT = 56, MULTIPLIER_SHIFT = 52, TABLE_SHIFT = 48 };
enum { LOWEST = 3, HIGHEST = 7, TABLE_WITH_ZERO = 13 };

/* The last four steps of each table. The first four are each -1 less the same. */
static const uint8_t rises[TABLES][STEPS / 2] = {
    {2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12}, {2, 5, 7, 11}, {2, 6, 8, 10},
    {3, 6, 7, 10}, {2, 4, 7, 10}, {1, 5, 7, 9},  {1, 4, 7, 9},  {1, 3, 7, 9},  {1, 4, 6, 9},
    {2, 3, 6, 9},  {0, 1, 2, 9},  {3, 5, 7, 8},  {2, 4, 6, 8},
};

/* A base stands for `base * unit + bias`. */
typedef struct scale {
    int32_t low, high, unit, bias, least_base, most_base;
} scale;

static const scale scales[] = {
    [SWARD_EAC_ALPHA] = {0, 255, 1, 0, 0, 255},
    [SWARD_EAC_UNSIGNED] = {0, 2047, 8, 4, 0, 255},
    [SWARD_EAC_SIGNED] = {-1023, 1023, 8, 0, -127, 127},
};

typedef struct header {
    int32_t base, multiplier, table;
} header;

static int32_t offset_of(const scale *s, header h, int32_t step) {
    const int32_t rise = rises[h.table][step % (STEPS / 2)];
    /* With 11 bits, a multiplier of 0 stands for an eighth. */
    const int32_t stride = h.multiplier ? h.multiplier * s->unit : s->unit > 1;
    return (step < STEPS / 2 ? -1 - rise : rise) * stride;
}

static int32_t value_of(const scale *s, header h, int32_t step) {
    return sward_clampi(h.base * s->unit + s->bias + offset_of(s, h, step), s->low, s->high);
}

static int32_t shift_of(int32_t pixel) {
    return TABLE_SHIFT - STEP_BITS * (pixel + 1);
}

void sward_eac_decode(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES], sward_eac_range range,
                      int16_t values[SWARD_ETC1_PIXELS]) {
    const scale *s = &scales[range];
    const uint64_t word = sward_etc2_load(bytes);
    const int32_t base = bytes[0] > s->most_base ? bytes[0] - (UINT8_MAX + 1) : bytes[0];
    const header h = {sward_clampi(base, s->least_base, s->most_base), bytes[1] / TABLES,
                      bytes[1] % TABLES};
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
        values[p] = (int16_t)value_of(s, h, (int32_t)((word >> shift_of(p)) % STEPS));
}

uint8_t sward_eac_to_byte(int32_t value, sward_eac_range range) {
    const scale *s = &scales[range];
    const int32_t span = s->high - s->low;
    return (uint8_t)(((value - s->low) * UINT8_MAX + span / 2) / span);
}

uint16_t sward_eac_to_short(int32_t value, sward_eac_range range) {
    const scale *s = &scales[range];
    const int32_t span = s->high - s->low;
    return (uint16_t)(((value - s->low) * UINT16_MAX + span / 2) / span);
}

typedef struct search {
    const scale *scale;
    int16_t wanted[SWARD_ETC1_PIXELS];
    int32_t least, most;
    bool keeps_low, keeps_high; /* the end of the range must be one of the steps */
    header best;
    int32_t error;
} search;

static int16_t lesser(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

static int16_t greater(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

static int32_t error_of(const search *s, int32_t base, const int16_t offsets[STEPS]) {
    const int16_t centre = (int16_t)(base * s->scale->unit + s->scale->bias);
    int16_t values[STEPS], misses[SWARD_ETC1_PIXELS];
    for (int32_t step = 0; step < STEPS; step++)
        values[step] = lesser(greater((int16_t)(centre + offsets[step]), (int16_t)s->scale->low),
                              (int16_t)s->scale->high);
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
        misses[p] = INT16_MAX;
    for (int32_t step = 0; step < STEPS; step++)
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
            misses[p] = lesser(misses[p], greater((int16_t)(values[step] - s->wanted[p]),
                                                  (int16_t)(s->wanted[p] - values[step])));
    int32_t error = 0;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
        error += misses[p] * misses[p];
    return error;
}

/* The base that puts an offset nearest to a value. */
static int32_t base_for(const scale *s, int32_t offset, int32_t value) {
    const int32_t least = s->least_base * s->unit + s->bias;
    return s->least_base + (value - offset - least + s->unit / 2) / s->unit;
}

/* Tries those within `reach` of the base that centres the steps on the pixels. */
static void try_bases(search *s, header h, int32_t reach) {
    const scale *range = s->scale;
    int16_t offsets[STEPS];
    for (int32_t step = 0; step < STEPS; step++)
        offsets[step] = (int16_t)offset_of(range, h, step);
    const int32_t from_least = base_for(range, offsets[LOWEST], s->least);
    const int32_t from_most = base_for(range, offsets[HIGHEST], s->most);
    const int32_t low = s->keeps_high && from_most > 0 ? from_most : range->least_base;
    const int32_t high = s->keeps_low && from_least < UINT8_MAX ? from_least : range->most_base;
    const int32_t centre = sward_clampi((from_least + from_most) / 2, low, high);
    for (h.base = centre - reach < low ? low : centre - reach;
         h.base <= centre + reach && h.base <= high; h.base++) {
        const int32_t error = error_of(s, h.base, offsets);
        if (error < s->error) {
            s->best = h;
            s->error = error;
        }
        /* The error's root changes by at most 4 units a base, so those nearby cannot win either. */
        h.base += (int32_t)(sqrt(error) - sqrt(s->error)) / (4 * range->unit);
    }
}

static void try_table(search *s, int32_t table, bool is_wide) {
    const int32_t span = (2 * rises[table][LOWEST] + 1) * s->scale->unit;
    const int32_t spread = s->most - s->least;
    const int32_t under = spread / span; /* the most that does not overshoot */
    /* Near an end of the range, steps that overshoot are clamped and so not wasted. */
    const bool is_near_end =
        s->least - s->scale->low < spread / 2 || s->scale->high - s->most < spread / 2;
    const int32_t last = under + (!is_wide ? 1 : is_near_end ? under + 3 : 3);
    const int32_t least = s->scale->unit == 1; /* alpha's multiplier may not be 0 */
    for (int32_t m = sward_clampi(under - is_wide, least, MOST_MULTIPLIER);
         m <= last && m <= MOST_MULTIPLIER && s->error > 0; m++) {
        const int32_t slack = abs(m * span - spread) / s->scale->unit;
        try_bases(s, (header){0, m, table}, is_wide ? slack / 2 + m + 1 : 0);
    }
}

void sward_eac_encode(const uint16_t channel[SWARD_ETC1_PIXELS], sward_eac_range range,
                      bool is_best, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    const scale *to = &scales[range];
    search s = {.scale = to, .least = to->high, .most = to->low, .error = INT32_MAX};
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        const int32_t value =
            to->low + (channel[p] * (to->high - to->low) + UINT16_MAX / 2) / UINT16_MAX;
        s.wanted[p] = (int16_t)value;
        s.least = value < s.least ? value : s.least;
        s.most = value > s.most ? value : s.most;
    }
    s.keeps_low = range == SWARD_EAC_ALPHA && s.least == to->low;
    s.keeps_high = range == SWARD_EAC_ALPHA && s.most == to->high;
    /* Its steps run from -3 to 2 with no gaps, so it holds a nearly flat block exactly. */
    try_bases(&s, (header){0, to->unit == 1, TABLE_WITH_ZERO}, 1);
    for (int32_t table = 0; table < TABLES; table++)
        try_table(&s, table, false);
    try_bases(&s, s.best, s.best.multiplier + 1);
    for (int32_t table = 0; is_best && table < TABLES; table++)
        try_table(&s, table, true);
    uint64_t word = (uint64_t)(uint8_t)s.best.base << BASE_SHIFT |
                    (uint64_t)s.best.multiplier << MULTIPLIER_SHIFT |
                    (uint64_t)s.best.table << TABLE_SHIFT;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        int32_t nearest = INT32_MAX;
        for (int32_t step = 0; step < STEPS; step++) {
            const int32_t key = abs(value_of(to, s.best, step) - s.wanted[p]) * STEPS + step;
            nearest = key < nearest ? key : nearest;
        }
        word |= (uint64_t)(nearest % STEPS) << shift_of(p);
    }
    sward_etc2_store(word, bytes);
}
