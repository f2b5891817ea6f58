/* The image wrapper, as RGBA8 and as stored. Each is the other's oracle. */
#include "lib/formats/image/image_file.h"
#include "support.h"

enum { MOST_BYTES_WRITTEN = 256, ROUNDING = 2 };

static void write_back(const sward_image *image) {
    sward_error error = {0};
    sward_buffer file = {0};
    sward_image again;
    SUCCEEDS(sward_png_write(image, &file, &error), &error);
    REQUIRE(sward_image_read(file.items, file.count, &again, NULL));
    REQUIRE(again.width == image->width && again.height == image->height);
    REQUIRE(!memcmp(again.pixels, image->pixels, sward_image_bytes(image)));
    sward_image_destroy(&again);
    sward_buffer_destroy(&file);
}

static void require_alike(const sward_image *image, const sward_raster *raster, bool is_png) {
    REQUIRE(raster->width == image->width && raster->height == image->height);
    for (size_t i = 0; is_png && i < sward_image_bytes(image); i++) {
        const float share =
            sward_raster_at(raster, i / 4, (int32_t)(i % 4)) / sward_raster_white(raster);
        REQUIRE(fabsf(UINT8_MAX * share - image->pixels[i]) <= ROUNDING);
    }
}

void fuzz(const uint8_t *data, size_t size) {
    refuse_large_blocks();
    sward_error error = {0};
    sward_image image;
    sward_raster raster;
    if (!outcome(sward_image_read(data, size, &image, &error), &error))
        return;
    REQUIRE(image.pixels && sward_image_check_size(image.width, image.height, NULL));
    if (outcome(sward_raster_read(data, size, false, &raster, &error), &error))
        require_alike(&image, &raster, !memcmp(data, "\x89PNG", 4));
    if (sward_image_bytes(&image) <= MOST_BYTES_WRITTEN)
        write_back(&image);
    sward_raster_destroy(&raster);
    sward_image_destroy(&image);
}
