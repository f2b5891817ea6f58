/* The uncompressed formats. Rows keep their order and have no padding, and a 16-bit texel is
 * little-endian. */
#ifndef SWARD_TEXTURE_TEXELS_H
#define SWARD_TEXTURE_TEXELS_H

#include "lib/texture/texture.h"

/* Rec. 601's, in 256ths. A grey keeps its value. */
static inline uint8_t sward_luma(const uint8_t rgb[3]) {
    return (uint8_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8);
}

/* Fills in an image that the caller has made. Red alone, or red and green, have 0 for the other
 * colours. Any other channel that the format lacks is 255. */
void sward_texels_unpack(const uint8_t *data, sward_texture_format format, sward_image *image);

/* Each channel takes the nearest value that the format has. */
void sward_texels_pack(const sward_image *image, sward_texture_format format, uint8_t *data);

#endif
