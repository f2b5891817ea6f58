/* One block of ETC2's colour, as the Khronos Data Format Specification defines it. It is ETC1, but
 * for differential blocks whose second base overflows: in red for the T mode, in green for H, and
 * in blue for planar. With punch-through alpha the differential bit says instead that the block is
 * opaque; if it is not, one step is clear. */
#ifndef SWARD_TEXTURE_ETC2_BLOCK_H
#define SWARD_TEXTURE_ETC2_BLOCK_H

#include "lib/texture/etc1/block.h"

enum { SWARD_ETC2_PAINT_BITS = 4, SWARD_ETC2_DISTANCES = 8, SWARD_ETC2_CLEAR_STEP = 2 };

/* The first three are also the channel that overflows. */
typedef enum sward_etc2_mode {
    SWARD_ETC2_T,
    SWARD_ETC2_H,
    SWARD_ETC2_PLANAR,
    SWARD_ETC2_HALVES
} sward_etc2_mode;

typedef struct sward_etc2_pixels {
    uint8_t rgba[SWARD_ETC1_PIXELS][4]; /* down each column in turn */
} sward_etc2_pixels;

/* A block in any mode but the halves. */
typedef struct sward_etc2_block {
    sward_etc2_mode mode;
    bool is_cut_out;
    /* Two bases, or a plane's colours at its origin and four pixels across and down. */
    uint8_t levels[3][3];
    uint8_t distance;
    uint8_t steps[SWARD_ETC1_PIXELS];
} sward_etc2_block;

/* What a step gives: one of the bases, moved along the grey axis. */
typedef struct sward_etc2_paint {
    int32_t base, offset;
} sward_etc2_paint;

/* `table` is the distance, for T and H. The halves are those of a block that is cut out. */
sward_etc2_paint sward_etc2_paint_of(sward_etc2_mode mode, int32_t table, int32_t step);

static inline int32_t sward_etc2_plane_bits(int32_t channel) {
    return channel == 1 ? 7 : 6;
}

/* `corners` are widened. */
static inline int32_t sward_etc2_plane_value(const int32_t corners[3], int32_t pixel) {
    const int32_t quarters = 4 * corners[0] + 2 +
                             pixel / SWARD_ETC1_SIDE * (corners[1] - corners[0]) +
                             pixel % SWARD_ETC1_SIDE * (corners[2] - corners[0]);
    return sward_clampi(quarters / 4, 0, UINT8_MAX);
}

/* The same words of 64 bits are big-endian in ETC2 and in EAC. */
static inline uint64_t sward_etc2_load(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    uint64_t word = 0;
    for (int32_t i = 0; i < SWARD_ETC1_BLOCK_BYTES; i++)
        word = word << 8 | bytes[i];
    return word;
}

static inline void sward_etc2_store(uint64_t word, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    for (int32_t i = SWARD_ETC1_BLOCK_BYTES - 1; i >= 0; i--, word >>= 8)
        bytes[i] = (uint8_t)word;
}

sward_etc2_mode sward_etc2_mode_of(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES],
                                   bool is_punch_through);

sward_etc2_pixels sward_etc2_decode(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES],
                                    bool is_punch_through);

/* As ETC1, whatever overflows. */
sward_etc2_pixels sward_etc2_decode_halves(const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES],
                                           bool is_cut_out);

/* An H block may not be cut out. The order of its bases is a bit of its distance, so one whose
 * bases are equal comes out with an odd distance. */
void sward_etc2_pack(const sward_etc2_block *block, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]);

/* `block` is differential. */
void sward_etc2_pack_cut_out(const sward_etc1_block *block, uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]);

#endif
