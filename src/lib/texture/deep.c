/* Textures with more bits a channel than an image's 8. */
#include <math.h>

#include "lib/base/scalar.h"
#include "lib/texture/etc2/eac.h"
#include "lib/texture/texture.h"

bool sward_texture_is_deep(const sward_texture *texture) {
    const sward_format_traits *traits = sward_traits_of(texture->format);
    return traits->colours == 1 && texture->format != SWARD_R8 &&
           sward_texture_swizzle(texture)[0] == 'r';
}

static sward_eac_range range_of(const sward_texture *texture) {
    return sward_traits_of(texture->format)->is_signed ? SWARD_EAC_SIGNED : SWARD_EAC_UNSIGNED;
}

/* Of a stored texel, in the upright picture. */
static size_t place_of(const sward_texture *texture, int32_t x, int32_t y) {
    x = texture->is_right_to_left ? texture->width - 1 - x : x;
    y = texture->is_bottom_up ? texture->height - 1 - y : y;
    return (size_t)y * (size_t)texture->width + (size_t)x;
}

static void decode_eac(const sward_texture *texture, uint16_t *samples) {
    const uint8_t *block = texture->levels[0][0];
    for (int32_t y = 0; y < texture->height; y += SWARD_ETC1_SIDE) {
        for (int32_t x = 0; x < texture->width; x += SWARD_ETC1_SIDE) {
            int16_t values[SWARD_ETC1_PIXELS];
            sward_eac_decode(block, range_of(texture), values);
            for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
                const int32_t column = x + p / SWARD_ETC1_SIDE, row = y + p % SWARD_ETC1_SIDE;
                if (column < texture->width && row < texture->height)
                    samples[place_of(texture, column, row)] =
                        sward_eac_to_short(values[p], range_of(texture));
            }
            block += SWARD_ETC1_BLOCK_BYTES;
        }
    }
}

bool sward_texture_decode_deep(const sward_texture *texture, sward_raster *raster,
                               sward_error *error) {
    *raster = (sward_raster){NULL, texture->width, texture->height, 1, .type = SWARD_SHORTS};
    if (!sward_raster_allocate(raster, error))
        return false;
    if (sward_format_is_compressed(texture->format)) {
        decode_eac(texture, raster->samples);
        return true;
    }
    uint16_t *samples = raster->samples;
    const uint8_t *bytes = texture->levels[0][0];
    for (int32_t y = 0; y < texture->height; y++)
        for (int32_t x = 0; x < texture->width; x++, bytes += 2)
            samples[place_of(texture, x, y)] = (uint16_t)(bytes[0] | bytes[1] << 8);
    return true;
}

typedef struct deep_encoding {
    const sward_raster *raster;
    const sward_texture *texture;
    bool is_best;
} deep_encoding;

/* A block that overhangs the picture repeats its edge. */
static void gather(const deep_encoding *e, int32_t x, int32_t y, int32_t channel,
                   uint16_t wanted[SWARD_ETC1_PIXELS]) {
    const sward_texture *t = e->texture;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        const size_t place = place_of(t, sward_clampi(x + p / SWARD_ETC1_SIDE, 0, t->width - 1),
                                      sward_clampi(y + p % SWARD_ETC1_SIDE, 0, t->height - 1));
        wanted[p] = (uint16_t)sward_raster_at(e->raster, place, channel);
    }
}

static uint8_t *block_at(const sward_texture *t, int32_t x, int32_t y, int32_t channel) {
    return t->levels[0][0] + sward_format_bytes(t->format, t->width, y) +
           sward_format_bytes(t->format, x, 1) + (size_t)channel * SWARD_ETC1_BLOCK_BYTES;
}

static void encode_row(void *work, size_t row) {
    const deep_encoding *e = work;
    const sward_texture *t = e->texture;
    const int32_t y = (int32_t)row * SWARD_ETC1_SIDE;
    for (int32_t x = 0; x < t->width; x += SWARD_ETC1_SIDE) {
        for (int32_t c = 0; c < sward_traits_of(t->format)->colours; c++) {
            uint16_t wanted[SWARD_ETC1_PIXELS];
            gather(e, x, y, c, wanted);
            sward_eac_encode(wanted, range_of(t), e->is_best, block_at(t, x, y, c));
        }
    }
}

static double squared_error_of(const deep_encoding *e, int32_t x, int32_t y, int32_t channel) {
    const sward_texture *t = e->texture;
    uint16_t wanted[SWARD_ETC1_PIXELS];
    int16_t got[SWARD_ETC1_PIXELS];
    gather(e, x, y, channel, wanted);
    sward_eac_decode(block_at(t, x, y, channel), range_of(t), got);
    double error = 0;
    for (int32_t p = 0; p < SWARD_ETC1_PIXELS; p++) {
        const double miss = sward_eac_to_short(got[p], range_of(t)) - wanted[p];
        if (x + p / SWARD_ETC1_SIDE < t->width && y + p % SWARD_ETC1_SIDE < t->height)
            error += miss * miss;
    }
    return error;
}

double sward_texture_encode_deep(const sward_raster *raster, const sward_effort *effort,
                                 sward_texture *texture) {
    const int32_t channels = sward_traits_of(texture->format)->colours;
    deep_encoding e = {raster, texture, effort->is_best};
    sward_tasks_run(effort->tasks, encode_row, &e,
                    (size_t)(texture->height + SWARD_ETC1_SIDE - 1) / SWARD_ETC1_SIDE);
    double error = 0;
    for (int32_t y = 0; y < texture->height; y += SWARD_ETC1_SIDE)
        for (int32_t x = 0; x < texture->width; x += SWARD_ETC1_SIDE)
            for (int32_t c = 0; c < channels; c++)
                error += squared_error_of(&e, x, y, c);
    const double samples = (double)sward_raster_pixels(raster) * channels;
    return error > 0 ? 10 * log10(samples * UINT16_MAX * UINT16_MAX / error) : INFINITY;
}
