/* An image at another size, for a texture's top level and its mips. */
#ifndef SWARD_TEXTURE_RESAMPLE_H
#define SWARD_TEXTURE_RESAMPLE_H

#include "lib/texture/bleed.h"

typedef struct sward_resample_options {
    int32_t width, height;
    sward_wrap wrap;
    bool is_data; /* four plain numbers, filtered apart */
} sward_resample_options;

/* Colour is filtered in linear light and weighted by alpha, so clear texels lend none; those that
 * come out clear take their neighbours'. The caller owns `to`, which is zeroed on failure. */
bool sward_image_resample(const sward_image *from, const sward_resample_options *options,
                          sward_image *to, sward_error *error);

#endif
