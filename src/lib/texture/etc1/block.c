#include "lib/texture/etc1/block.h"

#include <assert.h>

/* Bytes 0 to 2 hold the bases' red, green and blue. */
enum { MODE_AT = 3, SIGNS_AT = 4, SIZES_AT = 6 };
enum { FLIPPED = 1, DIFFERENTIAL = 2, FIRST_TABLE_SHIFT = 5, SECOND_TABLE_SHIFT = 2 };
enum { DELTA_BITS = 3, DELTA_MASK = 7, DELTA_SIGN = 4, PLAIN_MASK = 15, DIFFERENTIAL_MASK = 31 };

const int16_t SWARD_ETC1_OFFSETS[SWARD_ETC1_TABLES][SWARD_ETC1_STEPS] = {
    {2, 8, -2, -8},     {5, 17, -5, -17},   {9, 29, -9, -29},     {13, 42, -13, -42},
    {18, 60, -18, -60}, {24, 80, -24, -80}, {33, 106, -33, -106}, {47, 183, -47, -183},
};

sward_etc1_block sward_etc1_unpack(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    const uint8_t mode = bytes[MODE_AT];
    sward_etc1_block block = {
        .is_flipped = mode & FLIPPED,
        .bits = mode & DIFFERENTIAL ? SWARD_ETC1_DIFFERENTIAL_BITS : SWARD_ETC1_PLAIN_BITS,
        .bases = {{.table = mode >> FIRST_TABLE_SHIFT},
                  {.table = (mode >> SECOND_TABLE_SHIFT) % SWARD_ETC1_TABLES}},
    };
    for (int32_t c = 0; c < 3; c++) {
        const int32_t first = bytes[c] >> (8 - block.bits);
        const int32_t delta = ((bytes[c] & DELTA_MASK) ^ DELTA_SIGN) - DELTA_SIGN;
        /* A sum out of range is no ETC1. It wraps here as it does in Android's decoder. */
        block.bases[0].levels[c] = (uint8_t)first;
        block.bases[1].levels[c] =
            (uint8_t)(mode & DIFFERENTIAL ? (uint8_t)(first + delta) & DIFFERENTIAL_MASK
                                          : bytes[c] & PLAIN_MASK);
    }
    const int32_t signs = bytes[SIGNS_AT] << 8 | bytes[SIGNS_AT + 1];
    const int32_t sizes = bytes[SIZES_AT] << 8 | bytes[SIZES_AT + 1];
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++)
        block.steps[p] = (uint8_t)((signs >> p & 1) << 1 | (sizes >> p & 1));
    return block;
}

void sward_etc1_pack(const sward_etc1_block *block, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    const bool is_differential = block->bits == SWARD_ETC1_DIFFERENTIAL_BITS;
    for (int32_t c = 0; c < 3; c++) {
        const int32_t first = block->bases[0].levels[c], second = block->bases[1].levels[c];
        const int32_t delta = second - first;
        assert(!is_differential ||
               (delta >= SWARD_ETC1_LEAST_DELTA && delta <= SWARD_ETC1_MOST_DELTA));
        bytes[c] = (uint8_t)(is_differential ? first << DELTA_BITS | ((uint8_t)delta & DELTA_MASK)
                                             : first << SWARD_ETC1_PLAIN_BITS | second);
    }
    bytes[MODE_AT] =
        (uint8_t)(block->bases[0].table << FIRST_TABLE_SHIFT |
                  block->bases[1].table << SECOND_TABLE_SHIFT |
                  (is_differential ? DIFFERENTIAL : 0) | (block->is_flipped ? FLIPPED : 0));
    int32_t signs = 0, sizes = 0;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        signs |= (block->steps[p] >> 1) << p;
        sizes |= (block->steps[p] & 1) << p;
    }
    bytes[SIGNS_AT] = (uint8_t)(signs >> 8);
    bytes[SIGNS_AT + 1] = (uint8_t)signs;
    bytes[SIZES_AT] = (uint8_t)(sizes >> 8);
    bytes[SIZES_AT + 1] = (uint8_t)sizes;
}
