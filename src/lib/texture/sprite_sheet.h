/* Packs sprites of any size into one image, without their clear margins. */
#ifndef SWARD_TEXTURE_SPRITE_SHEET_H
#define SWARD_TEXTURE_SPRITE_SHEET_H

#include "lib/texture/image.h"

typedef struct sward_sheet_place {
    int32_t x, y, width, height; /* in the sheet */
    float scale;                 /* texels of the sprite to one of those */
} sward_sheet_place;

/* The sheet's sides are powers of two, and sprites are halved until they fit in 4096 by 4096. There
 * is a place for each. False when memory runs out; the caller owns `sheet` either way. */
bool sward_sprite_sheet_pack(const sward_image *sprites, size_t count, sward_image *sheet,
                             sward_sheet_place *places);

#endif
