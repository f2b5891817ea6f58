/* The best base there is for half a block, by branch and bound. */
#ifndef SWARD_TEXTURE_ETC1_EXACT_H
#define SWARD_TEXTURE_ETC1_EXACT_H

#include "lib/texture/etc1/half.h"

/* What each pixel's error would be in each channel, at each value. */
typedef struct sward_etc1_costs {
    float of[3][UINT8_MAX + 1][SWARD_ETC1_HALF];
} sward_etc1_costs;

void sward_etc1_cost(const sward_etc1_half *half, sward_etc1_costs *costs);

/* Gives `known` back if nothing in the box has less error. It counts down `trials_left`, and at 0
 * gives the best that it has found. */
sward_etc1_fit sward_etc1_fit_exactly(const sward_etc1_costs *costs, const sward_etc1_box *box,
                                      sward_etc1_fit known, int32_t *trials_left);

#endif
