/* The choice of a block's mode, bases and steps, for the least squared error in RGB. */
#ifndef SWARD_TEXTURE_ETC1_SEARCH_H
#define SWARD_TEXTURE_ETC1_SEARCH_H

#include "lib/texture/etc1/block.h"

typedef struct sward_etc1_pixels {
    uint8_t rgb[SWARD_ETC1_PIXELS][3]; /* in the block's order */
} sward_etc1_pixels;

/* `least_bits` is the plain mode's, or the differential's to have only that. */
sward_etc1_block sward_etc1_search(const sward_etc1_pixels *pixels, int32_t least_bits,
                                   bool is_best);

#endif
