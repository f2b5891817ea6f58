/* The image wrapper, in colour and in grey. A plain PNG takes our own decoder for the first and
 * stb_image for the second, so each is the other's oracle. */
#include <stdlib.h>

#include "lib/formats/image_file.h"
#include "lib/formats/png_plain.h"
#include "lib/texture/texels.h"
#include "support.h"

enum { MOST_BYTES_WRITTEN = 256, ROUNDING = 2 };

static void write_back(const sward_image *image) {
    sward_error error = {0};
    sward_buffer file = {0};
    sward_image again;
    SUCCEEDS(sward_png_write(image, &file, &error), &error);
    REQUIRE(sward_png_read_plain(file.items, file.count, &again));
    REQUIRE(again.width == image->width && again.height == image->height);
    REQUIRE(!memcmp(again.pixels, image->pixels, sward_image_bytes(image)));
    sward_image_destroy(&again);
    sward_buffer_destroy(&file);
}

static void require_alike(const sward_image *image, const sward_grey_image *grey, bool is_png) {
    REQUIRE(grey->width == image->width && grey->height == image->height);
    const size_t count = sward_image_bytes(image) / 4;
    for (size_t i = is_png ? 0 : count - 1; i < count; i++) {
        const int32_t gap = abs(sward_luma(image->pixels + 4 * i) - (grey->pixels[i] >> 8));
        REQUIRE(gap <= (is_png ? ROUNDING : UINT8_MAX));
    }
}

void fuzz(const uint8_t *data, size_t size) {
    refuse_large_blocks();
    sward_error error = {0};
    sward_image image;
    sward_grey_image grey;
    if (!outcome(sward_image_read(data, size, &image, &error), &error))
        return;
    REQUIRE(image.pixels && sward_image_check_size(image.width, image.height, NULL));
    if (outcome(sward_grey_image_read(data, size, &grey, &error), &error))
        require_alike(&image, &grey, !memcmp(data, "\x89PNG", 4));
    if (sward_image_bytes(&image) <= MOST_BYTES_WRITTEN)
        write_back(&image);
    sward_grey_image_destroy(&grey);
    sward_image_destroy(&image);
}
