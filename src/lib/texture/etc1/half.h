/* Bases for one half of a block. Errors are squared, in RGB, with each pixel at its best step. */
#ifndef SWARD_TEXTURE_ETC1_HALF_H
#define SWARD_TEXTURE_ETC1_HALF_H

#include "lib/texture/etc1/block.h"

enum { SWARD_ETC1_HALF = SWARD_ETC1_PIXELS / 2 };

/* Floats, which every SIMD unit can compare, hold all these whole numbers and their errors exactly.
 * So no result depends on the machine. */
typedef struct sward_etc1_half {
    float channels[3][SWARD_ETC1_HALF];
} sward_etc1_half;

typedef struct sward_etc1_fit {
    sward_etc1_base base;
    int32_t error;
} sward_etc1_fit;

/* The levels that a base may have, with both ends included. */
typedef struct sward_etc1_box {
    int32_t bits, low[3], high[3];
} sward_etc1_box;

static inline sward_etc1_box sward_etc1_whole_box(int32_t bits) {
    const int32_t top = (1 << bits) - 1;
    return (sward_etc1_box){bits, {0, 0, 0}, {top, top, top}};
}

/* Where a differential half's base may lie, given the other's. */
static inline sward_etc1_box sward_etc1_reach(const sward_etc1_base *other, int32_t half) {
    sward_etc1_box box = sward_etc1_whole_box(SWARD_ETC1_DIFFERENTIAL_BITS);
    for (int32_t c = 0; c < 3; c++) {
        const int32_t level = other->levels[c], top = box.high[c];
        box.low[c] =
            sward_clampi(level + (half ? SWARD_ETC1_LEAST_DELTA : -SWARD_ETC1_MOST_DELTA), 0, top);
        box.high[c] =
            sward_clampi(level + (half ? SWARD_ETC1_MOST_DELTA : -SWARD_ETC1_LEAST_DELTA), 0, top);
    }
    return box;
}

static inline float sward_etc1_lesser(float a, float b) {
    return a < b ? a : b;
}

/* Whole numbers may be added in any order, so the compiler can add these side by side. */
static inline int32_t sward_etc1_total(const float errors[SWARD_ETC1_HALF]) {
    int32_t total = 0;
    for (int32_t p = 0; p < SWARD_ETC1_HALF; p++)
        total += (int32_t)errors[p];
    return total;
}

void sward_etc1_choose_steps(const sward_etc1_half *half, sward_etc1_base base, int32_t bits,
                             uint8_t steps[SWARD_ETC1_HALF]);

/* The colour in the box that is nearest to the mean, with the best of the tables that suit its
 * contrast. */
sward_etc1_fit sward_etc1_fit_mean(const sward_etc1_half *half, const sward_etc1_box *box);

/* Moves the base to suit the steps that it gives the pixels, if that is better. */
sward_etc1_fit sward_etc1_refit(const sward_etc1_half *half, const sward_etc1_box *box,
                                sward_etc1_fit fit);

#endif
