#include "lib/texture/normal_map.h"

#include <math.h>
#include <stdlib.h>

#include "lib/base/scalar.h"

#define STEEPEST 0.55F /* slopes ease towards this, or fine detail would glitter */

#define GREY_RELIEF 0.02F

enum {
    GREY_SLACK = 12, /* between the channels of a grey that has been through JPEG */
    GREEN = 1,
    ALPHA = 3,
    ZERO = 128, /* the byte for a component of 0 */
    /* A larger tile is measured in longer steps, or its 8-bit heights would show as terraces. */
    STEPS_ACROSS = 256,
};

static int32_t height_at(const sward_image *tile, int32_t x, int32_t y) {
    return sward_image_at(tile, (x + tile->width) % tile->width,
                          (y + tile->height) % tile->height)[ALPHA];
}

static int32_t step_for(int32_t size) {
    return size > STEPS_ACROSS ? size / STEPS_ACROSS : 1;
}

static uint8_t encode(float component) {
    return (uint8_t)(ZERO + lrintf(component * INT8_MAX));
}

/* The slopes are how fast the ground falls to the right, and towards the top row. */
static void write_normal(float right, float up, uint8_t texel[4]) {
    const float ease = STEEPEST / sqrtf(STEEPEST * STEEPEST + right * right + up * up);
    const float out = 1 / sqrtf(1 + ease * ease * (right * right + up * up));
    texel[0] = encode(ease * right * out);
    texel[1] = encode(ease * up * out);
    texel[2] = encode(out);
    texel[ALPHA] = UINT8_MAX;
}

bool sward_normal_map_from_alpha(const sward_image *tile, float relief, sward_image *normals,
                                 sward_error *error) {
    if (!sward_image_create(tile->width, tile->height, normals, error))
        return false;
    const int32_t across = step_for(tile->width);
    const int32_t down = step_for(tile->height);
    const float rise = relief * (float)tile->width / UINT8_MAX; /* texels to a level of alpha */
    for (int32_t y = 0; y < tile->height; y++) {
        for (int32_t x = 0; x < tile->width; x++) {
            const int32_t right = height_at(tile, x - across, y) - height_at(tile, x + across, y);
            const int32_t up = height_at(tile, x, y + down) - height_at(tile, x, y - down);
            write_normal(rise * (float)right / (float)(2 * across),
                         rise * (float)up / (float)(2 * down), sward_image_at(normals, x, y));
        }
    }
    return true;
}

bool sward_is_height_map(const sward_image *image) {
    for (size_t at = 0; at < sward_image_bytes(image); at += 4)
        if (abs(image->pixels[at] - image->pixels[at + 2]) > GREY_SLACK ||
            abs(image->pixels[at + GREEN] - image->pixels[at + 2]) > GREY_SLACK)
            return false;
    return true;
}

bool sward_normal_map_from_grey(const sward_image *heights, sward_image *normals,
                                sward_error *error) {
    sward_image tile;
    *normals = (sward_image){0};
    if (!sward_image_create(heights->width, heights->height, &tile, error))
        return false;
    for (size_t at = 0; at < sward_image_bytes(heights); at += 4)
        tile.pixels[at + ALPHA] = heights->pixels[at + GREEN];
    const bool made = sward_normal_map_from_alpha(&tile, GREY_RELIEF, normals, error);
    sward_image_destroy(&tile);
    return made;
}

void sward_normal_map_restore_blue(sward_image *normals) {
    for (size_t at = 0; at < sward_image_bytes(normals); at += 4) {
        const double x = normals->pixels[at] / 127.5 - 1;
        const double y = normals->pixels[at + GREEN] / 127.5 - 1;
        normals->pixels[at + 2] = (uint8_t)(ZERO + 127.5 * sqrt(fmax(1 - x * x - y * y, 0)));
    }
}

void sward_normal_map_flip_green(sward_image *normals) {
    for (size_t at = GREEN; at < sward_image_bytes(normals); at += 4)
        normals->pixels[at] = (uint8_t)sward_clampi(2 * ZERO - normals->pixels[at], 0, UINT8_MAX);
}

/* A lilac or a sky blue picture can be of unit length, but does not also lean equally every way. */
bool sward_is_normal_map(const sward_image *image) {
    enum { MOST_TRIED = 1 << 14 };
    const size_t count = sward_image_bytes(image) / 4;
    const size_t tries = count < MOST_TRIED ? count : MOST_TRIED;
    double lean[2] = {0, 0};
    size_t units = 0;
    for (size_t i = 0; i < tries; i++) {
        const uint8_t *texel =
            image->pixels + 4 * (tries == count ? i : sward_hash((uint32_t)i) % count);
        double square = 0;
        for (size_t c = 0; c < 3; c++)
            square += pow(texel[c] / 127.5 - 1, 2);
        /* Some bakers leave blue full, and shrinking a picture shortens its vectors. */
        units += texel[2] >= 128 && square > 0.7 && (square < 1.2 || texel[2] >= 250);
        lean[0] += texel[0] / 127.5 - 1;
        lean[1] += texel[1] / 127.5 - 1;
    }
    return (double)units >= 0.85 * (double)tries && hypot(lean[0], lean[1]) < 0.15 * (double)tries;
}
