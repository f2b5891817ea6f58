/* From images to a texture in any format. */
#ifndef SWARD_TEXTURE_ENCODE_H
#define SWARD_TEXTURE_ENCODE_H

#include "lib/texture/bleed.h"
#include "lib/texture/codec.h"
#include "lib/texture/texture.h"

typedef struct sward_encode_options {
    sward_format format;
    bool has_mips;     /* a full chain */
    bool is_bottom_up; /* store the rows so */
    bool is_data;      /* such as normals, which are filtered as plain numbers and not as light */
    sward_wrap wrap;
    sward_effort effort;
} sward_encode_options;

bool sward_image_is_opaque(const sward_image *image);

/* `faces` is one image, or six of one square size. A size that the format cannot take is resampled,
 * which the texture's own size shows. `psnr`, unless null, is of the top level's premultiplied
 * RGBA, or of RGB where it is opaque, and infinite if nothing was lost. Zeroed on failure. */
bool sward_texture_encode(const sward_image *faces, int32_t face_count,
                          const sward_encode_options *options, sward_texture *texture, double *psnr,
                          sward_error *error);

#endif
