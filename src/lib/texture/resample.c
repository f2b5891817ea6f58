/* The kernel is from Mitchell and Netravali, "Reconstruction Filters in Computer Graphics", 1988.
 */
#include "lib/texture/resample.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/texture/bleed.h"
#include "lib/texture/srgb.h"

/* On their line B + 2C = 1, where a chain of halvings is about as sharp as a box's. A sharper one
 * would ring, which in linear light draws dark lines round what is bright. */
#define B 0.2
#define C 0.4
#define RADIUS 2.0

/* Colour is weighted by alpha plus this, so that a texel that is clear all round keeps its own. */
#define LEAST_WEIGHT 1e-12F

enum { ALPHA = 3, FAINT = 64, BYTE_VALUES = UINT8_MAX + 1 };

typedef struct tap {
    int32_t place;
    float weight;
} tap;

/* For each new column, or row, the old ones that make it. */
typedef struct axis {
    tap *taps;
    size_t taps_each;
} axis;

typedef struct filter {
    axis across, down;
    bool is_data;
    float values[BYTE_VALUES]; /* of each byte of colour, from 0 to 1 */
    float limits[BYTE_VALUES]; /* the least value that rounds to each byte */
    float (*row)[4];           /* as wide as the old image */
} filter;

static double kernel(double distance) {
    const double x = fabs(distance);
    if (x < 1)
        return ((12 - 9 * B - 6 * C) * x + 12 * B + 6 * C - 18) * x * x + 6 - 2 * B;
    if (x < RADIUS)
        return (((-B - 6 * C) * x + 6 * B + 30 * C) * x - 12 * B - 48 * C) * x + 8 * B + 24 * C;
    return 0;
}

/* An edge that does not repeat is a mirror, which keeps the image's mean. */
static int32_t place_inside(int32_t place, int32_t count, bool repeats) {
    const int32_t period = repeats ? count : 2 * count;
    const int32_t phase = (place % period + period) % period;
    return phase < count ? phase : period - 1 - phase;
}

/* Its taps are null when memory runs out. */
static axis plan_axis(int32_t from, int32_t to, bool repeats) {
    const double step = (double)from / to;
    const double scale = sward_max(step, 1);
    const int32_t each = from == to ? 1 : (int32_t)ceil(2 * RADIUS * scale);
    const axis planned = {sward_alloc((size_t)to, (size_t)each * sizeof(tap)), (size_t)each};
    for (int32_t i = 0; planned.taps && i < to; i++) {
        const double centre = (i + 0.5) * step - 0.5;
        const int32_t first = from == to ? i : (int32_t)ceil(centre - RADIUS * scale);
        double total = 0;
        for (int32_t k = first; k < first + each; k++)
            total += kernel((k - centre) / scale);
        tap *taps = planned.taps + (size_t)i * planned.taps_each;
        for (int32_t k = first; k < first + each; k++)
            taps[k - first] = (tap){place_inside(k, from, repeats),
                                    (float)(kernel((k - centre) / scale) / total)};
    }
    return planned;
}

static void plan_values(filter *f) {
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        f->values[byte] =
            f->is_data ? (float)byte / UINT8_MAX : (float)sward_linear_light((uint8_t)byte);
        f->limits[byte] = byte ? (f->values[byte - 1] + f->values[byte]) / 2 : 0;
    }
}

static uint8_t nearest_byte(const filter *f, float value) {
    size_t byte = 0;
    for (size_t bit = BYTE_VALUES / 2; bit; bit /= 2)
        byte += value >= f->limits[byte + bit] ? bit : 0;
    return (uint8_t)byte;
}

static void add_bytes(const filter *f, const sward_image *from, tap t) {
    const uint8_t *texel = sward_image_at(from, 0, t.place);
    for (int32_t x = 0; x < from->width; x++, texel += 4) {
        const float cover = t.weight * ((float)texel[ALPHA] + LEAST_WEIGHT);
        const float weight = f->is_data ? t.weight : cover;
        const float added[4] = {weight * f->values[texel[0]], weight * f->values[texel[1]],
                                weight * f->values[texel[2]], cover};
        for (size_t c = 0; c < 4; c++)
            f->row[x][c] += added[c];
    }
}

static void add_sums(const filter *f, const sward_resampled *from, tap t) {
    const size_t width = (size_t)from->image.width;
    for (size_t x = 0; x < width; x++)
        for (size_t c = 0; c < 4; c++)
            f->row[x][c] += t.weight * from->sums[(size_t)t.place * width + x][c];
}

static void blend_rows(const filter *f, const sward_resampled *from, size_t y) {
    const tap *taps = f->down.taps + y * f->down.taps_each;
    memset(f->row, 0, (size_t)from->image.width * sizeof *f->row);
    for (size_t i = 0; i < f->down.taps_each; i++) {
        if (from->sums)
            add_sums(f, from, taps[i]);
        else
            add_bytes(f, &from->image, taps[i]);
    }
}

static void blend_columns(const filter *f, size_t x, float sums[4]) {
    const tap *taps = f->across.taps + x * f->across.taps_each;
    for (size_t i = 0; i < f->across.taps_each; i++)
        for (size_t c = 0; c < 4; c++)
            sums[c] += taps[i].weight * f->row[taps[i].place][c];
}

static void round_texel(const filter *f, const float sums[4], uint8_t texel[4]) {
    const float total = f->is_data || sums[ALPHA] == 0 ? 1 : sums[ALPHA];
    for (size_t c = 0; c < 3; c++)
        texel[c] = nearest_byte(f, sums[c] / total);
    texel[ALPHA] = (uint8_t)lrintf(sward_clampf(sums[ALPHA], 0, UINT8_MAX));
}

/* Where the kernel's lobes nearly cancel a texel's alpha, dividing by it gives a wild colour. This
 * keeps it within those that show under the middle lobe. */
static void tame_colour(const filter *f, const sward_image *from, size_t x, size_t y,
                        uint8_t texel[4]) {
    const tap *rows = f->down.taps + y * f->down.taps_each;
    const tap *columns = f->across.taps + x * f->across.taps_each;
    uint8_t least[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    uint8_t most[3] = {0};
    for (size_t j = 0; j < f->down.taps_each; j++) {
        for (size_t i = 0; rows[j].weight > 0 && i < f->across.taps_each; i++) {
            const uint8_t *near = sward_image_at(from, columns[i].place, rows[j].place);
            for (size_t c = 0; columns[i].weight > 0 && near[ALPHA] && c < 3; c++) {
                least[c] = near[c] < least[c] ? near[c] : least[c];
                most[c] = near[c] > most[c] ? near[c] : most[c];
            }
        }
    }
    for (size_t c = 0; c < 3 && least[c] <= most[c]; c++)
        texel[c] = (uint8_t)sward_clampi(texel[c], least[c], most[c]);
}

/* Returns whether any texel came out clear. */
static bool apply(const filter *f, const sward_resampled *from, const sward_resampled *to) {
    bool has_clear = false;
    size_t at = 0;
    for (size_t y = 0; y < (size_t)to->image.height; y++) {
        blend_rows(f, from, y);
        for (size_t x = 0; x < (size_t)to->image.width; x++, at++) {
            float sums[4] = {0};
            blend_columns(f, x, sums);
            uint8_t *texel = to->image.pixels + 4 * at;
            round_texel(f, sums, texel);
            if (!f->is_data && texel[ALPHA] && texel[ALPHA] < FAINT)
                tame_colour(f, &from->image, x, y, texel);
            has_clear |= !texel[ALPHA];
            if (to->sums)
                memcpy(to->sums[at], sums, sizeof sums);
        }
    }
    return has_clear;
}

/* Sums take four times the room of bytes, so they are kept only on the way down a chain. */
static bool create(const sward_image *from, const sward_resize_options *options,
                   sward_resampled *to, sward_error *error) {
    const size_t count = (size_t)options->width * (size_t)options->height;
    const bool keeps_sums = 2 * count <= (size_t)from->width * (size_t)from->height;
    to->sums = keeps_sums ? sward_alloc_raw(count, sizeof *to->sums) : NULL;
    return sward_image_create(options->width, options->height, &to->image, error) &&
           (to->sums || !keeps_sums || SWARD_FAIL_MEMORY(error));
}

static bool resample(sward_resampled old, const sward_resize_options *options,
                     sward_resampled *subject, sward_error *error) {
    filter f = {.across = plan_axis(old.image.width, options->width, options->wrap.repeats_u),
                .down = plan_axis(old.image.height, options->height, options->wrap.repeats_v),
                .is_data = options->is_data,
                .row = sward_alloc_raw((size_t)old.image.width, sizeof *f.row)};
    plan_values(&f);
    const bool has_room = create(&old.image, options, subject, error) &&
                          ((f.across.taps && f.down.taps && f.row) || SWARD_FAIL_MEMORY(error));
    const bool has_clear = has_room && apply(&f, &old, subject);
    sward_free(f.across.taps);
    sward_free(f.down.taps);
    sward_free(f.row);
    return has_clear && !f.is_data ? sward_image_bleed(&subject->image, options->wrap, error)
                                   : has_room;
}

bool sward_resample(sward_resampled *subject, const sward_resize_options *options,
                    sward_error *error) {
    sward_resampled old = *subject;
    const bool done = resample(old, options, subject, error);
    sward_resampled_destroy(&old);
    return done;
}

SWARD_PUBLIC sward_resize_options sward_resize_defaults(void) {
    return (sward_resize_options){0};
}

SWARD_PUBLIC bool sward_image_resize(const sward_image *image, const sward_resize_options *options,
                                     sward_image *resized, sward_error *error) {
    if (image == resized)
        return SWARD_FAIL(error, "an image cannot be resized in place");
    *resized = (sward_image){0};
    if (!sward_image_check(image, error))
        return false;
    sward_resize_options how = options ? *options : sward_resize_defaults();
    how.width = how.width ? how.width : sward_power_of_two(image->width);
    how.height = how.height ? how.height : sward_power_of_two(image->height);
    if (!sward_image_check(&(sward_image){image->pixels, how.width, how.height}, error))
        return false;
    sward_resampled result = {0};
    const bool done = resample((sward_resampled){.image = *image}, &how, &result, error);
    if (done)
        SWARD_SWAP(*resized, result.image);
    sward_resampled_destroy(&result);
    return done;
}

void sward_resampled_destroy(sward_resampled *subject) {
    sward_image_destroy(&subject->image);
    sward_free(subject->sums);
    subject->sums = NULL;
}
