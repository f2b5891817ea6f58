/* A UV layout as SVG, with a named group for each part. */
#ifndef SWARD_FORMATS_MODEL_LAYOUT_SVG_H
#define SWARD_FORMATS_MODEL_LAYOUT_SVG_H

#include "lib/base/buffer.h"
#include "lib/model/layout.h"

/* Appends the file to `out`. The backdrop, unless null, is embedded, and stretched to the size. */
bool sward_layout_svg_write(const sward_layout *layout, int32_t width, int32_t height,
                            const sward_image *backdrop, sward_buffer *out, sward_error *error);

#endif
