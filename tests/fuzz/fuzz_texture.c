/* PVR and KTX, and the decoders of every level. What is read is written as both, and read back. */
#include "lib/formats/image/texture_file.h"
#include "support.h"

typedef bool texture_writer(const sward_texture *, sward_buffer *, sward_error *);

static void decode_levels(const sward_texture *texture) {
    for (int32_t level = 0; level < texture->level_count; level++) {
        sward_error error = {0};
        sward_image image;
        const int32_t face = level % texture->face_count;
        SUCCEEDS(sward_texture_decode(texture, face, level, &image, &error), &error);
        REQUIRE(image.width == sward_level_side(texture->width, level));
        sward_image_destroy(&image);
    }
}

static void write_back(const sward_texture *texture, texture_writer *write) {
    sward_error error = {0};
    sward_buffer file = {0};
    sward_texture again;
    SUCCEEDS(write(texture, &file, &error), &error);
    SUCCEEDS(sward_texture_read(file.items, file.count, false, &again, &error), &error);
    REQUIRE(again.format == texture->format && again.is_bottom_up == texture->is_bottom_up);
    REQUIRE(again.width == texture->width && again.height == texture->height);
    REQUIRE(again.face_count == texture->face_count && again.level_count == texture->level_count);
    for (int32_t face = 0; face < texture->face_count; face++)
        for (int32_t level = 0; level < texture->level_count; level++)
            REQUIRE(!memcmp(again.levels[face][level], texture->levels[face][level],
                            sward_texture_level_bytes(texture, level)));
    sward_texture_destroy(&again);
    sward_buffer_destroy(&file);
}

void fuzz(const uint8_t *data, size_t size) {
    sward_error error = {0};
    sward_texture texture;
    if (!outcome(sward_texture_read(data, size, size % 2, &texture, &error), &error))
        return;
    REQUIRE(sward_texture_bytes(&texture) <= size);
    decode_levels(&texture);
    write_back(&texture, sward_pvr_write);
    write_back(&texture, sward_ktx_write);
    sward_texture_destroy(&texture);
}
