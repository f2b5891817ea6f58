#include "lib/texture/etc1/search.h"

#include "lib/base/scalar.h"

static int32_t choose_steps(const sward_etc1_pixels *pixels, int32_t half,
                            sward_etc1_block *block) {
    uint8_t palette[SWARD_ETC1_STEPS][3];
    sward_etc1_palette(block->bases[half], block->bits, palette);
    int32_t total = 0;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        if (sward_etc1_half_of(p, block->is_flipped) != half)
            continue;
        int32_t least = INT32_MAX;
        for (int32_t step = 0; step < SWARD_ETC1_STEPS; step++) {
            int32_t error = 0;
            for (int32_t c = 0; c < 3; c++)
                error +=
                    (pixels->rgb[p][c] - palette[step][c]) * (pixels->rgb[p][c] - palette[step][c]);
            if (error < least) {
                least = error;
                block->steps[p] = (uint8_t)step;
            }
        }
        total += least;
    }
    return total;
}

static bool place_bases(const sward_etc1_pixels *pixels, sward_etc1_block *block) {
    bool is_near = true;
    for (int32_t c = 0; c < 3; c++) {
        int32_t sums[2] = {0};
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
            sums[sward_etc1_half_of(p, block->is_flipped)] += pixels->rgb[p][c];
        for (int32_t half = 0; half < 2; half++)
            block->bases[half].levels[c] =
                (uint8_t)((sums[half] * ((1 << block->bits) - 1) + 4 * UINT8_MAX) /
                          (8 * UINT8_MAX));
        const int32_t delta = block->bases[1].levels[c] - block->bases[0].levels[c];
        is_near = is_near && delta >= SWARD_ETC1_LEAST_DELTA && delta <= SWARD_ETC1_MOST_DELTA;
    }
    return is_near;
}

sward_etc1_block sward_etc1_search(const sward_etc1_pixels *pixels, bool is_best) {
    (void)is_best;
    sward_etc1_block best = {0};
    int32_t best_error = INT32_MAX;
    for (int32_t flip = 0; flip < 2; flip++) {
        sward_etc1_block block = {.is_flipped = flip, .bits = SWARD_ETC1_DIFFERENTIAL_BITS};
        if (!place_bases(pixels, &block)) {
            block.bits = SWARD_ETC1_PLAIN_BITS;
            place_bases(pixels, &block);
        }
        int32_t total = 0;
        for (int32_t half = 0; half < 2; half++) {
            int32_t least = INT32_MAX;
            for (int32_t table = 0; table < SWARD_ETC1_TABLES; table++) {
                sward_etc1_block tried = block;
                tried.bases[half].table = (uint8_t)table;
                const int32_t error = choose_steps(pixels, half, &tried);
                if (error < least) {
                    least = error;
                    block = tried;
                }
            }
            total += least;
        }
        if (total < best_error) {
            best_error = total;
            best = block;
        }
    }
    return best;
}
