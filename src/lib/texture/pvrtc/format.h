/* What PVRTC's decoder and encoder share. A texture is two small images, A and B, with one colour
 * a block. Both are enlarged bilinearly, wrapping at the edges, and each texel mixes the two by a
 * weight of its own. See Fenney, "Texture Compression using Low-Frequency Signal Modulation". */
#ifndef SWARD_PVRTC_FORMAT_H
#define SWARD_PVRTC_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PVRTC_BLOCK_BYTES = 8,
    PVRTC_BLOCK_HEIGHT = 4,
    PVRTC_NARROW = 4, /* a block's width at 4 bpp */
    PVRTC_WIDE = 8,   /* and at 2 bpp */
    PVRTC_FULL_WEIGHT = 8,
    PVRTC_CLEAR_CODE = 2, /* in a punch-through block */
    PVRTC_ALPHA = 3,
    PVRTC_OPAQUE = 15,
    /* In the modulation of a 2 bpp block that stores every other texel. */
    PVRTC_ONE_WAY_BIT = 0,
    PVRTC_VERTICAL_BIT = 20,
};

/* Both counts are powers of two, and at least 2. */
typedef struct sward_pvrtc_grid {
    int32_t block_width, columns, rows;
} sward_pvrtc_grid;

/* Red, green and blue up to 31, and alpha up to 15. */
typedef struct sward_pvrtc_colour {
    uint8_t channels[4];
} sward_pvrtc_colour;

typedef struct sward_pvrtc_block {
    uint32_t modulation;
    bool is_alternate;          /* punch-through at 4 bpp; every other texel stored at 2 bpp */
    sward_pvrtc_colour ends[2]; /* A and B */
} sward_pvrtc_block;

sward_pvrtc_grid sward_pvrtc_grid_of(int32_t width, int32_t height, int32_t bits);

/* The column and row wrap. */
sward_pvrtc_block sward_pvrtc_read(const uint8_t *data, sward_pvrtc_grid grid, int32_t column,
                                   int32_t row);
void sward_pvrtc_write(uint8_t *data, sward_pvrtc_grid grid, int32_t column, int32_t row,
                       const sward_pvrtc_block *block);

/* How many bits an end keeps of red, green or blue. */
static inline int32_t sward_pvrtc_depth(int32_t end, int32_t channel, bool is_opaque) {
    return 4 + is_opaque - (end == 0 && channel == 2);
}

/* To five bits. */
static inline uint8_t sward_pvrtc_widen(int32_t value, int32_t depth) {
    return (uint8_t)(value << (5 - depth) | value >> (2 * depth - 5));
}

/* The weight of B that a two-bit code stands for. */
static inline int32_t sward_pvrtc_weight(uint32_t code, bool is_punch_through) {
    static const uint8_t WEIGHTS[2][4] = {{0, 3, 5, 8}, {0, 4, 4, 8}};
    return WEIGHTS[is_punch_through][code];
}

#endif
