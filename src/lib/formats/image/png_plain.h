/* A quick way to read the commonest kind of PNG, which all the stock art is: 8-bit RGBA, not
 * interlaced. The start of every scene waits for it. */
#ifndef SWARD_FORMATS_IMAGE_PNG_PLAIN_H
#define SWARD_FORMATS_IMAGE_PNG_PLAIN_H

#include "lib/texture/image.h"

/* False, with `image` zeroed, for any other file, for a damaged one, and when memory runs out. The
 * general decoder then reads it, or says what is wrong. */
bool sward_png_read_plain(const void *data, size_t size, sward_image *image);

#endif
