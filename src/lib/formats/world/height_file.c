#include "lib/formats/world/height_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/sniff.h"

/* Heightmaps with no header. */

#define CLEARLY_SMOOTHER 0.95
enum { MOST_TRIED = 1 << 16, SURVEY = 8 /* beside the sizes: signed metres */ };

typedef struct candidate {
    const uint8_t *bytes;
    sward_sample size;
    bool is_big, is_signed;
    size_t width, height;
    double steps, spread; /* between neighbours, and between any two */
} candidate;

uint32_t sward_raw_sample_sizes(const char *name, const void *data, size_t size) {
    static const struct {
        const char *extension;
        uint32_t sizes;
    } kinds[] = {{".raw", SWARD_BYTES | SWARD_SHORTS | SWARD_FLOATS},
                 {".r8", SWARD_BYTES},
                 {".r16", SWARD_SHORTS},
                 {".hgt", SWARD_SHORTS | SURVEY},
                 {".r32", SWARD_FLOATS}};
    const char *dot = strrchr(name, '.');
    char extension[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof extension; i++)
        extension[i] = (char)(dot[i] >= 'A' && dot[i] <= 'Z' ? dot[i] - 'A' + 'a' : dot[i]);
    for (size_t i = 0; i < SWARD_COUNT(kinds); i++)
        if (!strcmp(extension, kinds[i].extension))
            return strcmp(sward_sniff(data, size).name, "PNG") != 0 ? kinds[i].sizes : 0;
    return 0;
}

static float sample_at(const candidate *c, size_t index) {
    uint32_t bits = 0;
    for (size_t i = 0; i < c->size; i++)
        bits |= (uint32_t)c->bytes[index * c->size + i] << 8 * (c->is_big ? c->size - 1 - i : i);
    float value = (float)(c->is_signed && bits > INT16_MAX ? (int32_t)bits - (UINT16_MAX + 1)
                                                           : (int32_t)(bits & UINT16_MAX));
    if (c->size == SWARD_FLOATS)
        memcpy(&value, &bits, sizeof value);
    return value;
}

/* The roots tame markers of no data. */
static void judge(candidate *c) {
    const size_t count = c->width * c->height;
    c->steps = c->spread = 0;
    for (size_t i = 0; i < count && i < MOST_TRIED; i++) {
        const size_t at = sward_hash((uint32_t)i) % count;
        const size_t beside = i % 2 ? at + 1 : at + c->width;
        const float value = sample_at(c, at);
        const double gaps[2] = {
            fabs((double)value - sample_at(c, beside < count ? beside : at)),
            fabs((double)value - sample_at(c, sward_hash(~(uint32_t)i) % count))};
        /* Floats in the wrong order are mostly minute or vast. */
        const bool is_wild = c->size == SWARD_FLOATS && value != 0 && fabsf(value) < 1e-20F;
        if (!is_wild && gaps[0] + gaps[1] < 1e12) {
            c->steps += sqrt(gaps[0]);
            c->spread += sqrt(gaps[1]);
        }
    }
}

static double roughness(const candidate *c) {
    return c->spread > 0 ? c->steps / c->spread : 1;
}

/* Signed heights, read as unsigned, leap where they cross zero. */
static candidate judged(candidate c, bool is_survey) {
    judge(&c);
    if (c.size != SWARD_SHORTS)
        return c;
    candidate with_sign = c;
    with_sign.is_signed = true;
    judge(&with_sign);
    return is_survey || with_sign.steps < CLEARLY_SMOOTHER * c.steps ? with_sign : c;
}

/* Of two that are alike but for their scale, the larger shows. */
static bool is_better(const candidate *a, const candidate *b) {
    return !b->bytes || roughness(a) < CLEARLY_SMOOTHER * roughness(b) ||
           (a->size == b->size && fabs(roughness(a) - roughness(b)) < 1e-9 &&
            a->spread > 2 * b->spread);
}

static candidate choose(const void *data, size_t size, const sward_raw_layout *layout) {
    static const sward_sample sizes[] = {SWARD_SHORTS, SWARD_FLOATS, SWARD_BYTES};
    candidate best = {0};
    for (size_t i = 0; i < 2 * SWARD_COUNT(sizes); i++) {
        candidate c = {data, sizes[i / 2], .is_big = i % 2};
        const size_t count = size / c.size;
        c.width = layout->width ? (size_t)layout->width : (size_t)llround(sqrt((double)count));
        c.height = c.width && layout->width ? count / c.width : c.width;
        if (!(layout->sample_sizes & c.size) || !size || c.width * c.height * c.size != size ||

            layout->order == (c.is_big ? SWARD_LITTLE_ENDIAN : SWARD_BIG_ENDIAN))
            continue;
        c = judged(c, layout->sample_sizes & SURVEY);
        best = is_better(&c, &best) ? c : best;
    }
    return best;
}

static void copy_samples(const candidate *c, sward_raster *raster) {
    const size_t count = sward_raster_pixels(raster);
    const uint16_t one = 1;
    const bool swaps = c->is_big == *(const uint8_t *)&one;
    uint16_t *shorts = memcpy(raster->samples, c->bytes, count * c->size);
    uint32_t *words = raster->samples;
    for (size_t i = 0; swaps && c->size == SWARD_SHORTS && i < count; i++)
        shorts[i] = (uint16_t)(shorts[i] << 8 | shorts[i] >> 8);
    for (size_t i = 0; swaps && c->size == SWARD_FLOATS && i < count; i++)
        words[i] =
            words[i] << 24 | (words[i] & 0xff00) << 8 | (words[i] >> 8 & 0xff00) | words[i] >> 24;
}

/* Takes the layout under which neighbours differ least, and fills that in. */
static bool sward_raw_read(const void *data, size_t size, sward_raw_layout *layout,
                           sward_raster *raster, sward_error *error) {
    const candidate c = choose(data, size, layout);
    *raster = (sward_raster){0};
    if (!c.bytes && layout->width)
        return SWARD_FAIL_AT_BYTE(
            error, size,
            "its %zu bytes are not whole rows of %d heights; check the setting heightmap.width",
            size, (int)layout->width);
    if (!c.bytes)
        return SWARD_FAIL_AT_BYTE(error, size,
                                  "its %zu bytes are not a square of heights; give its width in "
                                  "the setting heightmap.width",
                                  size);
    if (!sward_heightmap_check_size((int64_t)c.width, (int64_t)c.height, error))
        return false;
    *layout = (sward_raw_layout){c.size, (int32_t)c.width,
                                 c.is_big ? SWARD_BIG_ENDIAN : SWARD_LITTLE_ENDIAN};
    *raster = (sward_raster){NULL,   (int32_t)c.width,         (int32_t)c.height,       1,
                             c.size, .is_signed = c.is_signed, .is_survey = c.is_signed};
    if (!sward_raster_allocate(raster, error))
        return false;
    copy_samples(&c, raster);
    return true;
}

enum { RED, GREEN, BLUE, ALPHA };
enum { WIDENED_BYTE = 257 };

/* Of the pixels that are not clear, or for alpha of all. */
typedef struct census {
    float low[4], high[4];
    bool is_grey;
} census;

static bool is_clear(const sward_raster *r, size_t pixel) {
    return sward_raster_at(r, pixel, ALPHA) == 0;
}

static int32_t byte_at(const sward_raster *r, size_t pixel, int32_t channel) {
    if (r->type == SWARD_BYTES)
        return (int32_t)sward_raster_at(r, pixel, channel);
    const float share = sward_raster_at(r, pixel, channel) / sward_raster_white(r);
    return share > 0 ? (int32_t)(fminf(share, 1) * UINT8_MAX + 0.5F) : 0;
}

static bool is_black(const sward_raster *r, size_t pixel) {
    return sward_raster_at(r, pixel, RED) == 0 && sward_raster_at(r, pixel, GREEN) == 0 &&
           sward_raster_at(r, pixel, BLUE) == 0;
}

/* Black, which the packed encodings use for no data, is left out with `skips_black`. */
static census take_census(const sward_raster *r, bool skips_black) {
    census found = {{INFINITY, INFINITY, INFINITY, INFINITY},
                    {-INFINITY, -INFINITY, -INFINITY, -INFINITY},
                    true};
    for (size_t i = 0; i < sward_raster_pixels(r); i++) {
        const float values[] = {sward_raster_at(r, i, RED), sward_raster_at(r, i, GREEN),
                                sward_raster_at(r, i, BLUE), sward_raster_at(r, i, ALPHA)};
        const bool counts = values[ALPHA] != 0 && !(skips_black && is_black(r, i));
        for (int32_t c = counts ? RED : ALPHA; c <= ALPHA; c++) {
            found.low[c] = values[c] < found.low[c] ? values[c] : found.low[c];
            found.high[c] = values[c] > found.high[c] ? values[c] : found.high[c];
        }
        found.is_grey &= !counts || (!islessgreater(values[GREEN], values[RED]) &&
                                     !islessgreater(values[BLUE], values[RED]));
    }
    return found;
}

static bool varies(const census *c, int32_t channel) {
    return c->low[channel] < c->high[channel];
}

/* The number that the channels before `low` make. */
static int32_t high_part(const sward_raster *r, size_t pixel, int32_t low) {
    return low == GREEN ? byte_at(r, pixel, RED)
                        : 256 * byte_at(r, pixel, RED) + byte_at(r, pixel, GREEN);
}

/* Whether a channel is the low byte of a number: it jumps where the rest barely moves, and with it
 * the ground is no rougher than without. A tint does neither, since its channels rise and fall
 * together. */
static bool is_low_byte(const sward_raster *r, int32_t low) {
    enum { GENTLE = 32, JUMP = 128, PAIRS_A_JUMP = 2000, ENOUGH_PIXELS = 1 << 19 };
    const size_t width = (size_t)r->width;
    const size_t rows_skipped = sward_raster_pixels(r) / ENOUGH_PIXELS;
    double roughness[2] = {0, 0};
    int64_t balance = 0; /* of the jumps that go against the rest, over those that go with it */
    size_t jumps = 0;
    size_t pairs = 0;
    for (size_t k = 0; k < 2 * sward_raster_pixels(r);
         k += (k + 1) % (2 * width) ? 1 : 1 + 2 * width * rows_skipped) {
        const size_t at = k / 2;
        const size_t step = k % 2 ? width : 1;
        if (at < step || at + step >= sward_raster_pixels(r) ||
            (k % 2 == 0 && (at + 1) % width < 2))
            continue;
        int32_t highs[3];
        int32_t lows[3];
        bool has_data = true;
        for (size_t i = 0; i < 3; i++) {
            const size_t pixel = at - step + i * step;
            highs[i] = high_part(r, pixel, low);
            lows[i] = byte_at(r, pixel, low);
            has_data &= !is_clear(r, pixel) && !is_black(r, pixel);
        }
        if (!has_data)
            continue;
        const int32_t bend = highs[0] + highs[2] - 2 * highs[1];
        roughness[0] += abs(bend);
        roughness[1] += fabs(bend + (lows[0] + lows[2] - 2 * lows[1]) / 256.0);
        const bool is_jump = abs(lows[1] - lows[0]) > JUMP && abs(highs[1] - highs[0]) < GENTLE;
        jumps += is_jump;
        balance += !is_jump ? 0 : (lows[1] - lows[0]) * (highs[1] - highs[0]) < 0 ? 1 : -1;
        pairs++;
    }
    return jumps * PAIRS_A_JUMP > pairs && 2 * balance > -(int64_t)jumps &&
           roughness[1] <= 1.02 * roughness[0];
}

/* In red, terrain-RGB has 0 to 2 for all the Earth, and terrarium 84 to 163, with the sea's level
 * at 128. */
static sward_height_encoding guess_packing(const sward_raster *r) {
    enum { SEA = 128, TRENCH = 84, SHELF = 120, PEAK = 163 };
    const census c = take_census(r, true);
    const bool is_level = c.high[GREEN] - c.low[GREEN] <= 1 && varies(&c, BLUE);
    if (c.high[RED] <= 2 && (is_low_byte(r, BLUE) || (c.low[RED] >= 1 && is_level)))
        return SWARD_HEIGHTS_TERRAIN_RGB;
    const bool is_lowland =
        c.low[RED] >= SEA - 1 && c.high[RED] <= SEA && varies(&c, GREEN) && c.high[BLUE] == 0;
    const bool carries = is_low_byte(r, GREEN);
    if (c.low[RED] >= (varies(&c, BLUE) ? TRENCH : SHELF) && c.high[RED] <= PEAK &&
        (carries || is_lowland || is_low_byte(r, BLUE)))
        return SWARD_HEIGHTS_TERRARIUM;
    return carries && (!varies(&c, BLUE) || is_low_byte(r, BLUE)) ? SWARD_HEIGHTS_RED_GREEN
                                                                  : SWARD_HEIGHTS_GREY;
}

static void guess_encoding(const sward_raster *r, bool is_lossy, sward_height_reading *how) {
    const census c = take_census(r, false);
    const bool has_one_colour = !varies(&c, RED) && !varies(&c, GREEN) && !varies(&c, BLUE);
    how->had_choice = !c.is_grey || varies(&c, ALPHA);
    how->encoding = SWARD_HEIGHTS_GREY;
    if (has_one_colour && varies(&c, ALPHA))
        how->encoding = SWARD_HEIGHTS_ALPHA;
    else if (varies(&c, RED) && !varies(&c, GREEN) && !varies(&c, BLUE))
        how->encoding = SWARD_HEIGHTS_RED;
    else if (!c.is_grey && r->type == SWARD_BYTES && !is_lossy)
        how->encoding = guess_packing(r);
}

static float unpack(const sward_raster *r, size_t pixel, sward_height_encoding encoding) {
    if (encoding == SWARD_HEIGHTS_RED || encoding == SWARD_HEIGHTS_ALPHA)
        return sward_raster_at(r, pixel, encoding == SWARD_HEIGHTS_RED ? RED : ALPHA);
    if (encoding == SWARD_HEIGHTS_GREY && r->channels < 3)
        return sward_raster_at(r, pixel, RED);
    if (encoding == SWARD_HEIGHTS_GREY)
        return (float)((77.0 * sward_raster_at(r, pixel, RED) +
                        150.0 * sward_raster_at(r, pixel, GREEN) +
                        29.0 * sward_raster_at(r, pixel, BLUE)) /
                       256);
    if (encoding == SWARD_HEIGHTS_RED_GREEN)
        return (float)high_part(r, pixel, BLUE);
    const double number = 256.0 * high_part(r, pixel, BLUE) + byte_at(r, pixel, BLUE);
    if (is_clear(r, pixel))
        return NAN;
    return (float)(encoding == SWARD_HEIGHTS_TERRARIUM ? number / 256 - 32768
                                                       : number / 10 - 10000);
}

static bool is_plausible(float value) {
    return value >= -9000 && value <= 1e6F;
}

static bool are_shares(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if ((values[i] < -0.01F || values[i] > 1.01F) && is_plausible(values[i]))
            return false;
    return true;
}

/* Whether the whole part of each is a multiple of `step`, which is all there is if that is 1. */
static bool are_multiples(const sward_raster *r, int32_t step) {
    for (size_t i = 0; i < sward_raster_pixels(r); i++) {
        const float value = sward_raster_at(r, i, RED);
        if (is_plausible(value) && !(r->has_no_data && value == r->no_data) &&
            (step == 1 ? value != (float)(int32_t)value : (int32_t)value % step != 0))
            return false;
    }
    return true;
}

static void clear_floats(sward_raster *r, float least_marker) {
    float *values = r->samples;
    const float no_data = r->has_no_data ? r->no_data : NAN;
    for (size_t i = 0; i < sward_raster_pixels(r); i++)
        if (!(fabsf(values[i]) < least_marker) || values[i] == no_data)
            values[i] = NAN;
}

/* Floats are shares of the full height if they keep to about 0 to 1. Whole numbers may have had 8
 * bits. */
static void find_scale(sward_height_field *field) {
    sward_raster *r = &field->raster;
    if (r->type == SWARD_FLOATS && r->has_no_data)
        clear_floats(r, INFINITY);
    if (field->white == 1 && !are_shares(r->samples, sward_raster_pixels(r)))
        field->white = 0;
    if (r->type == SWARD_FLOATS)
        clear_floats(r, field->white == 1 ? 2 : INFINITY);
    if (field->white == UINT16_MAX && are_multiples(r, WIDENED_BYTE))
        field->step = WIDENED_BYTE;
    else
        field->step = r->type != SWARD_FLOATS || field->white > 1 ||
                      (field->white == 0 && are_multiples(r, 1));
}

/* The narrowest that holds what unpack() gives. */
static sward_sample unpacked_type(const sward_raster *r, sward_height_encoding encoding) {
    if (encoding == SWARD_HEIGHTS_RED_GREEN)
        return SWARD_SHORTS;
    if (encoding == SWARD_HEIGHTS_TERRAIN_RGB || encoding == SWARD_HEIGHTS_TERRARIUM)
        return SWARD_FLOATS;
    for (size_t i = 0; encoding == SWARD_HEIGHTS_GREY && i < sward_raster_pixels(r); i++)
        if (sward_raster_at(r, i, GREEN) != sward_raster_at(r, i, RED) ||
            sward_raster_at(r, i, BLUE) != sward_raster_at(r, i, RED))
            return SWARD_FLOATS;
    return r->is_signed ? SWARD_FLOATS : r->type;
}

static bool unpack_all(const sward_raster *r, sward_height_encoding encoding, sward_raster *heights,
                       sward_error *error) {
    *heights = (sward_raster){NULL,
                              r->width,
                              r->height,
                              1,
                              unpacked_type(r, encoding),
                              .has_no_data = r->has_no_data,
                              .no_data = r->no_data};
    if (!sward_raster_allocate(heights, error))
        return false;
    for (size_t i = 0; i < sward_raster_pixels(r); i++) {
        const float value = unpack(r, i, encoding);
        if (heights->type == SWARD_FLOATS)
            ((float *)heights->samples)[i] = value;
        else if (heights->type == SWARD_SHORTS)
            ((uint16_t *)heights->samples)[i] = (uint16_t)value;
        else
            ((uint8_t *)heights->samples)[i] = (uint8_t)value;
    }
    return true;
}

/* A raster of plain greys gives up its samples. */
static bool take_heights(sward_raster *r, sward_height_encoding encoding, sward_height_field *field,
                         sward_error *error) {
    const bool is_metres = r->is_survey || encoding == SWARD_HEIGHTS_TERRAIN_RGB ||
                           encoding == SWARD_HEIGHTS_TERRARIUM;
    field->width = r->width;
    field->height = r->height;
    field->white = is_metres                             ? 0
                   : encoding == SWARD_HEIGHTS_RED_GREEN ? UINT16_MAX
                                                         : sward_raster_white(r);
    if (r->channels == 1 && encoding == SWARD_HEIGHTS_GREY)
        SWARD_SWAP(field->raster, *r);
    else if (!unpack_all(r, encoding, &field->raster, error))
        return false;
    find_scale(field);
    return true;
}

bool sward_height_file_read(const void *data, size_t size, sward_height_reading *how,
                            sward_height_field *field, sward_error *error) {
    sward_raster raster;
    *field = (sward_height_field){0};
    bool read = (how->raw.sample_sizes
                     ? sward_raw_read(data, size, &how->raw, &raster, error)
                     : sward_raster_read_within(data, size, how->flips, sward_heightmap_check_size,
                                                &raster, error)) &&
                sward_heightmap_check_size(raster.width, raster.height, error);
    const sward_content content = sward_sniff(data, size);
    if (read && how->encoding == SWARD_HEIGHTS_AUTO && raster.channels > 1)
        guess_encoding(&raster, !strcmp(content.name, "JPEG"), how);
    how->encoding = how->encoding == SWARD_HEIGHTS_AUTO ? SWARD_HEIGHTS_GREY : how->encoding;
    read = read && take_heights(&raster, how->encoding, field, error);
    sward_raster_destroy(&raster);
    if (!read)
        sward_height_field_destroy(field);
    return read;
}
