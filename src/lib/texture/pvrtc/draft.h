/* A texture while it is being encoded. */
#ifndef SWARD_PVRTC_DRAFT_H
#define SWARD_PVRTC_DRAFT_H

#include "lib/texture/image.h"
#include "lib/texture/pvrtc/format.h"

typedef enum sward_pvrtc_mode {
    PVRTC_PLAIN,
    PVRTC_PUNCH_THROUGH, /* at 4 bpp */
    PVRTC_FOUR_WAY,      /* these three at 2 bpp */
    PVRTC_HORIZONTAL,
    PVRTC_VERTICAL,
} sward_pvrtc_mode;

/* What the image has wherever a block's ends reach. */
typedef enum sward_pvrtc_cover { PVRTC_MIXED, PVRTC_SOLID, PVRTC_EMPTY } sward_pvrtc_cover;

/* The weight that marks a texel as punched through. */
enum { PVRTC_PUNCHED = -PVRTC_FULL_WEIGHT / 2 };

typedef struct sward_pvrtc_draft_block {
    sward_pvrtc_colour ends[2];
    uint8_t mode, cover;
} sward_pvrtc_draft_block;

/* Texels are kept half a block to the right of their place, and wrap, so that those between two
 * blocks' centres are always side by side. */
typedef struct sward_pvrtc_draft {
    sward_pvrtc_grid grid;
    int32_t seen_width, seen_height; /* the image's, which may be less than the grid's */
    uint32_t *texels;                /* red in the lowest byte; clear ones have a colour too */
    float *weights;                  /* whole, as the decoder will find them */
    sward_pvrtc_draft_block *blocks;
} sward_pvrtc_draft;

/* False when memory runs out. Destroy the draft either way. */
bool sward_pvrtc_draft_create(const sward_image *image, int32_t bits, sward_pvrtc_draft *draft);
void sward_pvrtc_draft_destroy(sward_pvrtc_draft *draft);

void sward_pvrtc_draft_write(const sward_pvrtc_draft *draft, uint8_t *data);

/* Coordinates wrap, in both of these. */
static inline size_t sward_pvrtc_texel_index(const sward_pvrtc_draft *draft, int32_t x, int32_t y) {
    const sward_pvrtc_grid grid = draft->grid;
    const int32_t width = grid.columns * grid.block_width;
    return (size_t)(y & (grid.rows * PVRTC_BLOCK_HEIGHT - 1)) * (size_t)width +
           (size_t)((x + grid.block_width / 2) & (width - 1));
}

static inline sward_pvrtc_draft_block *sward_pvrtc_block_at(const sward_pvrtc_draft *draft,
                                                            int32_t column, int32_t row) {
    const sward_pvrtc_grid grid = draft->grid;
    return &draft->blocks[(row & (grid.rows - 1)) * grid.columns + (column & (grid.columns - 1))];
}

/* Whether a texel of a 2 bpp block that stores every other one must be all A or all B, because the
 * mode has taken one of its bits. */
static inline bool sward_pvrtc_has_one_bit(sward_pvrtc_mode mode, int32_t i, int32_t j) {
    const int32_t bit = j * PVRTC_WIDE + i;
    return bit == PVRTC_ONE_WAY_BIT || (bit == PVRTC_VERTICAL_BIT && mode != PVRTC_FOUR_WAY);
}

#endif
