/* One block of ETC1, as OES_compressed_ETC1_RGB8_texture defines it: two halves of eight pixels,
 * each with a base colour and a table of four steps along the grey axis. */
#ifndef SWARD_TEXTURE_ETC1_BLOCK_H
#define SWARD_TEXTURE_ETC1_BLOCK_H

#include <stdbool.h>

#include "lib/base/scalar.h"

enum {
    SWARD_ETC1_SIDE = 4,
    SWARD_ETC1_PIXELS = 16,
    SWARD_ETC1_BLOCK_BYTES = 8,
    SWARD_ETC1_TABLES = 8,
    SWARD_ETC1_STEPS = 4,
    SWARD_ETC1_PLAIN_BITS = 4,
    SWARD_ETC1_DIFFERENTIAL_BITS = 5,
    /* How far a differential block's second base may lie from its first. */
    SWARD_ETC1_LEAST_DELTA = -4,
    SWARD_ETC1_MOST_DELTA = 3,
};

typedef struct sward_etc1_base {
    uint8_t levels[3]; /* red, green and blue, of the block's number of bits */
    uint8_t table;
} sward_etc1_base;

/* Pixels are counted down each column in turn. */
typedef struct sward_etc1_block {
    bool is_flipped; /* the halves are top and bottom, not left and right */
    int32_t bits;    /* plain or differential */
    sward_etc1_base bases[2];
    uint8_t steps[SWARD_ETC1_PIXELS];
} sward_etc1_block;

static inline int32_t sward_etc1_half_of(int32_t pixel, bool is_flipped) {
    return (is_flipped ? pixel % SWARD_ETC1_SIDE : pixel / SWARD_ETC1_SIDE) / 2;
}

extern const int16_t SWARD_ETC1_OFFSETS[SWARD_ETC1_TABLES][SWARD_ETC1_STEPS];

/* To 8 bits, from 4 or more. */
static inline int32_t sward_etc1_widen(int32_t level, int32_t bits) {
    return level << (8 - bits) | level >> (2 * bits - 8);
}

/* What a channel of a base decodes to, at one of its steps. */
static inline int32_t sward_etc1_value(int32_t level, int32_t bits, int32_t table, int32_t step) {
    return sward_clampi(sward_etc1_widen(level, bits) + SWARD_ETC1_OFFSETS[table][step], 0,
                        UINT8_MAX);
}

sward_etc1_block sward_etc1_unpack(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]);
void sward_etc1_pack(const sward_etc1_block *block, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]);

#endif
