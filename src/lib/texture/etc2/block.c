#include "lib/texture/etc2/block.h"

#include <assert.h>
#include <string.h>

enum { ALPHA = 3, WORD_BITS = 64, STEP_BITS = 2 * SWARD_ETC1_PIXELS, DISTANCE_BITS = 3 };

#define DIFFERENTIAL (UINT64_C(1) << 33)

/* The bits that hold each mode's numbers, which lie in them in order. The others make it overflow.
 */
static const uint64_t payloads[] = {
    [SWARD_ETC2_T] = UINT64_C(0x1BFFFFFDFFFFFFFF),
    [SWARD_ETC2_H] = UINT64_C(0x7F1BFFFDFFFFFFFF),
    [SWARD_ETC2_PLANAR] = UINT64_C(0x7F7F1BFDFFFFFFFF),
};

sward_etc2_paint sward_etc2_paint_of(sward_etc2_mode mode, int32_t table, int32_t step) {
    static const uint8_t distances[SWARD_ETC2_DISTANCES] = {3, 6, 11, 16, 23, 32, 41, 64};
    if (mode == SWARD_ETC2_HALVES)
        return (sward_etc2_paint){0, step % 2 ? SWARD_ETC1_OFFSETS[table][step] : 0};
    if (mode == SWARD_ETC2_T)
        return (sward_etc2_paint){step > 0, step ? (2 - step) * distances[table] : 0};
    return (sward_etc2_paint){step / 2, step % 2 ? -distances[table] : distances[table]};
}

static sward_etc2_mode first_overflow(uint64_t word) {
    int32_t c = 0;
    for (; c < 3; c++) {
        const int32_t byte = (uint8_t)(word >> (WORD_BITS - 8 - 8 * c));
        const int32_t second = (byte >> 3) + ((byte & 7) ^ 4) - 4;
        if (second < 0 || second >= 1 << SWARD_ETC1_DIFFERENTIAL_BITS)
            break;
    }
    return (sward_etc2_mode)c;
}

sward_etc2_mode sward_etc2_mode_of(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES],
                                   bool is_punch_through) {
    const uint64_t word = sward_etc2_load(bytes);
    return is_punch_through || word & DIFFERENTIAL ? first_overflow(word) : SWARD_ETC2_HALVES;
}

static int32_t colour_count(sward_etc2_mode mode) {
    return mode == SWARD_ETC2_PLANAR ? 3 : 2;
}

static int32_t level_bits(sward_etc2_mode mode, int32_t channel) {
    return mode == SWARD_ETC2_PLANAR ? sward_etc2_plane_bits(channel) : SWARD_ETC2_PAINT_BITS;
}

static uint8_t take(uint64_t *numbers, int32_t bits) {
    const uint8_t number = (uint8_t)(*numbers & ((1U << bits) - 1));
    *numbers >>= bits;
    return number;
}

/* The last bit of an H block's distance. */
static bool is_descending(const sward_etc2_block *block) {
    return memcmp(block->levels[0], block->levels[1], 3) >= 0;
}

static sward_etc2_block unpack(uint64_t word, sward_etc2_mode mode) {
    sward_etc2_block block = {.mode = mode, .is_cut_out = !(word & DIFFERENTIAL)};
    uint64_t numbers = 0;
    for (int32_t bit = WORD_BITS - 1; bit >= 0; bit--)
        if (payloads[mode] >> bit & 1)
            numbers = numbers << 1 | (word >> bit & 1);
    if (mode != SWARD_ETC2_PLANAR) {
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
            block.steps[p] =
                (uint8_t)((word >> (SWARD_ETC1_PIXELS + p) & 1) << 1 | (word >> p & 1));
        numbers >>= STEP_BITS;
        block.distance = take(&numbers, DISTANCE_BITS - (mode == SWARD_ETC2_H));
    }
    for (int32_t i = 3 * colour_count(mode) - 1; i >= 0; i--)
        block.levels[i / 3][i % 3] = take(&numbers, level_bits(mode, i % 3));
    if (mode == SWARD_ETC2_H)
        block.distance = (uint8_t)(block.distance << 1 | is_descending(&block));
    return block;
}

static uint64_t numbers_of(const sward_etc2_block *block) {
    const bool is_h = block->mode == SWARD_ETC2_H;
    const int32_t swap = is_h && is_descending(block) != (block->distance & 1);
    uint64_t numbers = 0;
    for (int32_t i = 0; i < 3 * colour_count(block->mode); i++)
        numbers = numbers << level_bits(block->mode, i % 3) | block->levels[(i / 3) ^ swap][i % 3];
    if (block->mode == SWARD_ETC2_PLANAR)
        return numbers;
    numbers = (numbers << (DISTANCE_BITS - is_h) | (uint64_t)(block->distance >> is_h))
              << STEP_BITS;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
        numbers |= (uint64_t)((block->steps[p] >> 1) ^ swap) << (SWARD_ETC1_PIXELS + p) |
                   (uint64_t)(block->steps[p] & 1) << p;
    return numbers;
}

void sward_etc2_pack(const sward_etc2_block *block, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    assert(block->mode == SWARD_ETC2_T || !block->is_cut_out);
    uint64_t numbers = numbers_of(block);
    uint64_t word = block->is_cut_out ? 0 : DIFFERENTIAL;
    for (int32_t bit = 0; bit < WORD_BITS; bit++)
        if (payloads[block->mode] >> bit & 1)
            word |= (uint64_t)take(&numbers, 1) << bit;
    /* Counts through the spare bits. One setting of them always gives the mode. */
    const uint64_t spare = ~(payloads[block->mode] | DIFFERENTIAL);
    uint64_t setting = 0;
    while (first_overflow(word | setting) != block->mode)
        setting = (setting - spare) & spare;
    sward_etc2_store(word | setting, bytes);
}

void sward_etc2_pack_cut_out(const sward_etc1_block *block, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    sward_etc1_pack(block, bytes);
    sward_etc2_store(sward_etc2_load(bytes) & ~DIFFERENTIAL, bytes);
}

static void put(const uint8_t levels[3], int32_t bits, int32_t offset, uint8_t rgba[4]) {
    for (int32_t c = 0; c < 3; c++)
        rgba[c] = (uint8_t)sward_clampi(sward_etc1_widen(levels[c], bits) + offset, 0, UINT8_MAX);
    rgba[ALPHA] = UINT8_MAX;
}

sward_etc2_pixels sward_etc2_decode_halves(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES],
                                           bool is_cut_out) {
    uint8_t opaque[SWARD_ETC1_BLOCK_BYTES];
    sward_etc2_store(sward_etc2_load(bytes) | (is_cut_out ? DIFFERENTIAL : 0), opaque);
    const sward_etc1_block block = sward_etc1_unpack(opaque);
    sward_etc2_pixels pixels = {0};
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        const sward_etc1_base *base = &block.bases[sward_etc1_half_of(p, block.is_flipped)];
        const int32_t step = block.steps[p];
        const int32_t offset =
            is_cut_out ? sward_etc2_paint_of(SWARD_ETC2_HALVES, base->table, step).offset
                       : SWARD_ETC1_OFFSETS[base->table][step];
        if (!is_cut_out || step != SWARD_ETC2_CLEAR_STEP)
            put(base->levels, block.bits, offset, pixels.rgba[p]);
    }
    return pixels;
}

static sward_etc2_pixels decode_plane(const sward_etc2_block *block) {
    sward_etc2_pixels pixels;
    memset(&pixels, UINT8_MAX, sizeof pixels);
    for (int32_t c = 0; c < 3; c++) {
        int32_t corners[3];
        for (int32_t i = 0; i < 3; i++)
            corners[i] = sward_etc1_widen(block->levels[i][c], sward_etc2_plane_bits(c));
        for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
            pixels.rgba[p][c] = (uint8_t)sward_etc2_plane_value(corners, p);
    }
    return pixels;
}

sward_etc2_pixels sward_etc2_decode(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES],
                                    bool is_punch_through) {
    const uint64_t word = sward_etc2_load(bytes);
    const sward_etc2_mode mode = sward_etc2_mode_of(bytes, is_punch_through);
    if (mode == SWARD_ETC2_HALVES)
        return sward_etc2_decode_halves(bytes, is_punch_through && !(word & DIFFERENTIAL));
    const sward_etc2_block block = unpack(word, mode);
    if (mode == SWARD_ETC2_PLANAR)
        return decode_plane(&block);
    sward_etc2_pixels pixels = {0};
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        const sward_etc2_paint paint = sward_etc2_paint_of(mode, block.distance, block.steps[p]);
        if (!block.is_cut_out || block.steps[p] != SWARD_ETC2_CLEAR_STEP)
            put(block.levels[paint.base], SWARD_ETC2_PAINT_BITS, paint.offset, pixels.rgba[p]);
    }
    return pixels;
}
