/* What the library and the program know of textures, beyond sward/texture.h. */
#ifndef SWARD_TEXTURE_TEXTURE_H
#define SWARD_TEXTURE_TEXTURE_H

#include "lib/texture/format.h"
#include "lib/texture/raster.h"

/* What a picture is wanted for, which decides what a texture's tags do to its numbers. */
typedef enum sward_purpose { SWARD_FOR_COLOUR, SWARD_FOR_DATA, SWARD_FOR_NORMALS } sward_purpose;

static inline int32_t sward_level_side(int32_t side, int32_t level) {
    return side >> level ? side >> level : 1;
}

/* In a full chain, down to 1x1. */
int32_t sward_level_count(int32_t width, int32_t height);

/* 1 for a texture that is not an array. */
static inline int32_t sward_texture_layers(const sward_texture *texture) {
    return texture->layer_count ? texture->layer_count : 1;
}

/* The bytes of one level of one face of one layer. */
static inline uint8_t *sward_texture_at(const sward_texture *texture, int32_t layer, int32_t face,
                                        int32_t level) {
    return texture->levels[face][level] + (size_t)layer * sward_texture_level_bytes(texture, level);
}

/* Of all its levels, faces and layers. */
size_t sward_texture_bytes(const sward_texture *texture);

/* Gives zeroed levels to a texture that has all else filled in. It is zeroed on failure. */
bool sward_texture_allocate(sward_texture *texture, sward_error *error);

/* Refuses a texture from the caller whose format, size or counts are impossible, or that lacks a
 * level's bytes. */
bool sward_texture_check(const sward_texture *texture, sward_error *error);

/* The same, but for the bytes. */
bool sward_texture_check_shape(const sward_texture *texture, sward_error *error);

/* As sward_texture_encode() and sward_texture_decode_layer(), for a series of calls. */
bool sward_texture_encode_with(sward_astc_coder *coder, const sward_image *faces,
                               int32_t face_count, const sward_encode_options *options,
                               sward_texture *texture, double *psnr, sward_error *error);
bool sward_texture_decode_with(sward_astc_coder *coder, const sward_texture *texture, int32_t layer,
                               int32_t face, int32_t level, sward_image *image, sward_error *error);

const char *sward_colour_space_name(sward_colour_space space);

/* Whether the four characters are each one of "rgba01". */
bool sward_is_swizzle(const char *letters);

/* Its own, or the one that shows red alone as grey. Null if it needs none. */
const char *sward_texture_swizzle(const sward_texture *texture);

/* Whether "linear" and "unstated" come to the same for it, so that no file need tell them apart. */
static inline bool sward_texture_is_plain_data(const sward_texture *texture) {
    return sward_format_is_for_data(texture->format) && !texture->swizzle[0] &&
           texture->colour_space != SWARD_SPACE_SRGB;
}

static inline bool sward_texture_has_linear_colours(const sward_texture *texture) {
    return texture->colour_space == SWARD_SPACE_LINEAR &&
           !sward_format_is_for_data(texture->format);
}

/* Makes an image that it has decoded to suit a purpose. Linear colours become sRGB, unless they are
 * a normal map, and normals that have two coordinates get the third. True if that changed it. */
bool sward_texture_adapt(const sward_texture *texture, sward_purpose purpose, sward_image *image);

/* Whether it is one channel of more than 8 bits, as a heightmap may be. */
bool sward_texture_is_deep(const sward_texture *texture);

/* Of such a one, the top level of the first face and layer, upright and in 16 bits. */
bool sward_texture_decode_deep(const sward_texture *texture, sward_raster *raster,
                               sward_error *error);

/* Encodes the top level of an EAC texture of one image again, from upright, unsigned shorts of its
 * size. Gives the PSNR. */
double sward_texture_encode_deep(const sward_raster *raster, const sward_effort *effort,
                                 sward_texture *texture);

#endif
