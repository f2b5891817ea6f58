/* PVR and KTX files. */
#ifndef SWARD_FORMATS_IMAGE_TEXTURE_FILE_H
#define SWARD_FORMATS_IMAGE_TEXTURE_FILE_H

#include "lib/base/buffer.h"
#include "lib/texture/texture.h"

typedef enum sward_container {
    SWARD_NO_CONTAINER,
    SWARD_PVR_2,
    SWARD_PVR_3,
    SWARD_KTX_1,
} sward_container;

/* By its signature alone. */
sward_container sward_texture_container(const void *data, size_t size);

/* These append PVR 3 and KTX 1 to `out`. */
bool sward_pvr_write(const sward_texture *texture, sward_buffer *out, sward_error *error);
bool sward_ktx_write(const sward_texture *texture, sward_buffer *out, sward_error *error);

#endif
