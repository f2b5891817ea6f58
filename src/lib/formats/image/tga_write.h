/* Truevision TGA: 32 bits a pixel, run-length coded, with the top row first. */
#ifndef SWARD_FORMATS_IMAGE_TGA_WRITE_H
#define SWARD_FORMATS_IMAGE_TGA_WRITE_H

#include "lib/base/buffer.h"
#include "lib/texture/image.h"

/* Appends the file to `out`. The sides are under 65536. */
bool sward_tga_write(const sward_image *image, sward_buffer *out, sward_error *error);

#endif
