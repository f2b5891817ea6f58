#include "lib/texture/texture.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"
#include "lib/texture/bleed.h"
#include "lib/texture/codec.h"
#include "lib/texture/texels.h"

/* Where red, green, blue and alpha lie in a texel that is read as one little-endian number. */
typedef struct layout {
    uint8_t bits[4], shifts[4];
    bool is_grey;
} layout;

static const layout layouts[SWARD_FORMATS] = {
    [SWARD_RGBA8888] = {{8, 8, 8, 8}, {0, 8, 16, 24}, false},
    [SWARD_BGRA8888] = {{8, 8, 8, 8}, {16, 8, 0, 24}, false},
    [SWARD_RGB888] = {{8, 8, 8, 0}, {0, 8, 16, 0}, false},
    [SWARD_RGB565] = {{5, 6, 5, 0}, {11, 5, 0, 0}, false},
    [SWARD_RGBA4444] = {{4, 4, 4, 4}, {12, 8, 4, 0}, false},
    [SWARD_RGBA5551] = {{5, 5, 5, 1}, {11, 6, 1, 0}, false},
    [SWARD_LA88] = {{8, 8, 8, 8}, {0, 0, 0, 8}, true},
    [SWARD_L8] = {{8, 8, 8, 0}, {0, 0, 0, 0}, true},
    [SWARD_A8] = {{0, 0, 0, 8}, {0, 0, 0, 0}, false},
};

static uint32_t largest(uint8_t bits) {
    return (1U << bits) - 1;
}

/* As GL defines it: the value over the largest that there could be. */
static uint8_t widen(uint32_t value, uint32_t most) {
    return most ? (uint8_t)((value * UINT8_MAX + most / 2) / most) : UINT8_MAX;
}

static uint32_t narrow(uint8_t value, uint32_t most) {
    return (value * most + UINT8_MAX / 2) / UINT8_MAX;
}

/* Fills in an image that the caller has made. A channel that the format lacks is 255. */
static void sward_texels_unpack(const uint8_t *data, sward_texture_format format,
                                sward_image *image) {
    assert(!sward_format_is_compressed(format));
    const layout from = layouts[format];
    const int32_t bits = sward_format_bits(format);
    uint8_t widened[4][UINT8_MAX + 1];
    for (size_t c = 0; c < 4; c++)
        for (uint32_t value = 0; value <= UINT8_MAX; value++)
            widened[c][value] = widen(value & largest(from.bits[c]), largest(from.bits[c]));
    uint8_t *const end = image->pixels + sward_image_bytes(image);
    for (uint8_t *texel = image->pixels; texel < end; texel += 4) {
        uint32_t number = 0;
        for (int32_t shift = 0; shift < bits; shift += CHAR_BIT)
            number |= (uint32_t)*data++ << shift;
        for (size_t c = 0; c < 4; c++)
            texel[c] = widened[c][(uint8_t)(number >> from.shifts[c])];
    }
}

void sward_texels_pack(const sward_image *image, sward_texture_format format, uint8_t *data) {
    assert(!sward_format_is_compressed(format));
    const layout to = layouts[format];
    const int32_t bits = sward_format_bits(format);
    const uint8_t *const end = image->pixels + sward_image_bytes(image);
    for (const uint8_t *texel = image->pixels; texel < end; texel += 4) {
        uint32_t number = 0;
        for (size_t c = 0; c < 4; c++) {
            const uint8_t value = to.is_grey && c < 3 ? sward_luma(texel) : texel[c];
            number |= narrow(value, largest(to.bits[c])) << to.shifts[c];
        }
        for (int32_t shift = 0; shift < bits; shift += CHAR_BIT)
            *data++ = (uint8_t)(number >> shift);
    }
}

static const struct {
    const char *name;
    int32_t bits;
    bool holds_alpha;
} formats[SWARD_FORMATS] = {
    [SWARD_PVRTC_4BPP] = {"pvrtc-4bpp", 4, true},
    [SWARD_PVRTC_2BPP] = {"pvrtc-2bpp", 2, true},
    [SWARD_ETC1] = {"etc1", 4, false},
    [SWARD_RGBA8888] = {"rgba8888", 32, true},
    [SWARD_BGRA8888] = {"bgra8888", 32, true},
    [SWARD_RGB888] = {"rgb888", 24, false},
    [SWARD_RGB565] = {"rgb565", 16, false},
    [SWARD_RGBA4444] = {"rgba4444", 16, true},
    [SWARD_RGBA5551] = {"rgba5551", 16, true},
    [SWARD_LA88] = {"la88", 16, true},
    [SWARD_L8] = {"l8", 8, false},
    [SWARD_A8] = {"a8", 8, true},
};

const char *sward_format_name(sward_texture_format format) {
    return formats[format].name;
}

sward_texture_format sward_format_named(const char *name) {
    sward_texture_format format = 0;
    while (format < SWARD_FORMATS && strcmp(name, formats[format].name) != 0)
        format++;
    return format;
}

int32_t sward_format_bits(sward_texture_format format) {
    return formats[format].bits;
}

bool sward_format_holds_alpha(sward_texture_format format) {
    return formats[format].holds_alpha;
}

size_t sward_format_bytes(sward_texture_format format, int32_t width, int32_t height) {
    if (sward_format_is_pvrtc(format))
        return sward_pvrtc_bytes(width, height, formats[format].bits);
    if (format == SWARD_ETC1)
        return sward_etc1_bytes(width, height);
    return (size_t)width * (size_t)height * (size_t)(formats[format].bits / CHAR_BIT);
}

int32_t sward_level_count(int32_t width, int32_t height) {
    int32_t count = 1;
    while ((width | height) >> count)
        count++;
    return count;
}

bool sward_format_check(sward_texture_format format, sward_error *error) {
    return (uint32_t)format < SWARD_FORMATS ||
           SWARD_FAIL(error, "there is no texture format %d", (int)format);
}

static bool check_shape(const sward_texture *t, sward_error *error) {
    if (!sward_format_check(t->format, error))
        return false;
    if (t->width < 1 || t->height < 1 || t->width > SWARD_IMAGE_MAX_SIDE ||
        t->height > SWARD_IMAGE_MAX_SIDE ||
        (sward_format_is_pvrtc(t->format) &&
         !(sward_is_power_of_two(t->width) && sward_is_power_of_two(t->height))))
        return SWARD_FAIL(error, "a texture in %s cannot be %dx%d", sward_format_name(t->format),
                          (int)t->width, (int)t->height);
    if (t->face_count != 1 && (t->face_count != SWARD_CUBE_FACES || t->width != t->height))
        return SWARD_FAIL(error, "a texture has one face, or six square ones");
    return (t->level_count >= 1 && t->level_count <= sward_level_count(t->width, t->height)) ||
           SWARD_FAIL(error, "a texture of %dx%d cannot have %d levels", (int)t->width,
                      (int)t->height, (int)t->level_count);
}

bool sward_texture_check(const sward_texture *texture, sward_error *error) {
    if (!check_shape(texture, error))
        return false;
    for (int32_t face = 0; face < texture->face_count; face++)
        for (int32_t level = 0; level < texture->level_count; level++)
            if (!texture->levels[face][level])
                return SWARD_FAIL(error, "level %d of face %d has no bytes", (int)level, (int)face);
    return true;
}

SWARD_PUBLIC size_t sward_texture_level_bytes(const sward_texture *texture, int32_t level) {
    if (level < 0 || level >= texture->level_count || !check_shape(texture, NULL))
        return 0;
    return sward_format_bytes(texture->format, sward_level_side(texture->width, level),
                              sward_level_side(texture->height, level));
}

size_t sward_texture_bytes(const sward_texture *texture) {
    size_t bytes = 0;
    for (int32_t level = 0; level < texture->level_count; level++)
        bytes += sward_texture_level_bytes(texture, level);
    return bytes * (size_t)texture->face_count;
}

bool sward_texture_allocate(sward_texture *texture, sward_error *error) {
    assert(texture->face_count <= SWARD_CUBE_FACES && texture->level_count <= SWARD_MAX_MIP_LEVELS);
    for (int32_t face = 0; face < texture->face_count; face++) {
        for (int32_t level = 0; level < texture->level_count; level++) {
            texture->levels[face][level] =
                sward_alloc(sward_texture_level_bytes(texture, level), 1);
            if (!texture->levels[face][level]) {
                sward_texture_destroy(texture);
                return SWARD_FAIL_MEMORY(error);
            }
        }
    }
    return true;
}

SWARD_PUBLIC bool sward_texture_decode(const sward_texture *texture, int32_t face, int32_t level,
                                       sward_image *image, sward_error *error) {
    *image = (sward_image){0};
    if (!sward_texture_check(texture, error))
        return false;
    if (face < 0 || face >= texture->face_count || level < 0 || level >= texture->level_count)
        return SWARD_FAIL(error, "the texture has no level %d of face %d", (int)level, (int)face);
    const uint8_t *data = texture->levels[face][level];
    if (!sward_image_create(sward_level_side(texture->width, level),
                            sward_level_side(texture->height, level), image, error))
        return false;
    if (sward_format_is_pvrtc(texture->format))
        sward_pvrtc_decode(data, formats[texture->format].bits, image);
    else if (texture->format == SWARD_ETC1)
        sward_etc1_decode(data, image);
    else
        sward_texels_unpack(data, texture->format, image);
    if (sward_format_is_pvrtc(texture->format) && !texture->has_alpha)
        sward_image_make_opaque(image); /* as a GPU samples it, whatever the blocks hold */
    if (texture->is_premultiplied)
        sward_image_unpremultiply(image);
    if (texture->is_bottom_up)
        sward_image_flip(image);
    return true;
}

SWARD_PUBLIC void sward_texture_destroy(sward_texture *texture) {
    if (!texture)
        return;
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++)
        for (size_t level = 0; level < SWARD_MAX_MIP_LEVELS; level++)
            sward_free(texture->levels[face][level]);
    *texture = (sward_texture){0};
}
