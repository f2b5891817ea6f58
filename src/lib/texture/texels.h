/* The uncompressed formats. Rows keep their order and have no padding, and a 16-bit texel is
 * little-endian. */
#ifndef SWARD_TEXTURE_TEXELS_H
#define SWARD_TEXTURE_TEXELS_H

#include "lib/texture/texture.h"

/* Rec. 601's, in 256ths. A grey keeps its value. */
static inline uint8_t sward_luma(const uint8_t rgb[3]) {
    return (uint8_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8);
}

/* Whether a texel is one 16-bit number, which has a byte order, rather than a run of bytes. */
static inline bool sward_format_is_packed(sward_texture_format format) {
    return format == SWARD_RGB565 || format == SWARD_RGBA4444 || format == SWARD_RGBA5551;
}

/* Each channel takes the nearest value that the format has. */
void sward_texels_pack(const sward_image *image, sward_texture_format format, uint8_t *data);

#endif
