#include "lib/texture/pvrtc/window.h"

#include "lib/base/scalar.h"

static size_t index_of(const sward_pvrtc_window *window, int32_t i, int32_t j) {
    const int32_t width = window->block_width;
    return sward_pvrtc_texel_index(window->draft, window->column * width - width / 2 + i,
                                   window->row * PVRTC_BLOCK_HEIGHT - PVRTC_WINDOW_TOP + j);
}

static bool is_all_opaque(const sward_pvrtc_window *window) {
    bool is_opaque = window->block->cover == PVRTC_SOLID;
    for (int32_t row = window->row - 1; is_opaque && row <= window->row + 1; row++) {
        for (int32_t column = window->column - 1; column <= window->column + 1; column++) {
            const sward_pvrtc_colour *ends = sward_pvrtc_block_at(window->draft, column, row)->ends;
            is_opaque &= ends[0].channels[PVRTC_ALPHA] == PVRTC_OPAQUE &&
                         ends[1].channels[PVRTC_ALPHA] == PVRTC_OPAQUE;
        }
    }
    return is_opaque;
}

static void load_texels(sward_pvrtc_window *window) {
    const sward_pvrtc_draft *draft = window->draft;
    const int32_t width = window->block_width;
    size_t starts[PVRTC_WINDOW_HEIGHT];
    simd is_row_seen[PVRTC_WINDOW_HEIGHT];
    for (int32_t j = 0; j < PVRTC_WINDOW_HEIGHT; j++) {
        const int32_t y = window->row * PVRTC_BLOCK_HEIGHT - PVRTC_WINDOW_TOP + j;
        starts[j] = sward_pvrtc_texel_index(draft, -width / 2, y);
        is_row_seen[j] =
            simd_of((y & (draft->grid.rows * PVRTC_BLOCK_HEIGHT - 1)) < draft->seen_height);
    }
    for (int32_t i = 0; i < 2 * width; i += LANES) {
        const int32_t x = window->column * width - width / 2 + i;
        const size_t along = sward_pvrtc_texel_index(draft, x, 0);
        const whole_simd is_seen = WHOLE_LESS(
            WHOLE_AND(WHOLE_ADD(((whole_simd){0, 1, 2, 3}), x), draft->grid.columns * width - 1),
            draft->seen_width);
        for (int32_t j = 0; j < PVRTC_WINDOW_HEIGHT; j++) {
            whole_simd texels;
            memcpy(&texels, draft->texels + starts[j] + along, sizeof texels);
            simd_store(&window->wanted[0][j][i], simd_from_whole(WHOLE_AND(texels, UINT8_MAX)));
            simd_store(&window->wanted[1][j][i],
                       simd_from_whole(WHOLE_AND(WHOLE_SHIFT(texels, 8), UINT8_MAX)));
            simd_store(&window->wanted[2][j][i],
                       simd_from_whole(WHOLE_AND(WHOLE_SHIFT(texels, 16), UINT8_MAX)));
            simd_store(&window->wanted[3][j][i],
                       simd_from_whole(WHOLE_AND(WHOLE_SHIFT(texels, 24), UINT8_MAX)));
            simd_store(&window->weights[j][i], simd_load(draft->weights + starts[j] + along));
            simd_store(&window->seen[j][i], simd_pick(is_seen, is_row_seen[j], simd_of(0)));
        }
    }
}

/* From a bilinear sum whose shares come to 32. */
static inline simd to_eight_bits(whole_simd sums, bool is_alpha) {
    return simd_from_whole(is_alpha ? WHOLE_ADD(WHOLE_SHIFT(sums, 1), WHOLE_SHIFT(sums, 5))
                                    : WHOLE_ADD(WHOLE_SHIFT(sums, 2), WHOLE_SHIFT(sums, 7)));
}

SWARD_INLINE void enlarge(sward_pvrtc_plane plane, const sward_pvrtc_draft_block *around[3][3],
                          int32_t end, int32_t channel, int32_t width) {
#pragma GCC unroll 4
    for (int32_t i = 0; i < 2 * width; i += LANES) {
        const int32_t side = i >= width;
        const simd right =
            MUL(ADD(((simd){0, 1, 2, 3}), (float)(i - side * width)), PVRTC_WIDE / (float)width);
        whole_simd rows[3];
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++) {
            const float from = around[k][side]->ends[end].channels[channel];
            const float to = around[k][side + 1]->ends[end].channels[channel];
            rows[k] = simd_to_whole(ADD(from * PVRTC_WIDE, MUL(to - from, right)));
        }
        whole_simd upper = WHOLE_MUL(rows[0], PVRTC_BLOCK_HEIGHT);
        whole_simd lower = WHOLE_MUL(rows[1], PVRTC_BLOCK_HEIGHT);
#pragma GCC unroll 4
        for (int32_t j = 0; j < PVRTC_BLOCK_HEIGHT; j++) {
            simd_store(&plane[j][i], to_eight_bits(upper, channel == PVRTC_ALPHA));
            simd_store(&plane[PVRTC_BLOCK_HEIGHT + j][i],
                       to_eight_bits(lower, channel == PVRTC_ALPHA));
            upper = WHOLE_ADD(upper, WHOLE_SUB(rows[1], rows[0]));
            lower = WHOLE_ADD(lower, WHOLE_SUB(rows[2], rows[1]));
        }
    }
}

SWARD_INLINE void load_ends(sward_pvrtc_window *window, int32_t width) {
    const sward_pvrtc_draft_block *around[3][3];
    for (int32_t j = 0; j < 3; j++)
        for (int32_t i = 0; i < 3; i++)
            around[j][i] =
                sward_pvrtc_block_at(window->draft, window->column + i - 1, window->row + j - 1);
    for (int32_t end = 0; end < 2; end++) {
        for (int32_t c = 0; c < 3; c++)
            enlarge(window->ends[end][c], around, end, c, width);
        if (!window->is_opaque)
            enlarge(window->ends[end][PVRTC_ALPHA], around, end, PVRTC_ALPHA, width);
    }
}

void sward_pvrtc_window_load(sward_pvrtc_window *window, const sward_pvrtc_draft *draft,
                             int32_t column, int32_t row) {
    window->draft = draft;
    window->block = sward_pvrtc_block_at(draft, column, row);
    window->column = column;
    window->row = row;
    window->block_width = draft->grid.block_width;
    load_texels(window);
}

void sward_pvrtc_window_enlarge(sward_pvrtc_window *window) {
    window->is_opaque = is_all_opaque(window);
    if (window->block_width == PVRTC_WIDE)
        load_ends(window, PVRTC_WIDE);
    else
        load_ends(window, PVRTC_NARROW);
}

void sward_pvrtc_window_store_weights(const sward_pvrtc_window *window) {
    for (int32_t j = PVRTC_WINDOW_TOP - 1; j <= PVRTC_WINDOW_TOP + PVRTC_BLOCK_HEIGHT; j++)
        for (int32_t i = 0; i < 2 * window->block_width; i += LANES)
            simd_store(window->draft->weights + index_of(window, i, j),
                       simd_load(&window->weights[j][i]));
}
