#include "lib/formats/godot/stex.h"

#include <assert.h>
#include <string.h>

#include "lib/base/bytes.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/model/model_image.h"

enum { FORMAT_L8 = 0, FORMAT_RGBA8 = 5, IS_PNG = 1 << 20, HAS_MIPMAPS = 1 << 23 };
enum { PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20 };

static void write_header(sward_buffer *out, uint32_t width, uint32_t height, uint32_t flags,
                         uint32_t format) {
    sward_buffer_text(out, "GDST");
    sward_buffer_whole(out, width, 4);
    sward_buffer_whole(out, height, 4);
    sward_buffer_whole(out, flags, 4);
    sward_buffer_whole(out, format, 4);
}

static uint32_t big_endian_at(const sward_buffer *file, size_t at) {
    const uint8_t *b = (const uint8_t *)file->items + at;
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

bool sward_stex_write(const sward_buffer *png, uint32_t flags, sward_buffer *out,
                      sward_error *error) {
    static const char tag[] = "PNG ";
    assert(png->count >= PNG_HEIGHT_AT + 4);
    write_header(out, big_endian_at(png, PNG_WIDTH_AT), big_endian_at(png, PNG_HEIGHT_AT), flags,
                 FORMAT_RGBA8 | IS_PNG);
    sward_buffer_whole(out, 1, 4); /* levels */
    sward_buffer_whole(out, (uint32_t)(strlen(tag) + png->count), 4);
    sward_buffer_text(out, tag);
    sward_buffer_add(out, png->items, png->count);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_stex_write_grey_mips(const sward_mips *mips, uint32_t flags, sward_buffer *out,
                                sward_error *error) {
    write_header(out, (uint32_t)mips->levels[0].width, (uint32_t)mips->levels[0].height, flags,
                 FORMAT_L8 | HAS_MIPMAPS);
    for (const sward_image *level = mips->levels; level < mips->levels + mips->count; level++)
        for (size_t at = 0; at < sward_image_bytes(level); at += 4)
            sward_buffer_add(out, level->pixels + at, 1);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

static bool pad(sward_buffer *png, sward_error *error) {
    sward_image strip;
    sward_image padded = {0};
    bool is_made = sward_image_read(png->items, png->count, &strip, error) &&
                   sward_image_create(strip.width, 2 * strip.height, &padded, error);
    for (int32_t y = 0; y < padded.height; y++) {
        const int32_t row = y < strip.height ? y : 2 * y < 3 * strip.height ? strip.height - 1 : 0;
        memcpy(sward_image_at(&padded, 0, y), sward_image_at(&strip, 0, row),
               4 * (size_t)strip.width);
    }
    png->count = 0;
    is_made = is_made && sward_png_write(&padded, png, error);
    sward_image_destroy(&strip);
    sward_image_destroy(&padded);
    return is_made;
}

bool sward_stex_write_map(const sward_model_image *image, const sward_map *map, sward_buffer *out,
                          sward_error *error) {
    const uint32_t flags = SWARD_STEX_MIPMAPS | (map->is_nearest ? 0U : SWARD_STEX_FILTER) |
                           (map->wrap[0] == SWARD_WRAP_CLAMP ? 0U : SWARD_STEX_REPEAT) |
                           (map->wrap[0] == SWARD_WRAP_MIRROR ? SWARD_STEX_MIRROR : 0U);
    sward_buffer png = {0};
    const bool written = sward_model_image_png(image, &png, error) &&
                         (!sward_stex_is_padded(map) || pad(&png, error)) &&
                         sward_stex_write(&png, flags, out, error);
    sward_buffer_destroy(&png);
    return written;
}
