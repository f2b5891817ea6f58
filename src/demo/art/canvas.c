#include "demo/art/canvas.h"

#include <math.h>
#include <string.h>

#include "lib/formats/image/image_file.h"
#include "platform/file.h"

colour colour_of(uint32_t rgb) {
    return (colour){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                    (float)(rgb & 255) / 255};
}

colour colour_mix(colour a, colour b, float share) {
    return (colour){sward_mix(a.r, b.r, share), sward_mix(a.g, b.g, share),
                    sward_mix(a.b, b.b, share)};
}

colour colour_scale(colour a, float factor) {
    return (colour){a.r * factor, a.g * factor, a.b * factor};
}

colour ramp_at(const ramp *shades, float tone) {
    const float at = sward_clampf(tone, 0, 0.9999F) * 3;
    const int32_t stop = (int32_t)at;
    return colour_mix(colour_of(shades->stops[stop]), colour_of(shades->stops[stop + 1]),
                      at - (float)stop);
}

bool canvas_create(canvas *c, int32_t width, int32_t height, bool is_tile, uint32_t seed,
                   problem *why) {
    *c = (canvas){NULL, width * CANVAS_OVERSAMPLE, height * CANVAS_OVERSAMPLE, is_tile,
                  sward_hash(seed)};
    c->texels = sward_alloc((size_t)c->width * (size_t)c->height, sizeof *c->texels);
    return c->texels || PROBLEM_MEMORY(why);
}

static uint8_t to_byte(float value) {
    return (uint8_t)lrintf(sward_clampf(value, 0, 1) * 255);
}

static void resolve(const canvas *c, int32_t x, int32_t y, uint8_t rgba[4]) {
    texel mean = {{0, 0, 0}, 0};
    for (int32_t i = 0; i < CANVAS_OVERSAMPLE * CANVAS_OVERSAMPLE; i++) {
        const texel *t = canvas_at(c, x * CANVAS_OVERSAMPLE + i % CANVAS_OVERSAMPLE,
                                   y * CANVAS_OVERSAMPLE + i / CANVAS_OVERSAMPLE);
        const float share = 1 / (float)(i + 1);
        mean = (texel){colour_mix(mean.colour, t->colour, share),
                       sward_mix(mean.alpha, t->alpha, share)};
    }
    rgba[3] = to_byte(mean.alpha);
    const colour straight = colour_scale(mean.colour, c->is_tile ? 1
                                                      : rgba[3]  ? 1 / mean.alpha
                                                                 : 0);
    rgba[0] = to_byte(straight.r);
    rgba[1] = to_byte(straight.g);
    rgba[2] = to_byte(straight.b);
}

bool canvas_resolve(const canvas *c, sward_image *image, problem *why) {
    if (!sward_image_create(c->width / CANVAS_OVERSAMPLE, c->height / CANVAS_OVERSAMPLE, image,
                            NULL))
        return PROBLEM_MEMORY(why);
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            resolve(c, x, y, sward_image_at(image, x, y));
    return true;
}

/* The voxel scene waits for all of its tiles at every start, so those are not compressed. */
bool picture_save(const sward_image *image, const char *name, problem *why) {
    sward_buffer png = {0};
    sward_error error;
    const bool saved =
        (strstr(name, "tiles/") ? sward_png_write_unpacked : sward_png_write)(image, &png, &error)
            ? file_write(name, &png, why)
            : PROBLEM_IN_FILE(why, name, &error);
    sward_buffer_destroy(&png);
    return saved;
}

bool canvas_save(canvas *c, const char *name, problem *why) {
    sward_image image;
    const bool saved = canvas_resolve(c, &image, why) && picture_save(&image, name, why);
    sward_image_destroy(&image);
    sward_free(c->texels);
    c->texels = NULL;
    return saved;
}

float canvas_random(canvas *c, float low, float high) {
    return sward_mix(low, high, (float)(sward_hash(c->random++) >> 8) / (1 << 24));
}

float canvas_noise(const canvas *c, float x, float y, int32_t across, int32_t down, int32_t octaves,
                   uint32_t seed) {
    return sward_fractal2(x / (float)c->width * (float)across, y / (float)c->height * (float)down,
                          across, down, octaves, seed);
}

texel *canvas_at(const canvas *c, int32_t x, int32_t y) {
    if (!c->is_tile && (y < 0 || y >= c->height))
        return NULL;
    return &c->texels[(y & (c->height - 1)) * c->width + (x & (c->width - 1))];
}

void canvas_dab(canvas *c, int32_t x, int32_t y, colour paint, float opacity, float height) {
    texel *t = canvas_at(c, x, y);
    if (t && opacity > 0)
        *t = (texel){colour_mix(t->colour, paint, opacity),
                     sward_mix(t->alpha, c->is_tile ? height : 1, opacity)};
}

void canvas_shade(canvas *c, int32_t x, int32_t y, float strength) {
    const texel *t = canvas_at(c, x, y);
    if (t)
        canvas_dab(c, x, y, colour_of(ART_SHADOW),
                   c->is_tile ? strength : strength * sqrtf(t->alpha), t->alpha);
}

void canvas_turn(canvas *c) {
    for (int32_t first = 0, last = c->width * c->height - 1; first < last; first++, last--) {
        const texel kept = c->texels[first];
        c->texels[first] = c->texels[last];
        c->texels[last] = kept;
    }
}
