#include "lib/texture/pvrtc/format.h"

#include <assert.h>

#include "lib/texture/codec.h"

enum { OPAQUE_FLAG = 0x8000, ALPHA_SHIFT = 12, ALPHA_MASK = 7 };

static int32_t at_least_two(int32_t count) {
    return count < 2 ? 2 : count;
}

sward_pvrtc_grid sward_pvrtc_grid_of(int32_t width, int32_t height, int32_t bits) {
    assert(bits == 2 || bits == 4);
    const int32_t block_width = bits == 2 ? PVRTC_WIDE : PVRTC_NARROW;
    return (sward_pvrtc_grid){block_width, at_least_two(width / block_width),
                              at_least_two(height / PVRTC_BLOCK_HEIGHT)};
}

size_t sward_pvrtc_bytes(int32_t width, int32_t height, int32_t bits) {
    const sward_pvrtc_grid grid = sward_pvrtc_grid_of(width, height, bits);
    return (size_t)grid.columns * (size_t)grid.rows * PVRTC_BLOCK_BYTES;
}

/* Puts a 0 above each of the low 16 bits. */
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

/* Blocks lie in Morton order within squares as large as fit, and the squares follow each other. */
static size_t offset_of(sward_pvrtc_grid grid, int32_t column, int32_t row) {
    const uint32_t x = (uint32_t)column & (uint32_t)(grid.columns - 1);
    const uint32_t y = (uint32_t)row & (uint32_t)(grid.rows - 1);
    const uint32_t side = (uint32_t)(grid.columns < grid.rows ? grid.columns : grid.rows);
    const size_t within = spread_bits(x & (side - 1)) << 1 | spread_bits(y & (side - 1));
    return (within + (size_t)((x | y) & ~(side - 1)) * side) * PVRTC_BLOCK_BYTES;
}

/* Where a channel's lowest bit is. A's blue gives its own up to the block's mode. */
static int32_t shift_of(int32_t end, int32_t channel, bool is_opaque) {
    return channel == 2 ? end == 0 : (2 - channel) * (4 + is_opaque);
}

static sward_pvrtc_colour unpack_colour(int32_t half, int32_t end) {
    const bool is_opaque = half & OPAQUE_FLAG;
    sward_pvrtc_colour colour;
    for (int32_t c = 0; c < 3; c++) {
        const int32_t depth = sward_pvrtc_depth(end, c, is_opaque);
        const int32_t value = half >> shift_of(end, c, is_opaque) & ((1 << depth) - 1);
        colour.channels[c] = sward_pvrtc_widen(value, depth);
    }
    colour.channels[PVRTC_ALPHA] =
        (uint8_t)(is_opaque ? PVRTC_OPAQUE : (half >> ALPHA_SHIFT & ALPHA_MASK) * 2);
    return colour;
}

static uint32_t pack_colour(sward_pvrtc_colour colour, int32_t end) {
    const int32_t alpha = colour.channels[PVRTC_ALPHA];
    const bool is_opaque = alpha == PVRTC_OPAQUE;
    int32_t half = is_opaque ? OPAQUE_FLAG : alpha / 2 << ALPHA_SHIFT;
    for (int32_t c = 0; c < 3; c++) {
        const int32_t value = colour.channels[c] >> (5 - sward_pvrtc_depth(end, c, is_opaque));
        half |= value << shift_of(end, c, is_opaque);
    }
    return (uint32_t)half;
}

sward_pvrtc_block sward_pvrtc_read(const uint8_t *data, sward_pvrtc_grid grid, int32_t column,
                                   int32_t row) {
    const uint8_t *bytes = data + offset_of(grid, column, row);
    sward_pvrtc_block block = {.is_alternate = bytes[4] & 1};
    for (int32_t i = 0; i < 4; i++)
        block.modulation |= (uint32_t)bytes[i] << 8 * i;
    for (int32_t end = 0; end < 2; end++)
        block.ends[end] = unpack_colour(bytes[4 + 2 * end] | bytes[5 + 2 * end] << 8, end);
    return block;
}

void sward_pvrtc_write(uint8_t *data, sward_pvrtc_grid grid, int32_t column, int32_t row,
                       const sward_pvrtc_block *block) {
    uint8_t *bytes = data + offset_of(grid, column, row);
    const uint32_t colours =
        pack_colour(block->ends[1], 1) << 16 | pack_colour(block->ends[0], 0) | block->is_alternate;
    for (int32_t i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(block->modulation >> 8 * i);
        bytes[4 + i] = (uint8_t)(colours >> 8 * i);
    }
}
