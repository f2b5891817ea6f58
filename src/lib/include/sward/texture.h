/* Images, their mips, the tile atlas, and textures in ETC, ASTC, PVRTC and plain formats.
 *
 * A function that makes a result overwrites it, with zeros on failure. The caller owns the result,
 * which does not point into the input. Null `options` are the defaults. */
#ifndef SWARD_TEXTURE_H
#define SWARD_TEXTURE_H

#include <stdbool.h>
#include <stdint.h>

#include "sward/bytes.h"
#include "sward/error.h"
#include "sward/tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Images */

/* Red, green, blue and alpha, a byte each, with the top row first and no padding. Colours are sRGB,
 * and alpha is straight unless said otherwise. One that you pass in may point to your own pixels.
 */
typedef struct sward_image {
    uint8_t *pixels;
    int32_t width, height; /* 1 to 32768 */
} sward_image;

/* How a texture will be sampled, which decides what lies past its edges for a filter. */
typedef struct sward_wrap {
    bool repeats_u, repeats_v; /* otherwise it is clamped */
} sward_wrap;

/* Makes an image whose bytes are all 0. */
bool sward_image_create(int32_t width, int32_t height, sward_image *image, sward_error *error);

/* `data` is a whole file of `size` bytes: PNG, JPEG, BMP, TGA, GIF, PSD, HDR, PIC or PNM. A JPEG is
 * turned as its EXIF says. A KTX or PVR gives the top level of its first face and layer, upright.
 * Its colours are made sRGB if it says that they are linear, unless it is a normal map. */
bool sward_image_read(const void *data, size_t size, sward_image *image, sward_error *error);

/* Start from sward_resize_defaults(), since later versions may add fields at the end. */
typedef struct sward_resize_options {
    int32_t width, height; /* 1 to 32768, or 0 for the least power of two that holds the image's */
    sward_wrap wrap;
    bool is_data; /* such as normals: four plain numbers, filtered apart */
} sward_resize_options;

/* Powers of two, clamped, and colour. */
sward_resize_options sward_resize_defaults(void);

/* Resamples with a cubic filter. Colour is mixed in linear light and weighted by alpha, so clear
 * texels lend none. `resized` may not be `image`. */
bool sward_image_resize(const sward_image *image, const sward_resize_options *options,
                        sward_image *resized, sward_error *error);

/* Multiplies the colours by alpha, in place, to blend with GL_ONE, GL_ONE_MINUS_SRC_ALPHA. */
void sward_image_premultiply(sward_image *image);

/* Frees the pixels of an image that the library made, and zeroes it. Safe on null, or on a zeroed
 * one. */
void sward_image_destroy(sward_image *image);

/* Mips */

/* Enough for sides of 32768. */
enum { SWARD_MAX_MIP_LEVELS = 16 };

/* A full chain. Each level's sides are powers of two, half of those before, down to 1x1. */
typedef struct sward_mips {
    sward_image levels[SWARD_MAX_MIP_LEVELS];
    int32_t count;
} sward_mips;

/* Start from sward_mip_defaults(), since later versions may add fields at the end. */
typedef struct sward_mip_options {
    /* Of level 0: powers of two up to 32768, or 0 for the least that holds the image's. */
    int32_t width, height;
    sward_wrap wrap;
    bool is_blended; /* premultiply first, so that clear texels lend no colour */
    /* For an alpha test: alpha stays straight, and clear texels take their neighbours' colours. */
    bool is_cut_out;
    /* The alpha test's threshold, 0 to 1. Unless 0, the same share of each level passes it, so that
     * leaves do not thin out in the distance. */
    float cutoff;
    bool is_pixel_art; /* enlarge by repeating texels */
    /* Mix colours in linear light, and not as they are stored. They are premultiplied as light too,
     * so with `is_blended` it suits only a GL_SRGB8_ALPHA8 texture. */
    bool is_light;
} sward_mip_options;

/* Powers of two, repeating both ways, with the four channels mixed apart as they are stored. */
sward_mip_options sward_mip_defaults(void);

/* Takes an image of any size to the size of level 0, and halves it down to 1x1. */
bool sward_mips_build(const sward_image *image, const sward_mip_options *options, sward_mips *mips,
                      sward_error *error);

/* Frees the levels and zeroes `mips`. Safe on null, or on a zeroed one. */
void sward_mips_destroy(sward_mips *mips);

/* The atlas */

/* The values for the uniforms of shaders/lib/atlas.glsl. */
typedef struct sward_atlas_uniforms {
    float cells[3]; /* u_atlas_cells */
    float texel[2]; /* u_atlas_texel */
    float tile[3];  /* u_atlas_tile */
} sward_atlas_uniforms;

/* Repeating, mipmapped tiles in one texture, as shaders/lib/atlas.glsl samples them on ES2. Read
 * its fields, and change none but the pixels. */
typedef struct sward_atlas {
    sward_image image; /* u_atlas: GL_LINEAR with no mips, clamped; its sides are powers of two */
    sward_mips probe;  /* u_atlas_probe: GL_LINEAR_MIPMAP_LINEAR, repeating */
    sward_atlas_uniforms uniforms;
    int32_t tile_count, tile_size;
} sward_atlas;

/* Makes the smallest atlas for so many square tiles, all clear. `tile_size` is a power of two from
 * 2. It is an error if they do not fit in sides of `max_size`, such as GL_MAX_TEXTURE_SIZE. */
bool sward_atlas_create(int32_t tile_count, int32_t tile_size, int32_t max_size, sward_atlas *atlas,
                        sward_error *error);

/* Copies in a tile, by its number from 0. Build `mips` with the atlas's `tile_size` for both sides.
 * On failure the atlas is as it was. */
bool sward_atlas_set_tile(sward_atlas *atlas, int32_t tile, const sward_mips *mips,
                          sward_error *error);

/* Frees the image and the probe, and zeroes `atlas`. Safe on null, or on a zeroed one. */
void sward_atlas_destroy(sward_atlas *atlas);

/* Textures */

/* A 16-bit texel or channel is little-endian. Later versions may add formats at the end. */
typedef enum sward_texture_format {
    SWARD_PVRTC_4BPP, /* GL_COMPRESSED_RGB_PVRTC_4BPPV1_IMG, or _RGBA_ if it has alpha */
    SWARD_PVRTC_2BPP, /* GL_COMPRESSED_RGB_PVRTC_2BPPV1_IMG, likewise */
    SWARD_ETC1,       /* GL_ETC1_RGB8_OES, or GL_COMPRESSED_RGB8_ETC2 on ES3 */
    SWARD_RGBA8888,
    SWARD_BGRA8888,
    SWARD_RGB888,
    SWARD_RGB565,
    SWARD_RGBA4444,
    SWARD_RGBA5551,
    SWARD_LA88,
    SWARD_L8,
    SWARD_A8,
    SWARD_R8,
    SWARD_RG88,
    SWARD_ETC2,               /* GL_COMPRESSED_RGB8_ETC2 */
    SWARD_ETC2_PUNCH_THROUGH, /* GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2 */
    SWARD_ETC2_ALPHA,         /* GL_COMPRESSED_RGBA8_ETC2_EAC */
    SWARD_EAC_R,              /* GL_COMPRESSED_R11_EAC */
    SWARD_EAC_R_SIGNED,       /* GL_COMPRESSED_SIGNED_R11_EAC; in an image, -1 is 0 and 1 is 255 */
    SWARD_EAC_RG,             /* GL_COMPRESSED_RG11_EAC */
    SWARD_EAC_RG_SIGNED,      /* GL_COMPRESSED_SIGNED_RG11_EAC */
    SWARD_ASTC_4X4,           /* GL_COMPRESSED_RGBA_ASTC_4x4_KHR, and so on in GL's order */
    SWARD_ASTC_5X4,
    SWARD_ASTC_5X5,
    SWARD_ASTC_6X5,
    SWARD_ASTC_6X6,
    SWARD_ASTC_8X5,
    SWARD_ASTC_8X6,
    SWARD_ASTC_8X8,
    SWARD_ASTC_10X5,
    SWARD_ASTC_10X6,
    SWARD_ASTC_10X8,
    SWARD_ASTC_10X10,
    SWARD_ASTC_12X10,
    SWARD_ASTC_12X12,
    SWARD_BGR888,
    SWARD_R16,
    SWARD_RG16,
    SWARD_RGB16,
    SWARD_RGBA16
} sward_texture_format;

/* What a texture's numbers stand for. */
typedef enum sward_colour_space {
    /* A GPU samples them as they are, and as colours they are most likely sRGB. So it is with a PVR
     * or a KTX 1 that does not say sRGB, since "linear" is all that their tools say by default. */
    SWARD_SPACE_UNSTATED,
    SWARD_SPACE_SRGB,  /* for one of GL's sRGB formats */
    SWARD_SPACE_LINEAR /* light, or data such as normals */
} sward_colour_space;

/* The most faces that a texture has. */
enum { SWARD_CUBE_FACES = 6 };

/* A texture as a GPU takes it. A level's sides are half of those before, rounded down, and at least
 * 1. One that you pass in may point to your own bytes, and has 0 in the fields that you leave. */
typedef struct sward_texture {
    sward_texture_format format;
    int32_t width, height; /* of level 0; powers of two for PVRTC */
    int32_t face_count;    /* 1, or 6 square ones: +x, -x, +y, -y, +z and -z */
    int32_t level_count;
    bool has_alpha; /* PVRTC comes with and without */
    bool is_bottom_up, is_premultiplied;
    /* By face and level. Rows have no padding, so set GL_UNPACK_ALIGNMENT to 1. In an array each
     * holds all the layers, one after another. */
    uint8_t *levels[SWARD_CUBE_FACES][SWARD_MAX_MIP_LEVELS];
    int32_t layer_count; /* of an array, or 0 if it is not one */
    sward_colour_space colour_space;
    bool is_right_to_left; /* a row starts at the picture's right */
    char swizzle[5];       /* empty, or where each of R, G, B and A is from: four of "rgba01" */
} sward_texture;

/* Start from sward_encode_defaults(), since later versions may add fields at the end. */
typedef struct sward_encode_options {
    sward_texture_format format;
    bool has_mips;     /* a full chain, filtered as by sward_image_resize() */
    bool is_bottom_up; /* store the rows so */
    bool is_data;      /* such as normals, which are filtered as plain numbers and not as light */
    sward_wrap wrap;
    bool is_best; /* search harder, and take several times as long */
    sward_tasks tasks;
    /* Told how far the work is, on the calling thread. May be null. */
    void (*progress)(void *user, size_t done, size_t total);
    void *user;          /* passed to `progress` */
    int32_t layer_count; /* of an array, or 0 */
    /* What the images' numbers stand for. It tags the texture, and converts nothing. */
    sward_colour_space colour_space;
    bool is_right_to_left; /* store the columns so */
} sward_encode_options;

/* Fast ETC1 with mips, of colour that repeats, with the top row first, on the calling thread. */
sward_encode_options sward_encode_defaults(void);

/* `faces` is one image, or six of one square size; for an array, as many again for each layer
 * after the first. A size that the format cannot take is resampled,
 * which the texture's own size shows. `psnr` may be null. It gets the decibels of the top level's
 * premultiplied RGBA, or of RGB where that is opaque, and is infinite if nothing was lost. */
bool sward_texture_encode(const sward_image *faces, int32_t face_count,
                          const sward_encode_options *options, sward_texture *texture, double *psnr,
                          sward_error *error);

/* One level of one face, upright, swizzled and with straight alpha, in the texture's own colour
 * space. SWARD_A8 is white, and red alone is grey. Of an array, it is the first layer. */
bool sward_texture_decode(const sward_texture *texture, int32_t face, int32_t level,
                          sward_image *image, sward_error *error);

/* The same for any layer, from 0. */
bool sward_texture_decode_layer(const sward_texture *texture, int32_t layer, int32_t face,
                                int32_t level, sward_image *image, sward_error *error);

/* The size of one level of one face of one layer, as GL wants to be told, or 0 if there is no such
 * level. */
size_t sward_texture_level_bytes(const sward_texture *texture, int32_t level);

/* `data` is a whole KTX 1, KTX 2, PVR 2 or PVR 3 file of `size` bytes, whose texels are kept as
 * they are. `is_bottom_up` is the order of its rows if it does not say; most often it is false. A
 * KTX 2 may be supercompressed with zlib, but not with zstd. */
bool sward_texture_read(const void *data, size_t size, bool is_bottom_up, sward_texture *texture,
                        sward_error *error);

/* Makes a KTX 1 file. */
bool sward_texture_write_ktx(const sward_texture *texture, sward_bytes *file, sward_error *error);

/* Makes a KTX 2 file, which has ETC1 as the ETC2 that it also is. It is an error if a cube is not
 * stored from the top left. */
bool sward_texture_write_ktx2(const sward_texture *texture, sward_bytes *file, sward_error *error);

/* Makes a PVR 3 file. */
bool sward_texture_write_pvr(const sward_texture *texture, sward_bytes *file, sward_error *error);

/* Frees the levels of a texture that the library made, and zeroes it. Safe on null, or on a zeroed
 * one. */
void sward_texture_destroy(sward_texture *texture);

#ifdef __cplusplus
}
#endif
#endif
