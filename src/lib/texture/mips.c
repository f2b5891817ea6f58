#include "lib/texture/mips.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"

#define ONE_EACH UINT64_C(0x0001000100010001)
#define LOW_BYTES (UINT8_MAX * ONE_EACH)
#define SPREAD_SHIFT 24 /* takes the odd bytes of 32 bits to the even bytes of the next 32 */

/* One row or column of texels. */
typedef struct line {
    uint8_t *first;
    size_t stride;
    int32_t count;
} line;

/* A tent filter: linear when enlarging, and as wide as a new texel when shrinking. */
static void resample_line(line from, line to, bool wraps, bool is_pixel_art) {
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
            for (size_t c = 0; c < 4; c++)
                sums[c] += weight * from.first[(size_t)at * from.stride + c];
            total += weight;
        }
        for (size_t c = 0; c < 4; c++)
            to.first[(size_t)i * to.stride + c] = (uint8_t)lrint(sums[c] / total);
    }
}

static line row_of(const sward_image *image, int32_t y) {
    return (line){sward_image_at(image, 0, y), 4, image->width};
}

static line column_of(const sward_image *image, int32_t x) {
    return (line){sward_image_at(image, x, 0), (size_t)image->width * 4, image->height};
}

static bool resize(sward_image *image, const sward_mip_options *options, sward_error *error) {
    if (image->width == options->width && image->height == options->height)
        return true;
    sward_image wide = {0};
    if (!sward_image_create(options->width, image->height, &wide, error))
        return false;
    for (int32_t y = 0; y < wide.height; y++)
        resample_line(row_of(image, y), row_of(&wide, y), !options->clamp_columns,
                      options->is_pixel_art);
    sward_image_destroy(image);
    const bool made = sward_image_create(options->width, options->height, image, error);
    for (int32_t x = 0; made && x < wide.width; x++)
        resample_line(column_of(&wide, x), column_of(image, x), !options->clamp_rows,
                      options->is_pixel_art);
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

static bool halve(const sward_image *from, sward_image *to, sward_error *error) {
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
    }
    return true;
}

bool sward_mips_build(const sward_image *image, const sward_mip_options *options, sward_mips *mips,
                      sward_error *error) {
    *mips = (sward_mips){.count = 1};
    sward_image *level = mips->levels;
    bool built = sward_image_create(image->width, image->height, level, error);
    if (built) {
        memcpy(level->pixels, image->pixels, sward_image_bytes(image));
        if (options->is_blended)
            sward_image_premultiply(level);
        built = resize(level, options, error);
    }
    for (; built && (level->width > 1 || level->height > 1); level++, mips->count++)
        built = halve(level, level + 1, error);
    if (!built)
        sward_mips_destroy(mips);
    return built;
}

void sward_mips_destroy(sward_mips *mips) {
    for (int32_t i = 0; i < mips->count; i++)
        sward_image_destroy(&mips->levels[i]);
    mips->count = 0;
}
