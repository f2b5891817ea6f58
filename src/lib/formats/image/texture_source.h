/* What the readers of PVR, KTX and ASTC share. */
#ifndef SWARD_FORMATS_IMAGE_TEXTURE_SOURCE_H
#define SWARD_FORMATS_IMAGE_TEXTURE_SOURCE_H

#include "lib/base/bytes.h"
#include "lib/formats/image/texture_file.h"

typedef struct sward_texture_source {
    sward_cursor cursor;
    const char *container; /* "PVR", "KTX" or "ASTC" */
    bool is_big_endian;
    sward_error *error;
    bool skips_texels; /* a reader then stops once it has described the texture */
    sward_texture_notes notes;
} sward_texture_source;

/* As a header claims it. A count of 0 means 1, and no layers are no array. */
typedef struct sward_texture_shape {
    uint32_t width, height, layers, faces, levels;
    bool is_volume;
} sward_texture_shape;

/* A run of a container's format numbers that belong to a codec that we lack. A list of them ends
 * with a null name. */
typedef struct sward_foreign_codec {
    uint32_t first, last;
    const char *name;
} sward_foreign_codec;

uint32_t sward_source_u32(sward_texture_source *source);

/* Fails if a read has passed the end of the file, or if `bytes` more would. */
bool sward_source_holds(const sward_texture_source *source, uint64_t bytes);

/* Gives its size and counts to a texture that has its format, if they are possible. */
bool sward_source_take_shape(const sward_texture_source *source, sward_texture_shape shape,
                             sward_texture *texture);

/* Copies texels that the source is known to hold, and makes them little-endian. */
void sward_source_copy(sward_texture_source *source, sward_texture_format format, size_t bytes,
                       uint8_t *to);

/* Sets the error for the format number at this offset. */
void sward_source_refuse_codec(const sward_texture_source *source, size_t offset, uint32_t number,
                               const sward_foreign_codec *known);

/* These fill in a zeroed texture, whose is_bottom_up stays as it is unless the file states it. */
bool sward_pvr_read(sward_texture_source *source, sward_texture *texture);
bool sward_pvr_legacy_read(sward_texture_source *source, sward_texture *texture);
bool sward_ktx_read(sward_texture_source *source, sward_texture *texture);
bool sward_ktx2_read(sward_texture_source *source, sward_texture *texture);
bool sward_bare_astc_read(sward_texture_source *source, sward_texture *texture);

/* Keys and values, as both versions of KTX have them. They say what a header cannot, so a PVR of
 * ours has them in a record. */

/* Reads the next so many bytes, which the source is known to hold. */
bool sward_source_read_keys(sward_texture_source *source, size_t bytes, sward_texture *texture);

/* A null or empty value is left out. */
typedef struct sward_texture_keys {
    const char *orientation, *swizzle, *writer;
    const char *colour_space; /* where the header would be taken for another */
    bool is_premultiplied;
} sward_texture_keys;

void sward_add_keys(sward_buffer *out, sward_texture_keys keys);

static inline size_t sward_padding_after(size_t bytes, size_t alignment) {
    return (alignment - bytes % alignment) % alignment;
}

#endif
