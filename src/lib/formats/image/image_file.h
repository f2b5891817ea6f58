/* Image files: PNG, JPEG, BMP, TGA, GIF, PSD, HDR, PIC and PNM in, and PNG out. A PVR or KTX is
 * read as the top level of its first face and layer, upright. A JPEG is turned as its EXIF says. */
#ifndef SWARD_FORMATS_IMAGE_IMAGE_FILE_H
#define SWARD_FORMATS_IMAGE_IMAGE_FILE_H

#include "lib/base/buffer.h"
#include "lib/base/limits.h"
#include "lib/texture/texture.h"

/* As sward_image_read(). `flips` is the `is_bottom_up` of sward_texture_read(), and so changes
 * nothing but a PVR or a KTX. */
bool sward_image_read_flipped(const void *data, size_t size, bool flips, sward_image *image,
                              sward_error *error);
/* The same for any purpose, and not only colour. */
bool sward_image_read_for(sward_purpose purpose, const void *data, size_t size, bool flips,
                          sward_image *image, sward_error *error);
/* The same as data, at the file's own depth. Grey has one channel. */
bool sward_raster_read(const void *data, size_t size, bool flips, sward_raster *raster,
                       sward_error *error);
/* The same for a map of a world, where `check` takes the place of an image's limits for a TIFF, an
 * EXR, a PNM, or a PNG that the program has a codec for. */
bool sward_raster_read_within(const void *data, size_t size, bool flips, sward_size_check *check,
                              sward_raster *raster, sward_error *error);

/* libzstd, which the library does not link. */
typedef struct sward_zstd {
    /* False unless the data unpacks to exactly `size` bytes. */
    bool (*unpack)(const void *packed, size_t packed_size, void *bytes, size_t size);
    /* Running out of memory sets `failed` in `out`. */
    void (*pack)(const void *bytes, size_t size, sward_buffer *out);
} sward_zstd;

/* A decoder of TIFF, WebP or OpenEXR, which the library has none of, or a leaner one of PNG; or
 * zstd for KTX 2, in place of `read`. */
typedef struct sward_codec {
    const char *format; /* as sward_sniff() names it */
    bool (*read)(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
                 sward_error *error);
    const sward_zstd *zstd;
} sward_codec;

/* A list that ends with a null. The library's own gives none, so a program defines it. */
const sward_codec *sward_image_codecs(void);

/* For a model's own textures: modelling programs pass over EXIF, and so lay UVs on the picture as
 * it is stored. It is read as data, until its purpose is known. */
bool sward_image_read_unturned(const void *data, size_t size, bool flips, sward_image *image,
                               sward_error *error);

/* Appends the file to `out`. */
bool sward_png_write(const sward_image *image, sward_buffer *out, sward_error *error);

/* The same in about a tenth of the time, and in a larger file. */
bool sward_png_write_quickly(const sward_image *image, sward_buffer *out, sward_error *error);

/* The same with no compression, so that reading it takes next to no time. */
bool sward_png_write_unpacked(const sward_image *image, sward_buffer *out, sward_error *error);

/* The same with no alpha, and in between those for time and size. */
bool sward_png_write_opaque(const sward_image *image, sward_buffer *out, sward_error *error);

/* A PNG that is written a row at a time. zlib looks only for runs, in each pixel's difference from
 * the one to its left or, if it is tight, from Paeth's guess. */
typedef enum sward_png_packing {
    SWARD_PNG_UNPACKED,
    SWARD_PNG_QUICK,
    SWARD_PNG_TIGHT
} sward_png_packing;

typedef struct sward_png_format {
    int32_t width, height, channels;
    bool is_deep; /* 16 bits, big-endian */
    sward_png_packing packing;
} sward_png_format;

/* Running out of memory sets `failed` in `out`. The other two take the null that this may give. */
typedef struct sward_png_stream sward_png_stream;
sward_png_stream *sward_png_begin(sward_png_format format, sward_buffer *out);
void sward_png_add_row(sward_png_stream *stream, const uint8_t *pixels);
void sward_png_end(sward_png_stream *stream);

#endif
