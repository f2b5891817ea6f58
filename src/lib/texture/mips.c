/* Mip chains, made on the CPU so that every driver and both dialects sample the same texels. */
#include <math.h>
#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/texture/bleed.h"
#include "lib/texture/pixel_art.h"
#include "lib/texture/srgb.h"

#define ONE_EACH UINT64_C(0x0001000100010001)
#define LOW_BYTES (UINT8_MAX * ONE_EACH)
#define SPREAD_SHIFT 24 /* takes the odd bytes of 32 bits to the even bytes of the next 32 */

enum { ALPHA = 3 };

/* One row or column of texels. */
typedef struct line {
    uint8_t *first;
    size_t stride;
    int32_t count;
} line;

/* A tent filter: linear when enlarging, and as wide as a new texel when shrinking. */
static void resample_line(line from, line to, bool wraps, bool is_pixel_art,
                          const sward_srgb_tables *srgb) {
    const double step = (double)from.count / to.count;
    const double radius = sward_max(step, 1);
    for (int32_t i = 0; i < to.count; i++) {
        const double exact = (i + 0.5) * step - 0.5;
        const double centre = is_pixel_art && step < 1 ? round(exact) : exact;
        double sums[4] = {0};
        double total = 0;
        for (int32_t k = (int32_t)ceil(centre - radius); k < centre + radius; k++) {
            const double weight = radius - fabs(k - centre);
            const int32_t at = wraps ? (k % from.count + from.count) % from.count
                                     : sward_clampi(k, 0, from.count - 1);
            const uint8_t *texel = from.first + (size_t)at * from.stride;
            for (size_t c = 0; c < 4; c++)
                sums[c] += weight * (srgb && c != ALPHA ? srgb->light[texel[c]] : (float)texel[c]);
            total += weight;
        }
        for (size_t c = 0; c < 4; c++)
            to.first[(size_t)i * to.stride + c] =
                srgb && c != ALPHA ? sward_srgb_byte(srgb, (float)(sums[c] / total))
                                   : (uint8_t)lrint(sums[c] / total);
    }
}

static line row_of(const sward_image *image, int32_t y) {
    return (line){sward_image_at(image, 0, y), 4, image->width};
}

static line column_of(const sward_image *image, int32_t x) {
    return (line){sward_image_at(image, x, 0), (size_t)image->width * 4, image->height};
}

static bool resize(sward_image *image, const sward_mip_options *options,
                   const sward_srgb_tables *srgb, sward_error *error) {
    if (image->width == options->width && image->height == options->height)
        return true;
    sward_image wide = {0};
    if (!sward_image_create(options->width, image->height, &wide, error))
        return false;
    for (int32_t y = 0; y < wide.height; y++)
        resample_line(row_of(image, y), row_of(&wide, y), options->wrap.repeats_u,
                      options->is_pixel_art, srgb);
    sward_image_destroy(image);
    const bool made = sward_image_create(options->width, options->height, image, error);
    for (int32_t x = 0; made && x < wide.width; x++)
        resample_line(column_of(&wide, x), column_of(image, x), options->wrap.repeats_v,
                      options->is_pixel_art, srgb);
    sward_image_destroy(&wide);
    return made;
}

/* A texel's channels, each in 16 bits of its own, so that one addition serves all four. */
static uint64_t spread(const uint8_t *texel) {
    uint32_t bytes = 0;
    memcpy(&bytes, texel, sizeof bytes);
    return (bytes | (uint64_t)bytes << SPREAD_SHIFT) & LOW_BYTES;
}

static void gather(uint64_t channels, uint8_t *texel) {
    const uint64_t kept = channels & LOW_BYTES;
    const uint32_t bytes = (uint32_t)(kept | kept >> SPREAD_SHIFT);
    memcpy(texel, &bytes, sizeof bytes);
}

static void mix_light(const uint8_t *top, const uint8_t *low, size_t right,
                      const sward_srgb_tables *srgb, uint8_t *texel) {
    for (size_t c = 0; c < ALPHA; c++)
        texel[c] = sward_srgb_byte(srgb, (srgb->light[top[c]] + srgb->light[top[right + c]] +
                                          srgb->light[low[c]] + srgb->light[low[right + c]]) /
                                             4);
}

static bool halve(const sward_image *from, const sward_srgb_tables *srgb, sward_image *to,
                  sward_error *error) {
    const size_t right = from->width > 1 ? 4 : 0;
    const int32_t down = from->height > 1;
    if (!sward_image_create((from->width + 1) / 2, (from->height + 1) / 2, to, error))
        return false;
    const size_t row_bytes = (size_t)to->width * 4;
    for (int32_t y = 0; y < to->height; y++) {
        const uint8_t *top = sward_image_at(from, 0, 2 * y);
        const uint8_t *low = sward_image_at(from, 0, 2 * y + down);
        uint8_t *row = sward_image_at(to, 0, y);
        for (size_t at = 0; at < row_bytes; at += 4) {
            const uint64_t sums = spread(top + 2 * at) + spread(top + 2 * at + right) +
                                  spread(low + 2 * at) + spread(low + 2 * at + right);
            gather((sums + 2 * ONE_EACH) / 4, row + at);
        }
        for (size_t at = 0; srgb && at < row_bytes; at += 4)
            mix_light(top + 2 * at, low + 2 * at, right, srgb, row + at);
    }
    return true;
}

static void premultiply_light(sward_image *image, const sward_srgb_tables *srgb) {
    for (uint8_t *texel = image->pixels; texel < image->pixels + sward_image_bytes(image);
         texel += 4)
        for (size_t c = 0; c < ALPHA; c++)
            texel[c] =
                sward_srgb_byte(srgb, srgb->light[texel[c]] * (float)texel[ALPHA] / UINT8_MAX);
}

static double coverage_of(const sward_image *image, int32_t cutoff) {
    size_t solid = 0;
    for (size_t at = ALPHA; at < sward_image_bytes(image); at += 4)
        solid += image->pixels[at] >= cutoff;
    return 4 * (double)solid / (double)sward_image_bytes(image);
}

/* In sixteenths, somewhere between four texels, as the GPU finds it. */
static int32_t sample_alpha(const sward_image *level, uint32_t sample) {
    const uint32_t place = sward_hash(sample) % (uint32_t)(level->width * level->height);
    const int32_t x = (int32_t)place % level->width;
    const int32_t y = (int32_t)place / level->width;
    const int32_t shares[2] = {(int32_t)(sample % 4 * 2 + 1), (int32_t)(sample / 4 % 4 * 2 + 1)};
    int32_t sum = 0;
    for (int32_t k = 0; k < 4; k++)
        sum +=
            (k % 2 ? shares[0] : 8 - shares[0]) * (k / 2 ? shares[1] : 8 - shares[1]) *
            sward_image_at(level, (x + k % 2) % level->width, (y + k / 2) % level->height)[ALPHA];
    return sum / 4;
}

/* The alpha, in sixteenths, that `coverage` of the level reaches. `passing` is the share that
 * reaches the cutoff. */
static int32_t find_edge(const sward_image *level, int32_t cutoff, double coverage,
                         double *passing) {
    enum { SAMPLES = 8192, STEPS = 16 * UINT8_MAX };
    uint16_t counts[STEPS + 1] = {0};
    *passing = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const int32_t alpha = sample_alpha(level, i);
        counts[alpha]++;
        *passing += alpha >= 16 * cutoff ? 1.0 / SAMPLES : 0;
    }
    int32_t edge = STEPS;
    for (double sum = counts[edge]; edge > 16 && sum < coverage * SAMPLES;)
        sum += counts[--edge];
    return edge;
}

/* Scales alpha so that `coverage` of the level passes. Fine blades average to one alpha, of which
 * all would pass or none, so it gets some grain first. */
static void keep_coverage(sward_image *level, int32_t cutoff, double coverage) {
    enum { GRAIN = 12 };
    double passing = 0;
    find_edge(level, cutoff, coverage, &passing);
    if (fabs(passing - coverage) <= 0.05 * sward_min(coverage, 1 - coverage) + 0.002 ||
        coverage <= 0)
        return;
    for (size_t at = ALPHA; at < sward_image_bytes(level); at += 4) {
        const int32_t alpha = level->pixels[at];
        const int32_t most = sward_clampi(alpha < 128 ? alpha / 2 : UINT8_MAX - alpha, 0, GRAIN);
        level->pixels[at] =
            (uint8_t)(alpha - most +
                      (int32_t)(sward_hash((uint32_t)at) % (uint32_t)(2 * most + 1)));
    }
    const int32_t edge = find_edge(level, cutoff, coverage, &passing);
    for (size_t at = ALPHA; at < sward_image_bytes(level); at += 4)
        level->pixels[at] = (uint8_t)sward_clampi(
            (16 * level->pixels[at] * cutoff + edge / 2) / edge, 0, UINT8_MAX);
}

static bool build(const sward_image *image, const sward_mip_options *options, sward_mips *mips,
                  sward_error *error) {
    mips->count = 1;
    sward_srgb_tables tables;
    const sward_srgb_tables *srgb = options->is_light ? &tables : NULL;
    if (srgb)
        sward_srgb_tables_fill(&tables);
    sward_image *level = mips->levels;
    bool built = sward_image_copy(image, level, error) &&
                 (!options->is_cut_out || sward_image_bleed(level, options->wrap, error));
    if (built) {
        if (options->is_blended && srgb)
            premultiply_light(level, srgb);
        else if (options->is_blended)
            sward_image_premultiply(level);
        built = resize(level, options, srgb, error);
    }
    for (; built && (level->width > 1 || level->height > 1); level++, mips->count++)
        built = halve(level, srgb, level + 1, error);
    if (built && options->cutoff > 0) {
        const int32_t cutoff = (int32_t)ceilf(options->cutoff * UINT8_MAX);
        const double coverage = coverage_of(image, cutoff);
        for (int32_t i = 1; i < mips->count; i++)
            keep_coverage(&mips->levels[i], cutoff, coverage);
    }
    if (built && options->is_pixel_art)
        sward_art_sharpen((sward_art_size){image->width, image->height}, mips);
    return built;
}

static bool check_options(const sward_mip_options *options, sward_error *error) {
    if (!sward_is_power_of_two(options->width) || !sward_is_power_of_two(options->height) ||
        options->width > SWARD_IMAGE_MAX_SIDE || options->height > SWARD_IMAGE_MAX_SIDE)
        return SWARD_FAIL(error, "the sides of mips are powers of two up to %d, not %dx%d",
                          SWARD_IMAGE_MAX_SIDE, (int)options->width, (int)options->height);
    return (options->cutoff >= 0 && options->cutoff <= 1) ||
           SWARD_FAIL(error, "the cutoff must be from 0 to 1");
}

SWARD_PUBLIC sward_mip_options sward_mip_defaults(void) {
    return (sward_mip_options){.wrap = {true, true}};
}

SWARD_PUBLIC bool sward_mips_build(const sward_image *image, const sward_mip_options *options,
                                   sward_mips *mips, sward_error *error) {
    *mips = (sward_mips){0};
    if (!sward_image_check(image, error))
        return false;
    sward_mip_options how = options ? *options : sward_mip_defaults();
    how.width = how.width ? how.width : sward_power_of_two(image->width);
    how.height = how.height ? how.height : sward_power_of_two(image->height);
    if (check_options(&how, error) && build(image, &how, mips, error))
        return true;
    sward_mips_destroy(mips);
    return false;
}

SWARD_PUBLIC void sward_mips_destroy(sward_mips *mips) {
    if (!mips)
        return;
    for (int32_t i = 0; i < mips->count; i++)
        sward_image_destroy(&mips->levels[i]);
    mips->count = 0;
}
