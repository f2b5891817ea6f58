/* An image in at most 255 colours, by median cut (Heckbert, "Color Image Quantization for Frame
 * Buffer Display", 1982) and an ordered dither, which stays still from frame to frame. */
#ifndef SWARD_TEXTURE_PALETTE_H
#define SWARD_TEXTURE_PALETTE_H

#include "lib/texture/image.h"

enum { SWARD_PALETTE_UNCHANGED = 255 };

typedef struct sward_palette {
    uint8_t colours[SWARD_PALETTE_UNCHANGED][3];
    int32_t count;
} sward_palette;

/* Fills `indices`, one for each pixel. A pixel that is the same in `previous`, which may be null,
 * takes no part and gets SWARD_PALETTE_UNCHANGED. An image with few enough colours keeps them
 * exactly. Alpha is ignored. False when memory runs out. */
bool sward_palette_fit(const sward_image *image, const sward_image *previous,
                       sward_palette *palette, uint8_t *indices);

#endif
