/* The choice of an ETC2 block's mode and colours, for the least squared error in RGB. */
#ifndef SWARD_TEXTURE_ETC2_SEARCH_H
#define SWARD_TEXTURE_ETC2_SEARCH_H

#include "lib/texture/etc2/block.h"

/* What the pixels' alpha does. */
typedef enum sward_etc2_alpha {
    SWARD_ETC2_IGNORED,
    SWARD_ETC2_HIDES,   /* where it is 0, the colour is free to be a neighbour's */
    SWARD_ETC2_CUTS_OUT /* where it is under 128; the block is punch-through */
} sward_etc2_alpha;

void sward_etc2_search(const sward_etc2_pixels *pixels, sward_etc2_alpha alpha, bool is_best,
                       uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]);

#endif
