#include "lib/formats/world/material_map.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"

enum { PNG_TYPE_AT = 25, PNG_INDEXED = 3, PNG_FIRST_CHUNK = 8, CHUNK_FRAME = 12 };

/* No 8-bit grey widens to 1..255, so such a value is a 16-bit file counting its materials. */
static uint16_t grey_level(const sward_raster *r, size_t pixel, int32_t channel) {
    const double value =
        sward_raster_at(r, pixel, channel) * (r->type == SWARD_FLOATS ? UINT8_MAX : 1);
    const uint16_t whole = value > 0 ? (uint16_t)sward_min(value + 0.5, UINT16_MAX) : 0;
    return whole > UINT8_MAX ? whole >> 8 : whole;
}

static bool is_grey(const sward_raster *r) {
    bool is_so = true;
    for (size_t i = 0; is_so && r->channels > 2 && i < sward_raster_pixels(r); i++)
        is_so = sward_raster_at(r, i, 0) == sward_raster_at(r, i, 1) &&
                sward_raster_at(r, i, 0) == sward_raster_at(r, i, 2);
    return is_so;
}

static bool is_full(const sward_raster *r, int32_t channel) {
    bool is_so = true;
    for (size_t i = 0; is_so && i < sward_raster_pixels(r); i++)
        is_so = sward_raster_at(r, i, channel) == sward_raster_white(r);
    return is_so;
}

/* Alpha is a fourth weight if the four come to about one whole, and otherwise only opacity. */
static int32_t count_weights(const sward_raster *r) {
    if (is_full(r, 3))
        return 3;
    double with_alpha = 0;
    for (size_t i = 0; i < sward_raster_pixels(r); i++)
        for (int32_t c = 0; c < 4; c++)
            with_alpha += sward_raster_at(r, i, c);
    return with_alpha < 1.5 * sward_raster_white(r) * (double)sward_raster_pixels(r) ? 4 : 3;
}

static uint16_t strongest(const sward_raster *r, size_t pixel, int32_t weights) {
    int32_t best = 0;
    for (int32_t c = 1; c < weights; c++)
        best = sward_raster_at(r, pixel, c) > sward_raster_at(r, pixel, best) ? c : best;
    return (uint16_t)best;
}

static bool take_numbers(const sward_raster *r, const char *noun, int32_t count,
                         sward_grey_image *map, sward_error *error) {
    const int32_t weights = is_grey(r) ? 0 : count_weights(r);
    const bool is_alpha_alone = !weights && r->channels % 2 == 0 && is_full(r, 0);
    const int32_t channel = is_alpha_alone ? 3 : 0;
    sward_grey_image_destroy(map);
    *map = (sward_grey_image){sward_alloc_raw(sward_raster_pixels(r), sizeof *map->pixels),
                              r->width, r->height};
    for (size_t i = 0; map->pixels && i < sward_raster_pixels(r); i++) {
        map->pixels[i] = weights ? strongest(r, i, weights) : grey_level(r, i, channel);
        if (map->pixels[i] < count)
            continue;
        sward_error_set(error, "%s %d names no material: there are tiles for 0 to %d",
                        weights ? "channel" : noun, (int)map->pixels[i], (int)count - 1);
        sward_error_place(error, "pixel %zu,%zu", i % (size_t)r->width, i / (size_t)r->width);
        return false;
    }
    return map->pixels || SWARD_FAIL_MEMORY(error);
}

/* Makes each colour the grey of its index. The decoder checks no chunk's sum. */
static void number_palette(uint8_t *png, size_t size) {
    for (size_t at = PNG_FIRST_CHUNK; size - at >= CHUNK_FRAME;) {
        const size_t length = (size_t)png[at] << 24 | (size_t)png[at + 1] << 16 |
                              (size_t)png[at + 2] << 8 | png[at + 3];
        if (length > size - at - CHUNK_FRAME)
            return;
        for (size_t i = 0; !memcmp(png + at + 4, "PLTE", 4) && i < length; i++)
            png[at + 8 + i] = (uint8_t)(i / 3);
        at += length + CHUNK_FRAME;
    }
}

static bool check_size(int64_t width, int64_t height, sward_error *error) {
    return sward_image_check_size(width, height, NULL) ||
           sward_heightmap_check_size(width, height, error);
}

bool sward_material_map_read(const void *data, size_t size, bool flips, int32_t count,
                             sward_grey_image *map, sward_error *error) {
    const bool is_indexed = size > PNG_TYPE_AT && !memcmp(data, "\x89PNG", 4) &&
                            ((const uint8_t *)data)[PNG_TYPE_AT] == PNG_INDEXED;
    sward_raster raster;
    *map = (sward_grey_image){0};
    if (!sward_raster_read_within(data, size, flips, check_size, &raster, error))
        return false;
    /* An optimiser may have given a grey map a palette. */
    bool read =
        (!is_indexed || is_grey(&raster)) && take_numbers(&raster, "grey level", count, map, error);
    const bool takes_indices = !read && is_indexed && (map->pixels || !map->width);
    sward_raster_destroy(&raster);
    if (!takes_indices)
        return read;
    uint8_t *numbered = sward_alloc_copy(data, size, 1);
    if (!numbered)
        return SWARD_FAIL_MEMORY(error);
    number_palette(numbered, size);
    read = sward_raster_read_within(numbered, size, flips, check_size, &raster, error) &&
           take_numbers(&raster, "index", count, map, error);
    sward_raster_destroy(&raster);
    sward_free(numbered);
    return read;
}
