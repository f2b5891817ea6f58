#include "lib/formats/image/texture_source.h"

#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/texture/texels.h"

uint32_t sward_source_u32(sward_texture_source *source) {
    const uint32_t n = sward_cursor_u32(&source->cursor);
    return source->is_big_endian ? n << 24 | (n & 0xff00) << 8 | (n >> 8 & 0xff00) | n >> 24 : n;
}

bool sward_source_holds(const sward_texture_source *source, uint64_t bytes) {
    const sward_cursor *cursor = &source->cursor;
    if (cursor->overran)
        return SWARD_FAIL_AT_BYTE(source->error, cursor->end,
                                  "the %s file ends early, in its header", source->container);
    return bytes <= sward_cursor_left(cursor) ||
           SWARD_FAIL_AT_BYTE(source->error, cursor->end,
                              "the %s file ends early: its header calls for %llu bytes or more",
                              source->container, (unsigned long long)(cursor->at + bytes));
}

static bool check_kind(sward_texture_shape shape, sward_error *error) {
    if (shape.is_volume)
        return SWARD_FAIL_AT_BYTE(
            error, 0, "this is a volume texture; only flat textures and cube maps are read");
    if (shape.layers > 1)
        return SWARD_FAIL_AT_BYTE(error, 0,
                                  "this is an array of %lu textures; only single ones are read",
                                  (unsigned long)shape.layers);
    if (shape.faces > 1 && shape.faces != SWARD_CUBE_FACES)
        return SWARD_FAIL_AT_BYTE(error, 0, "the header says %lu faces; a texture has 1 or %d",
                                  (unsigned long)shape.faces, SWARD_CUBE_FACES);
    return true;
}

bool sward_source_take_shape(const sward_texture_source *source, sward_texture_shape shape,
                             sward_texture *texture) {
    sward_error *error = source->error;
    if (!check_kind(shape, error) || !sward_image_check_size(shape.width, shape.height, error))
        return false;
    const int width = (int)shape.width;
    const int height = (int)shape.height;
    const int most_levels = sward_level_count(width, height);
    if (shape.faces > 1 && width != height)
        return SWARD_FAIL_AT_BYTE(error, 0, "the header says %dx%d; a cube's faces are square",
                                  width, height);
    if (sward_format_is_pvrtc(texture->format) &&
        (width != sward_power_of_two(width) || height != sward_power_of_two(height)))
        return SWARD_FAIL_AT_BYTE(
            error, 0, "the header says %dx%d; PVRTC's sides are powers of two", width, height);
    if (shape.levels > (uint32_t)most_levels)
        return SWARD_FAIL_AT_BYTE(error, 0, "the header says %lu mip levels; %dx%d has at most %d",
                                  (unsigned long)shape.levels, width, height, most_levels);
    texture->width = width;
    texture->height = height;
    texture->face_count = shape.faces ? (int32_t)shape.faces : 1;
    texture->level_count = shape.levels ? (int32_t)shape.levels : 1;
    return true;
}

void sward_source_copy(sward_texture_source *source, sward_texture_format format, size_t bytes,
                       uint8_t *to) {
    const uint8_t *from = sward_cursor_bytes(&source->cursor, bytes);
    if (source->is_big_endian && sward_format_is_packed(format))
        for (size_t i = 0; i < bytes; i++)
            to[i] = from[i ^ 1];
    else
        memcpy(to, from, bytes);
}

void sward_source_refuse_codec(const sward_texture_source *source, size_t offset, uint32_t number,
                               const sward_foreign_codec *known) {
    while (known->name && (number < known->first || number > known->last))
        known++;
    if (known->name)
        sward_error_set(source->error,
                        "the texture is %s, which is not supported; save it as PVRTC, ETC1 or "
                        "uncompressed",
                        known->name);
    else
        sward_error_set(source->error, "the %s pixel format 0x%lx is not supported",
                        source->container, (unsigned long)number);
    sward_error_place(source->error, "byte %zu", offset);
}
