/* From a texture in any format to images. */
#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/texture/bleed.h"
#include "lib/texture/normal_map.h"
#include "lib/texture/srgb.h"
#include "lib/texture/texels.h"

enum { GREEN = 1, ALPHA = 3 };

const char *sward_texture_swizzle(const sward_texture *texture) {
    if (texture->swizzle[0])
        return texture->swizzle;
    return sward_traits_of(texture->format)->colours == 1 ? "rrr1" : NULL;
}

static void apply_swizzle(const char *swizzle, sward_image *image) {
    static const char letters[] = "rgba01";
    size_t places[4];
    for (size_t c = 0; c < 4; c++)
        places[c] = (size_t)(strchr(letters, swizzle[c]) - letters);
    uint8_t *const end = image->pixels + sward_image_bytes(image);
    for (uint8_t *texel = image->pixels; texel < end; texel += 4) {
        const uint8_t from[] = {texel[0], texel[1], texel[2], texel[ALPHA], 0, UINT8_MAX};
        for (size_t c = 0; c < 4; c++)
            texel[c] = from[places[c]];
    }
}

/* As a GPU samples them. */
static bool decode_texels(sward_astc_coder *coder, const sward_texture *texture,
                          const uint8_t *data, sward_image *image, sward_error *error) {
    const sward_texture_format format = texture->format;
    switch (sward_traits_of(format)->family) {
    case SWARD_FAMILY_PLAIN:
        sward_texels_unpack(data, format, image);
        return true;
    case SWARD_FAMILY_PVRTC:
        sward_pvrtc_decode(data, sward_pvrtc_bits_of(format), image);
        if (!texture->has_alpha) /* whatever the blocks hold */
            sward_image_make_opaque(image);
        return true;
    case SWARD_FAMILY_ASTC:
        return sward_astc_decode(coder, data, sward_astc_kind_of(format, texture->colour_space),
                                 image, error);
    default:
        sward_etc_decode(data, sward_etc_kind_of(format), image);
        return true;
    }
}

bool sward_texture_decode_with(sward_astc_coder *coder, const sward_texture *texture, int32_t layer,
                               int32_t face, int32_t level, sward_image *image,
                               sward_error *error) {
    *image = (sward_image){0};
    if (!sward_texture_check(texture, error))
        return false;
    if (face < 0 || face >= texture->face_count || level < 0 || level >= texture->level_count)
        return SWARD_FAIL(error, "the texture has no level %d of face %d", (int)level, (int)face);
    if (layer < 0 || layer >= sward_texture_layers(texture))
        return SWARD_FAIL(error, "the texture has no layer %d", (int)layer);
    if (!sward_image_create(sward_level_side(texture->width, level),
                            sward_level_side(texture->height, level), image, error))
        return false;
    if (!decode_texels(coder, texture, sward_texture_at(texture, layer, face, level), image,
                       error)) {
        sward_image_destroy(image);
        return false;
    }
    const char *swizzle = sward_texture_swizzle(texture);
    if (swizzle)
        apply_swizzle(swizzle, image);
    if (texture->is_premultiplied)
        sward_image_unpremultiply(image);
    if (texture->is_bottom_up)
        sward_image_flip(image);
    if (texture->is_right_to_left)
        sward_image_mirror(image);
    return true;
}

SWARD_PUBLIC bool sward_texture_decode_layer(const sward_texture *texture, int32_t layer,
                                             int32_t face, int32_t level, sward_image *image,
                                             sward_error *error) {
    sward_astc_coder coder = {0};
    const bool decoded =
        sward_texture_decode_with(&coder, texture, layer, face, level, image, error);
    sward_astc_coder_destroy(&coder);
    return decoded;
}

SWARD_PUBLIC bool sward_texture_decode(const sward_texture *texture, int32_t face, int32_t level,
                                       sward_image *image, sward_error *error) {
    return sward_texture_decode_layer(texture, 0, face, level, image, error);
}

/* Purposes */

static void encode_as_srgb(sward_image *image) {
    uint8_t encoded[UINT8_MAX + 1];
    for (size_t value = 0; value <= UINT8_MAX; value++)
        encoded[value] = (uint8_t)(UINT8_MAX * sward_srgb_encode((double)value / UINT8_MAX) + 0.5);
    for (size_t at = 0; at < sward_image_bytes(image); at++)
        image->pixels[at] = at % 4 == ALPHA ? image->pixels[at] : encoded[image->pixels[at]];
}

/* ASTC's encoders keep a normal's x as grey, and its y as alpha. */
static bool take_green_from_alpha(const sward_texture *texture, sward_image *image) {
    if (!sward_format_is_astc(texture->format) || texture->colour_space == SWARD_SPACE_SRGB ||
        !sward_is_height_map(image) || sward_image_is_opaque(image))
        return false;
    for (size_t at = 0; at < sward_image_bytes(image); at += 4)
        image->pixels[at + GREEN] = image->pixels[at + ALPHA];
    sward_image_make_opaque(image);
    return true;
}

bool sward_texture_adapt(const sward_texture *texture, sward_purpose purpose, sward_image *image) {
    if (purpose == SWARD_FOR_COLOUR && sward_texture_has_linear_colours(texture) &&
        !sward_is_normal_map(image)) {
        encode_as_srgb(image);
        return true;
    }
    const char *swizzle = texture->swizzle;
    const bool lacks_blue = swizzle[0] ? swizzle[0] != swizzle[1] && strchr("01", swizzle[2])
                                       : sward_traits_of(texture->format)->colours == 2;
    if (purpose != SWARD_FOR_NORMALS || !(lacks_blue || take_green_from_alpha(texture, image)))
        return false;
    sward_normal_map_restore_blue(image);
    return true;
}
