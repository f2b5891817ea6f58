/* Colour for clear texels, so that filtering a straight-alpha image shows no dark fringe. */
#ifndef SWARD_TEXTURE_BLEED_H
#define SWARD_TEXTURE_BLEED_H

#include "lib/texture/image.h"

/* Spreads the colours of texels that show to all those of alpha 0, and changes no alpha. */
bool sward_image_bleed(sward_image *image, sward_wrap wrap, sward_error *error);

bool sward_image_is_opaque(const sward_image *image);
void sward_image_make_opaque(sward_image *image);

#endif
