#include "lib/texture/codec.h"

#include <string.h>

#include "lib/texture/pvrtc/format.h"

/* A block and the eight around it. Texels count from the corner of the first. */
typedef struct patch {
    sward_pvrtc_block blocks[3][3];
    int32_t block_width;
} patch;

static bool has_bit(uint32_t bits, int32_t bit) {
    return bits >> bit & 1;
}

static uint32_t copy_bit_down(uint32_t bits, int32_t to) {
    return (bits & ~(1U << to)) | (uint32_t)has_bit(bits, to + 1) << to;
}

/* At 2 bpp, of a texel that has bits of its own. */
static int32_t stored_weight(const patch *p, int32_t x, int32_t y) {
    const sward_pvrtc_block *block = &p->blocks[y / PVRTC_BLOCK_HEIGHT][x / PVRTC_WIDE];
    const int32_t texel = y % PVRTC_BLOCK_HEIGHT * PVRTC_WIDE + x % PVRTC_WIDE;
    uint32_t bits = block->modulation;
    if (!block->is_alternate)
        return has_bit(bits, texel) * PVRTC_FULL_WEIGHT;
    if (has_bit(bits, PVRTC_ONE_WAY_BIT))
        bits = copy_bit_down(bits, PVRTC_VERTICAL_BIT);
    bits = copy_bit_down(bits, PVRTC_ONE_WAY_BIT);
    return sward_pvrtc_weight(bits >> (texel & ~1) & 3, false);
}

static int32_t wide_weight(const patch *p, int32_t x, int32_t y) {
    const sward_pvrtc_block *block = &p->blocks[1][1];
    if (!block->is_alternate || (x + y) % 2 == 0)
        return stored_weight(p, x, y);
    const int32_t across = stored_weight(p, x - 1, y) + stored_weight(p, x + 1, y);
    const int32_t down = stored_weight(p, x, y - 1) + stored_weight(p, x, y + 1);
    if (!has_bit(block->modulation, PVRTC_ONE_WAY_BIT))
        return (across + down + 2) / 4;
    return ((has_bit(block->modulation, PVRTC_VERTICAL_BIT) ? down : across) + 1) / 2;
}

/* An end's colour at a texel, in eight bits. */
static void enlarge(const patch *p, int32_t end, int32_t x, int32_t y, int32_t colour[4]) {
    const int32_t width = p->block_width;
    const int32_t from_x = x - width / 2;
    const int32_t from_y = y - PVRTC_BLOCK_HEIGHT / 2;
    const int32_t column = from_x >= width;
    const int32_t row = from_y >= PVRTC_BLOCK_HEIGHT;
    /* In eighths at either rate, so that the shares always sum to 32. */
    const int32_t right = (from_x - column * width) * (width == PVRTC_WIDE ? 1 : 2);
    const int32_t below = from_y - row * PVRTC_BLOCK_HEIGHT;
    int32_t sums[4] = {0};
    for (int32_t j = 0; j < 2; j++) {
        for (int32_t i = 0; i < 2; i++) {
            const int32_t share =
                (i ? right : PVRTC_WIDE - right) * (j ? below : PVRTC_BLOCK_HEIGHT - below);
            for (int32_t c = 0; c < 4; c++)
                sums[c] += share * p->blocks[row + j][column + i].ends[end].channels[c];
        }
    }
    for (int32_t c = 0; c < 3; c++)
        colour[c] = (sums[c] >> 2) + (sums[c] >> 7);
    colour[PVRTC_ALPHA] = (sums[PVRTC_ALPHA] >> 1) + (sums[PVRTC_ALPHA] >> 5);
}

/* `i` and `j` count within the middle block. */
static void decode_texel(const patch *p, int32_t i, int32_t j, uint8_t *texel) {
    const sward_pvrtc_block *block = &p->blocks[1][1];
    const int32_t x = p->block_width + i;
    const int32_t y = PVRTC_BLOCK_HEIGHT + j;
    int32_t weight;
    bool is_clear = false;
    if (p->block_width == PVRTC_WIDE) {
        weight = wide_weight(p, x, y);
    } else {
        const uint32_t code = block->modulation >> 2 * (j * PVRTC_NARROW + i) & 3;
        weight = sward_pvrtc_weight(code, block->is_alternate);
        is_clear = block->is_alternate && code == PVRTC_CLEAR_CODE;
    }
    int32_t a[4];
    int32_t b[4];
    enlarge(p, 0, x, y, a);
    enlarge(p, 1, x, y, b);
    for (int32_t c = 0; c < 4; c++)
        texel[c] = (uint8_t)((a[c] * (PVRTC_FULL_WEIGHT - weight) + b[c] * weight) >> 3);
    if (is_clear)
        texel[PVRTC_ALPHA] = 0;
}

/* Moves the patch one block to the right, so that `column` is its last. */
static void slide(patch *p, const uint8_t *data, sward_pvrtc_grid grid, int32_t column,
                  int32_t row) {
    for (int32_t j = 0; j < 3; j++) {
        memmove(p->blocks[j], p->blocks[j] + 1, 2 * sizeof p->blocks[j][0]);
        p->blocks[j][2] = sward_pvrtc_read(data, grid, column, row + j - 1);
    }
}

void sward_pvrtc_decode(const uint8_t *data, int32_t bits, sward_image *image) {
    const sward_pvrtc_grid grid = sward_pvrtc_grid_of(image->width, image->height, bits);
    patch p = {.block_width = grid.block_width};
    for (int32_t row = 0; row < grid.rows; row++) {
        slide(&p, data, grid, -1, row);
        slide(&p, data, grid, 0, row);
        for (int32_t column = 0; column < grid.columns; column++) {
            const int32_t left = column * grid.block_width;
            const int32_t top = row * PVRTC_BLOCK_HEIGHT;
            slide(&p, data, grid, column + 1, row);
            for (int32_t j = 0; j < PVRTC_BLOCK_HEIGHT && top + j < image->height; j++)
                for (int32_t i = 0; i < grid.block_width && left + i < image->width; i++)
                    decode_texel(&p, i, j, sward_image_at(image, left + i, top + j));
        }
    }
}
