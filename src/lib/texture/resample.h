/* An image at another size, for a texture's top level and its mips. */
#ifndef SWARD_TEXTURE_RESAMPLE_H
#define SWARD_TEXTURE_RESAMPLE_H

#include "lib/texture/bleed.h"

typedef struct sward_resample_options {
    int32_t width, height;
    sward_wrap wrap;
    bool is_data; /* four plain numbers, filtered apart */
} sward_resample_options;

/* Owns its image, and starts with null for the sums. */
typedef struct sward_resampled {
    sward_image image;
    float (*sums)[4]; /* its texels before they were clipped and rounded, lest a chain drift */
} sward_resampled;

/* Replaces the image. Colour is filtered in linear light and weighted by alpha, so clear texels
 * lend none; those that come out clear take their neighbours'. Destroy it even on failure. */
bool sward_resample(sward_resampled *subject, const sward_resample_options *options,
                    sward_error *error);
void sward_resampled_destroy(sward_resampled *subject);

#endif
