#include "lib/formats/image/texture_source.h"

#include <ctype.h>
#include <string.h>

#include "lib/formats/image/image_file.h"

#define ORIENTATION_KEY "KTXorientation"
#define SWIZZLE_KEY "KTXswizzle"
#define WRITER_KEY "KTXwriter"
#define COLOUR_SPACE_KEY "sward.colour_space"
#define PREMULTIPLIED_KEY "sward.premultiplied"

enum { WORD = 4 };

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
            error, 0, "this is a volume texture; only flat ones, cubes and arrays are read");
    if (shape.layers > SWARD_TEXTURE_MAX_LAYERS)
        return SWARD_FAIL_AT_BYTE(error, 0, "the header says %lu layers; an array has at most %d",
                                  (unsigned long)shape.layers, SWARD_TEXTURE_MAX_LAYERS);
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
    if (shape.layers > 1 &&
        (uint64_t)width * shape.height * shape.layers * (shape.faces ? shape.faces : 1) >
            SWARD_ARRAY_MAX_PIXELS)
        return SWARD_FAIL_AT_BYTE(
            error, 0, "the header says %lu layers of %dx%d; an array has at most %d pixels in all",
            (unsigned long)shape.layers, width, height, SWARD_ARRAY_MAX_PIXELS);
    texture->layer_count = (int32_t)shape.layers;
    texture->width = width;
    texture->height = height;
    texture->face_count = shape.faces ? (int32_t)shape.faces : 1;
    texture->level_count = shape.levels ? (int32_t)shape.levels : 1;
    return true;
}

void sward_source_copy(sward_texture_source *source, sward_texture_format format, size_t bytes,
                       uint8_t *to) {
    const uint8_t *from = sward_cursor_bytes(&source->cursor, bytes);
    if (source->is_big_endian && sward_traits_of(format)->word_bytes > 1)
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
                        "the texture is %s, which is not supported; save it as ETC2, ASTC or "
                        "uncompressed",
                        known->name);
    else
        sward_error_set(source->error, "the %s pixel format 0x%lx is not supported",
                        source->container, (unsigned long)number);
    sward_error_place(source->error, "byte %zu", offset);
}

/* Keys and values */

/* What follows the key, or a cursor that has overrun if the entry has another. Case is ignored,
 * since PVRTexTool writes "KTXOrientation". */
static sward_cursor value_of(sward_cursor entry, const char *key) {
    for (size_t i = 0; i <= strlen(key); i++)
        entry.overran |= tolower(sward_cursor_u8(&entry)) != tolower((uint8_t)key[i]);
    return entry;
}

/* KTX 1 has "S=r,T=d", and KTX 2 "rd". */
static void take_orientation(sward_cursor value, sward_texture_source *source,
                             sward_texture *texture) {
    for (uint8_t letter; (letter = sward_cursor_u8(&value)) != 0;) {
        texture->is_right_to_left |= letter == 'l';
        if (letter == 'u' || letter == 'd') {
            texture->is_bottom_up = letter == 'u';
            source->notes.states_orientation = true;
        }
    }
}

static bool starts_with(sward_cursor value, const char *text) {
    const uint8_t *start = sward_cursor_bytes(&value, strlen(text));
    return start && !memcmp(start, text, strlen(text));
}

static bool take_entry(sward_cursor entry, sward_texture_source *source, sward_texture *texture) {
    take_orientation(value_of(entry, ORIENTATION_KEY), source, texture);
    texture->is_premultiplied |= !value_of(entry, PREMULTIPLIED_KEY).overran;
    for (sward_colour_space space = 0; space <= SWARD_SPACE_LINEAR; space++)
        if (starts_with(value_of(entry, COLOUR_SPACE_KEY), sward_colour_space_name(space)))
            texture->colour_space = space;
    sward_cursor swizzle = value_of(entry, SWIZZLE_KEY);
    if (swizzle.overran || starts_with(swizzle, "rgba"))
        return true;
    const char *letters = (const char *)sward_cursor_bytes(&swizzle, 4);
    if (!letters || !sward_is_swizzle(letters))
        return SWARD_FAIL_AT_BYTE(source->error, entry.at,
                                  SWIZZLE_KEY " is not four of the characters rgba01");
    memcpy(texture->swizzle, letters, 4);
    return true;
}

bool sward_source_read_keys(sward_texture_source *source, size_t bytes, sward_texture *texture) {
    sward_texture_source keys = *source;
    keys.cursor = sward_cursor_part(&source->cursor, bytes);
    while (!keys.cursor.overran && sward_cursor_left(&keys.cursor) >= WORD) {
        const size_t start = keys.cursor.at;
        const uint32_t length = sward_source_u32(&keys);
        const sward_cursor entry = sward_cursor_part(&keys.cursor, length);
        if (entry.overran)
            return SWARD_FAIL_AT_BYTE(source->error, start,
                                      "an entry of %lu bytes runs past the end of the keys",
                                      (unsigned long)length);
        if (!take_entry(entry, source, texture))
            return false;
        sward_cursor_bytes(&keys.cursor, sward_padding_after(length, WORD));
    }
    return true;
}

static void add_entry(sward_buffer *out, const char *key, const char *value) {
    if (!value || !value[0])
        return;
    const size_t length = strlen(key) + 1 + strlen(value) + 1;
    sward_buffer_whole(out, (uint32_t)length, WORD);
    sward_buffer_add(out, key, strlen(key) + 1);
    sward_buffer_add(out, value, strlen(value) + 1);
    sward_buffer_whole(out, 0, sward_padding_after(length, WORD));
}

/* KTX 2 wants them in the order of their keys. */
void sward_add_keys(sward_buffer *out, sward_texture_keys keys) {
    add_entry(out, ORIENTATION_KEY, keys.orientation);
    add_entry(out, SWIZZLE_KEY, keys.swizzle);
    add_entry(out, WRITER_KEY, keys.writer);
    add_entry(out, COLOUR_SPACE_KEY, keys.colour_space);
    add_entry(out, PREMULTIPLIED_KEY, keys.is_premultiplied ? "true" : NULL);
}
