#include "lib/formats/image/tga_write.h"

#include <string.h>

#include "lib/base/bytes.h"

enum {
    BYTES_BEFORE_SIZE = 12,
    TYPE_AT = 2,
    CODED_TRUE_COLOUR = 10,
    PIXEL_BITS = 32,
    ALPHA_BITS = 8,
    TOP_ROW_FIRST = 0x20,
    LONGEST_PACKET = 128,
    REPEATS = 0x80,
};

static bool starts_run(const uint8_t *pixel, size_t left) {
    return left > 1 && !memcmp(pixel, pixel + 4, 4);
}

/* Gives how many of the `left` pixels it took. */
static size_t write_packet(const uint8_t *pixels, size_t left, sward_buffer *out) {
    const bool repeats = starts_run(pixels, left);
    size_t count = 1;
    while (count < left && count < LONGEST_PACKET &&
           (repeats ? !memcmp(pixels, pixels + 4 * count, 4)
                    : !starts_run(pixels + 4 * count, left - count)))
        count++;
    sward_buffer_whole(out, (repeats ? REPEATS : 0U) | (uint32_t)(count - 1), 1);
    for (const uint8_t *at = pixels; at < pixels + 4 * (repeats ? 1 : count); at += 4)
        sward_buffer_add(out, (uint8_t[4]){at[2], at[1], at[0], at[3]}, 4);
    return count;
}

bool sward_tga_write(const sward_image *image, sward_buffer *out, sward_error *error) {
    sward_buffer_add(out, (uint8_t[BYTES_BEFORE_SIZE]){[TYPE_AT] = CODED_TRUE_COLOUR},
                     BYTES_BEFORE_SIZE);
    sward_buffer_whole(out, (uint32_t)image->width, 2);
    sward_buffer_whole(out, (uint32_t)image->height, 2);
    sward_buffer_whole(out, PIXEL_BITS, 1);
    sward_buffer_whole(out, TOP_ROW_FIRST | ALPHA_BITS, 1);
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width;)
            x +=
                (int32_t)write_packet(sward_image_at(image, x, y), (size_t)(image->width - x), out);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
