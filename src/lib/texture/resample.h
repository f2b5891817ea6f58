/* An image at another size, for a texture's top level and its mips. */
#ifndef SWARD_TEXTURE_RESAMPLE_H
#define SWARD_TEXTURE_RESAMPLE_H

#include "lib/texture/image.h"

/* Owns its image, and starts with null for the sums. */
typedef struct sward_resampled {
    sward_image image;
    float (*sums)[4]; /* its texels before they were clipped and rounded, lest a chain drift */
} sward_resampled;

/* A step of a chain, which replaces the image as sward_image_resize() would. The size is given in
 * full. Texels that come out clear take their neighbours' colours. Destroy it even on failure. */
bool sward_resample(sward_resampled *subject, const sward_resize_options *options,
                    sward_error *error);
void sward_resampled_destroy(sward_resampled *subject);

#endif
