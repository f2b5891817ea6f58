/* The texels that one block's ends reach: the block, and half a block on every side. The encoder
 * improves a draft through one window at a time.
 *
 * A window reads the blocks of the rows above and below and the nearer half of their texels, and
 * writes no more than that half, so rows that are two apart can be worked on at once. */
#ifndef SWARD_PVRTC_WINDOW_H
#define SWARD_PVRTC_WINDOW_H

#include "lib/base/vector_types.h"
#include "lib/texture/pvrtc/draft.h"

enum {
    PVRTC_WINDOW_WIDTH = 2 * PVRTC_WIDE, /* of which 4 bpp uses half */
    PVRTC_WINDOW_HEIGHT = 2 * PVRTC_BLOCK_HEIGHT,
    PVRTC_WINDOW_TOP = PVRTC_BLOCK_HEIGHT / 2, /* the block's own first row */
};

/* Error is that of premultiplied RGBA, and this much of that of straight RGB: a GPU filters before
 * it multiplies, so the colour of a clear texel shows beside one that is not. */
static const float PVRTC_STRAIGHT_SHARE = 0.02F;

/* A faint haze or a faint hole costs almost nothing squared, so alpha aims past 0 and 255. */
static inline simd sward_pvrtc_alpha_aim(simd alpha) {
    const float beyond = 5;
    return ADD(alpha,
               MUL(beyond, simd_from_whole(WHOLE_SUB(EQUAL(alpha, 0), EQUAL(alpha, UINT8_MAX)))));
}

typedef float sward_pvrtc_plane[PVRTC_WINDOW_HEIGHT][PVRTC_WINDOW_WIDTH];

/* Channels run to 255. The block's ends have no share in row 0 or column 0. */
typedef struct sward_pvrtc_window {
    const sward_pvrtc_draft *draft;
    sward_pvrtc_draft_block *block;
    int32_t column, row;
    int32_t block_width;
    bool is_opaque; /* in the image and as decoded; then `ends` has no alpha */
    _Alignas(simd) sward_pvrtc_plane wanted[4];
    sward_pvrtc_plane ends[2][4]; /* enlarged as the decoder does it */
    sward_pvrtc_plane weights;
    sward_pvrtc_plane seen; /* 1, or 0 beyond a small image */
} sward_pvrtc_window;

void sward_pvrtc_window_load(sward_pvrtc_window *window, const sward_pvrtc_draft *draft,
                             int32_t column, int32_t row);

/* Adds `ends` and `is_opaque` to a loaded window. */
void sward_pvrtc_window_enlarge(sward_pvrtc_window *window);

void sward_pvrtc_window_store_weights(const sward_pvrtc_window *window);

/* How much of the ends at four texels is the block's, up to 1. */
static inline simd sward_pvrtc_reach(int32_t block_width, int32_t i, int32_t j) {
    const simd x = MUL(ADD(((simd){0, 1, 2, 3}), (float)i), 1 / (float)block_width);
    const int32_t y = j < PVRTC_BLOCK_HEIGHT ? j : PVRTC_WINDOW_HEIGHT - j;
    return MUL(i < block_width ? x : SUB(2, x), (float)y / PVRTC_BLOCK_HEIGHT);
}

#endif
