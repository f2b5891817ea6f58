/* PVR, KTX and .astc, with zstd and zlib, and our decoders of every level. What is read is written
 * in each container, and read back. */
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "support.h"

typedef bool texture_writer(const sward_texture *, sward_buffer *, sward_error *);

static void decode_levels(const sward_texture *texture) {
    sward_error error = {0};
    for (int32_t level = 0; level < texture->level_count; level++) {
        sward_image image;
        if (SUCCEEDS(sward_texture_decode_layer(texture, level % sward_texture_layers(texture),
                                                level % texture->face_count, level, &image, &error),
                     &error)) {
            REQUIRE(image.width == sward_level_side(texture->width, level));
            sward_texture_adapt(texture, level % 2 ? SWARD_FOR_COLOUR : SWARD_FOR_NORMALS, &image);
        }
        sward_image_destroy(&image);
    }
    sward_raster raster = {0};
    if (sward_texture_is_deep(texture))
        SUCCEEDS(sward_texture_decode_deep(texture, &raster, &error), &error);
    sward_raster_destroy(&raster);
}

/* KTX 2 has other names for some formats, whose bytes are the same. */
static void compare(const sward_texture *a, const sward_texture *b, bool keeps_format) {
    REQUIRE(!keeps_format || (a->format == b->format && !strcmp(a->swizzle, b->swizzle)));
    REQUIRE(a->is_bottom_up == b->is_bottom_up && a->is_right_to_left == b->is_right_to_left);
    REQUIRE(a->colour_space == b->colour_space && a->is_premultiplied == b->is_premultiplied);
    REQUIRE(a->width == b->width && a->height == b->height);
    REQUIRE(a->face_count == b->face_count && a->level_count == b->level_count);
    REQUIRE(sward_texture_bytes(a) == sward_texture_bytes(b));
    for (int32_t face = 0; face < a->face_count; face++)
        for (int32_t level = 0; level < a->level_count; level++)
            REQUIRE(!memcmp(a->levels[face][level], b->levels[face][level],
                            sward_texture_level_bytes(a, level) * (size_t)sward_texture_layers(a)));
}

static void write_back(const sward_texture *texture, texture_writer *write, bool keeps_format) {
    sward_error error = {0};
    sward_buffer file = {0};
    sward_texture again = {0};
    if (SUCCEEDS(write(texture, &file, &error), &error) &&
        SUCCEEDS(sward_texture_read(file.items, file.count, false, &again, &error), &error))
        compare(texture, &again, keeps_format);
    sward_texture_destroy(&again);
    sward_buffer_destroy(&file);
}

static bool write_ktx2(const sward_texture *texture, sward_buffer *out, sward_error *error) {
    const sward_supercompression packed = sward_zstd_codec() ? SWARD_ZSTD : SWARD_ZLIB;
    return sward_ktx2_write(texture, texture->width % 4 == 3 ? packed : SWARD_NO_SUPERCOMPRESSION,
                            out, error);
}

void fuzz(const uint8_t *data, size_t size) {
    sward_error error = {0};
    sward_texture texture;
    sward_texture described;
    sward_texture_notes notes;
    REQUIRE(sward_image_codecs()); /* the program's, which has zstd */
    refuse_large_blocks();
    if (!outcome(sward_texture_read(data, size, size % 2, &texture, &error), &error))
        return;
    REQUIRE(sward_texture_inspect(data, size, false, &described, &notes, NULL));
    REQUIRE(notes.supercompression || sward_texture_bytes(&texture) <= size);
    if (!sward_format_is_astc(texture.format))
        decode_levels(&texture);
    write_back(&texture, sward_pvr_write, true);
    write_back(&texture, sward_ktx_write, true);
    if (sward_ktx2_takes_orientation(&texture))
        write_back(&texture, write_ktx2, false);
    sward_texture_destroy(&texture);
}
