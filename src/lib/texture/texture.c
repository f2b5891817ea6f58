#include "lib/texture/texture.h"

#include <assert.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"

int32_t sward_level_count(int32_t width, int32_t height) {
    int32_t count = 1;
    while ((width | height) >> count)
        count++;
    return count;
}

const char *sward_colour_space_name(sward_colour_space space) {
    return space == SWARD_SPACE_SRGB ? "srgb" : space == SWARD_SPACE_LINEAR ? "linear" : "unstated";
}

bool sward_is_swizzle(const char *letters) {
    for (size_t c = 0; c < 4; c++)
        if (!letters[c] || !strchr("rgba01", letters[c]))
            return false;
    return true;
}

static uint64_t bytes_in_all(const sward_texture *t) {
    uint64_t bytes = 0;
    for (int32_t level = 0; level < t->level_count; level++)
        bytes += sward_format_bytes(t->format, sward_level_side(t->width, level),
                                    sward_level_side(t->height, level));
    return bytes * (uint64_t)t->face_count * (uint64_t)sward_texture_layers(t);
}

static bool check_tags(const sward_texture *t, sward_error *error) {
    if ((uint32_t)t->colour_space > SWARD_SPACE_LINEAR)
        return SWARD_FAIL(error, "there is no colour space %d", (int)t->colour_space);
    return !t->swizzle[0] || (sward_is_swizzle(t->swizzle) && !t->swizzle[4]) ||
           SWARD_FAIL(error, "a swizzle is four of the characters rgba01");
}

bool sward_texture_check_shape(const sward_texture *t, sward_error *error) {
    if (!sward_format_check(t->format, error) || !check_tags(t, error))
        return false;
    if (t->width < 1 || t->height < 1 || t->width > SWARD_IMAGE_MAX_SIDE ||
        t->height > SWARD_IMAGE_MAX_SIDE ||
        (sward_format_is_pvrtc(t->format) &&
         !(sward_is_power_of_two(t->width) && sward_is_power_of_two(t->height))))
        return SWARD_FAIL(error, "a texture in %s cannot be %dx%d", sward_format_name(t->format),
                          (int)t->width, (int)t->height);
    if (t->face_count != 1 && (t->face_count != SWARD_CUBE_FACES || t->width != t->height))
        return SWARD_FAIL(error, "a texture has one face, or six square ones");
    if (t->layer_count < 0 || t->layer_count > SWARD_TEXTURE_MAX_LAYERS)
        return SWARD_FAIL(error, "an array has 1 to %d layers", SWARD_TEXTURE_MAX_LAYERS);
    return (t->level_count >= 1 && t->level_count <= sward_level_count(t->width, t->height)) ||
           SWARD_FAIL(error, "a texture of %dx%d cannot have %d levels", (int)t->width,
                      (int)t->height, (int)t->level_count);
}

bool sward_texture_check(const sward_texture *texture, sward_error *error) {
    if (!sward_texture_check_shape(texture, error))
        return false;
    for (int32_t face = 0; face < texture->face_count; face++)
        for (int32_t level = 0; level < texture->level_count; level++)
            if (!texture->levels[face][level])
                return SWARD_FAIL(error, "level %d of face %d has no bytes", (int)level, (int)face);
    return true;
}

SWARD_PUBLIC size_t sward_texture_level_bytes(const sward_texture *texture, int32_t level) {
    if (level < 0 || level >= texture->level_count || !sward_texture_check_shape(texture, NULL))
        return 0;
    return sward_format_bytes(texture->format, sward_level_side(texture->width, level),
                              sward_level_side(texture->height, level));
}

size_t sward_texture_bytes(const sward_texture *texture) {
    const uint64_t bytes = bytes_in_all(texture);
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

bool sward_texture_allocate(sward_texture *texture, sward_error *error) {
    assert(texture->face_count <= SWARD_CUBE_FACES && texture->level_count <= SWARD_MAX_MIP_LEVELS);
    for (int32_t face = 0; face < texture->face_count; face++) {
        for (int32_t level = 0; level < texture->level_count; level++) {
            texture->levels[face][level] = sward_alloc(sward_texture_level_bytes(texture, level),
                                                       (size_t)sward_texture_layers(texture));
            if (!texture->levels[face][level]) {
                sward_texture_destroy(texture);
                return SWARD_FAIL_MEMORY(error);
            }
        }
    }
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
