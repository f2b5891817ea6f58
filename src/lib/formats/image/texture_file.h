/* PVR, KTX and bare ASTC files. */
#ifndef SWARD_FORMATS_IMAGE_TEXTURE_FILE_H
#define SWARD_FORMATS_IMAGE_TEXTURE_FILE_H

#include "lib/base/buffer.h"
#include "lib/texture/texture.h"

typedef enum sward_container {
    SWARD_NO_CONTAINER,
    SWARD_PVR_2,
    SWARD_PVR_3,
    SWARD_KTX_1,
    SWARD_KTX_2,
    SWARD_BARE_ASTC,
} sward_container;

/* By its signature alone. */
sward_container sward_texture_container(const void *data, size_t size);

/* What a KTX 2 may pack its levels with, for the sake of the disk. */
#define SWARD_SUPERCOMPRESSION_NAMES "none|zstd|zlib"
typedef enum sward_supercompression {
    SWARD_NO_SUPERCOMPRESSION,
    SWARD_ZSTD,
    SWARD_ZLIB
} sward_supercompression;

/* What there is to know of a file, beyond its texture. */
typedef struct sward_texture_notes {
    bool states_orientation; /* or has only one row, or is of a kind that has only one */
    sward_supercompression supercompression;
} sward_texture_notes;

/* As sward_texture_read(), but the texture gets no bytes, and so needs no destroying. `notes` may
 * be null. */
bool sward_texture_inspect(const void *data, size_t size, bool is_bottom_up, sward_texture *texture,
                           sward_texture_notes *notes, sward_error *error);

/* What a user must be told of a file that is being used: that its orientation was assumed, if
 * `tells_orientation`, and that only its first layer counts, if `tells_layers`. False if there is
 * nothing, as for any file that is not a texture. */
typedef struct sward_remark {
    char text[256];
} sward_remark;
bool sward_texture_remark(const void *data, size_t size, bool tells_orientation, bool tells_layers,
                          sward_remark *remark);

/* Makes an image that was read from this file as data suit another purpose, as
 * sward_texture_adapt() does. */
bool sward_texture_file_adapt(const void *data, size_t size, sward_purpose purpose,
                              sward_image *image);

/* From among sward_image_codecs(), or null. */
const struct sward_zstd *sward_zstd_codec(void);

/* These append PVR 3, KTX 1 and KTX 2 to `out`. */
bool sward_pvr_write(const sward_texture *texture, sward_buffer *out, sward_error *error);
bool sward_ktx_write(const sward_texture *texture, sward_buffer *out, sward_error *error);
bool sward_ktx2_write(const sward_texture *texture, sward_supercompression packing,
                      sward_buffer *out, sward_error *error);

/* KTX 2 wants a cube stored from the top left. */
static inline bool sward_ktx2_takes_orientation(const sward_texture *texture) {
    return texture->face_count == 1 || !(texture->is_bottom_up || texture->is_right_to_left);
}

#endif
