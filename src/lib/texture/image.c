#include "lib/texture/image.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/bytes.h"
#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"

static bool check_sides(int32_t width, int32_t height, sward_error *error) {
    return (width >= 1 && height >= 1 && width <= SWARD_IMAGE_MAX_SIDE &&
            height <= SWARD_IMAGE_MAX_SIDE) ||
           SWARD_FAIL(error, "an image has 1 to %d pixels a side, not %dx%d", SWARD_IMAGE_MAX_SIDE,
                      (int)width, (int)height);
}

bool sward_image_check(const sward_image *image, sward_error *error) {
    if (!image || !image->pixels)
        return SWARD_FAIL(error, "the image has no pixels");
    return check_sides(image->width, image->height, error);
}

SWARD_PUBLIC bool sward_image_create(int32_t width, int32_t height, sward_image *image,
                                     sward_error *error) {
    *image = (sward_image){0};
    if (!check_sides(width, height, error))
        return false;
    uint8_t *pixels = sward_alloc((size_t)height, (size_t)width * 4);
    *image = pixels ? (sward_image){pixels, width, height} : (sward_image){0};
    return pixels || SWARD_FAIL_MEMORY(error);
}

bool sward_image_copy(const sward_image *image, sward_image *copy, sward_error *error) {
    uint8_t *pixels = sward_alloc_copy(image->pixels, sward_image_bytes(image), 1);
    *copy = pixels ? (sward_image){pixels, image->width, image->height} : (sward_image){0};
    return pixels || SWARD_FAIL_MEMORY(error);
}

bool sward_image_create_checker(int32_t across, int32_t down, sward_image *image) {
    enum { SQUARE = 8 };
    static const uint8_t colours[2][4] = {{214, 64, 190, 255}, {52, 44, 64, 255}};
    if (!sward_image_create(across * SQUARE, down * SQUARE, image, NULL))
        return false;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            memcpy(sward_image_at(image, x, y), colours[(x / SQUARE + y / SQUARE) % 2], 4);
    return true;
}

SWARD_PUBLIC void sward_image_destroy(sward_image *image) {
    if (!image)
        return;
    sward_free(image->pixels);
    *image = (sward_image){0};
}

void sward_grey_image_destroy(sward_grey_image *image) {
    sward_free(image->pixels);
    *image = (sward_grey_image){0};
}

SWARD_PUBLIC void sward_image_premultiply(sward_image *image) {
    if (!sward_image_check(image, NULL))
        return;
    uint8_t *pixels = image->pixels;
    for (size_t at = 0, end = sward_image_bytes(image); at < end; at += 4) {
        const uint32_t alpha = pixels[at + 3];
        if (!alpha)
            memset(pixels + at, 0, 4);
        else if (alpha < UINT8_MAX)
            for (size_t c = 0; c < 3; c++)
                pixels[at + c] = (uint8_t)((pixels[at + c] * alpha + 127) / 255);
    }
}

void sward_image_unpremultiply(sward_image *image) {
    uint8_t *pixels = image->pixels;
    for (size_t at = 0; at < sward_image_bytes(image); at += 4) {
        const int32_t alpha = pixels[at + 3];
        for (size_t c = 0; alpha && c < 3; c++) {
            const int32_t straight = (pixels[at + c] * 255 + alpha / 2) / alpha;
            pixels[at + c] = (uint8_t)(straight < 255 ? straight : 255);
        }
    }
}

void sward_image_flip(sward_image *image) {
    for (int32_t y = 0; y < image->height / 2; y++) {
        uint8_t *top = sward_image_at(image, 0, y);
        uint8_t *bottom = sward_image_at(image, 0, image->height - 1 - y);
        for (int32_t i = 0; i < image->width * 4; i++) {
            const uint8_t kept = top[i];
            top[i] = bottom[i];
            bottom[i] = kept;
        }
    }
}

void sward_image_mirror(sward_image *image) {
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width / 2; x++)
            sward_swap_bytes(sward_image_at(image, x, y),
                             sward_image_at(image, image->width - 1 - x, y), 4);
}

int32_t sward_power_of_two(int32_t size) {
    int32_t power = 1;
    while (power < size)
        power *= 2;
    return power;
}

bool sward_image_check_size(int64_t width, int64_t height, sward_error *error) {
    if (width >= 1 && height >= 1 && width <= SWARD_IMAGE_MAX_SIDE &&
        height <= SWARD_IMAGE_MAX_SIDE && width * height <= SWARD_IMAGE_MAX_PIXELS)
        return true;
    return SWARD_FAIL_AT_BYTE(error, 0,
                              "the header says %lldx%lld; an image has 1 to %d pixels a side, and "
                              "at most %d in all",
                              (long long)width, (long long)height, SWARD_IMAGE_MAX_SIDE,
                              SWARD_IMAGE_MAX_PIXELS);
}

bool sward_heightmap_check_size(int64_t width, int64_t height, sward_error *error) {
    if (width > SWARD_HEIGHTMAP_MAX_SIDE || height > SWARD_HEIGHTMAP_MAX_SIDE)
        return SWARD_FAIL_AT_BYTE(error, 0,
                                  "it is %lldx%lld, and a heightmap has at most %d pixels a side",
                                  (long long)width, (long long)height, SWARD_HEIGHTMAP_MAX_SIDE);
    return (width >= 1 && height >= 1) || sward_image_check_size(width, height, error);
}
