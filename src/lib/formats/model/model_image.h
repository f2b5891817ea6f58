/* A model's images and maps, as its writers need them. */
#ifndef SWARD_FORMATS_MODEL_MODEL_IMAGE_H
#define SWARD_FORMATS_MODEL_MODEL_IMAGE_H

#include "lib/model/model.h"

/* Whether it was decoded from a file of this format, as sward_sniff() names it, that can be passed
 * on in its place. Programs disagree about a JPEG that is CMYK or turned by EXIF. */
bool sward_model_image_is(const sward_model_image *image, const char *format);

/* Appends its own file if that is a PNG, and otherwise a new one. */
bool sward_model_image_png(const sward_model_image *image, sward_buffer *out, sward_error *error);

bool sward_maps_share_transform(const sward_map *a, const sward_map *b);

#endif
