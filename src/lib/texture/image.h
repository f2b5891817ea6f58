/* What the library and the program do with images, beyond sward/texture.h. */
#ifndef SWARD_TEXTURE_IMAGE_H
#define SWARD_TEXTURE_IMAGE_H

#include "sward/texture.h"

/* One channel, with 65535 for white whatever the file's depth. */
typedef struct sward_grey_image {
    uint16_t *pixels;
    int32_t width, height;
} sward_grey_image;

/* Refuses an image from the caller that has no pixels, or a side that is out of range. */
bool sward_image_check(const sward_image *image, sward_error *error);

bool sward_image_copy(const sward_image *image, sward_image *copy, sward_error *error);

/* What shows in place of a missing image, this many squares across and down. False when memory runs
 * out. */
bool sward_image_create_checker(int32_t across, int32_t down, sward_image *image);

/* Safe on a zeroed one. */
void sward_grey_image_destroy(sward_grey_image *image);

static inline size_t sward_image_bytes(const sward_image *image) {
    return (size_t)image->width * (size_t)image->height * 4;
}

static inline uint8_t *sward_image_at(const sward_image *image, int32_t x, int32_t y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

void sward_image_unpremultiply(sward_image *image);

/* Top for bottom, and left for right. */
void sward_image_flip(sward_image *image);
void sward_image_mirror(sward_image *image);

/* The least power of two that is at least `size`. */
int32_t sward_power_of_two(int32_t size);

static inline bool sward_is_power_of_two(int32_t size) {
    return size > 0 && !(size & (size - 1));
}

/* For a reader that has found a size in a header. */
typedef bool sward_size_check(int64_t width, int64_t height, sward_error *error);
sward_size_check sward_image_check_size;
sward_size_check sward_heightmap_check_size;

#endif
