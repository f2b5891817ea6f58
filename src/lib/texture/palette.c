#include "lib/texture/palette.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

enum { BITS = 6, SIDE = 1 << BITS, CELLS = SIDE * SIDE * SIDE, MOST = SWARD_PALETTE_UNCHANGED };

/* The pixels that fall in one cell of the colour cube. */
typedef struct bin {
    double sum[3], weight;
} bin;

/* A run of bins, and where it is best cut. */
typedef struct box {
    size_t first, count;
    double mean[3], spread;
    size_t axis;
} box;

static size_t cell_of(const uint8_t rgb[3]) {
    return (size_t)(rgb[0] >> (8 - BITS)) << 2 * BITS | (size_t)(rgb[1] >> (8 - BITS)) << BITS |
           (size_t)(rgb[2] >> (8 - BITS));
}

/* False once there are too many colours. */
static bool fit_exactly(const sward_image *image, sward_palette *palette, uint8_t *indices) {
    int32_t last = 0;
    palette->count = 0;
    for (size_t i = 0; i < sward_image_bytes(image) / 4; i++) {
        const uint8_t *rgb = image->pixels + 4 * i;
        if (indices[i] == SWARD_PALETTE_UNCHANGED)
            continue;
        if (!palette->count || memcmp(palette->colours[last], rgb, 3) != 0)
            for (last = 0; last < palette->count && memcmp(palette->colours[last], rgb, 3) != 0;)
                last++;
        if (last == MOST)
            return false;
        if (last == palette->count)
            memcpy(palette->colours[palette->count++], rgb, 3);
        indices[i] = (uint8_t)last;
    }
    return true;
}

static box box_of(const bin *bins, size_t first, size_t count) {
    box b = {.first = first, .count = count};
    for (size_t axis = 0; axis < 3; axis++) {
        double weight = 0;
        double sum = 0;
        double squares = 0;
        for (const bin *each = bins + first; each < bins + first + count; each++) {
            weight += each->weight;
            sum += each->sum[axis];
            squares += each->sum[axis] * each->sum[axis] / each->weight;
        }
        b.mean[axis] = sum / weight;
        if (count > 1 && squares - sum * b.mean[axis] > b.spread) {
            b.spread = squares - sum * b.mean[axis];
            b.axis = axis;
        }
    }
    return b;
}

/* The box with the most error is cut at its mean, until there are enough. */
static void cut_boxes(bin *bins, size_t bin_count, sward_palette *palette) {
    box boxes[MOST] = {box_of(bins, 0, bin_count)};
    for (palette->count = 1; palette->count < MOST;) {
        box *worst = boxes;
        for (box *each = boxes; each < boxes + palette->count; each++)
            worst = each->spread > worst->spread ? each : worst;
        if (worst->spread <= 0)
            break;
        size_t below = 0;
        for (bin *run = bins + worst->first, *each = run; each < run + worst->count; each++) {
            if (each->sum[worst->axis] < worst->mean[worst->axis] * each->weight) {
                const bin other = run[below];
                run[below++] = *each;
                *each = other;
            }
        }
        worst->spread = 0;
        if (below && below < worst->count) {
            boxes[palette->count++] = box_of(bins, worst->first + below, worst->count - below);
            *worst = box_of(bins, worst->first, below);
        }
    }
    for (int32_t i = 0; i < palette->count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            palette->colours[i][axis] = (uint8_t)lround(boxes[i].mean[axis]);
}

/* To the middle of its cell. */
static uint8_t nearest(const sward_palette *palette, const uint8_t rgb[3]) {
    enum { STEP = 256 / SIDE };
    int32_t best = 0;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < palette->count; i++) {
        int32_t distance = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            const int32_t off =
                2 * (rgb[axis] / STEP * STEP - palette->colours[i][axis]) + STEP - 1;
            distance += off * off;
        }
        best = distance < least ? i : best;
        least = distance < least ? distance : least;
    }
    return (uint8_t)best;
}

/* Bayer's matrix of 4 by 4, as an offset of a few levels either way. */
static int32_t dither_at(int32_t x, int32_t y) {
    const int32_t rank = ((x ^ y) & 1) << 3 | (y & 1) << 2 | ((x ^ y) & 2) | (y & 2) >> 1;
    return rank / 2 - 4 + rank % 2;
}

static void map_pixels(const sward_image *image, const sward_palette *palette, uint8_t *known,
                       uint8_t *indices) {
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++, indices++) {
            if (*indices == SWARD_PALETTE_UNCHANGED)
                continue;
            uint8_t rgb[3];
            for (size_t axis = 0; axis < 3; axis++)
                rgb[axis] = (uint8_t)sward_clampi(
                    sward_image_at(image, x, y)[axis] + dither_at(x, y), 0, UINT8_MAX);
            uint8_t *found = &known[cell_of(rgb)];
            *found = *found ? *found : (uint8_t)(nearest(palette, rgb) + 1);
            *indices = (uint8_t)(*found - 1);
        }
    }
}

bool sward_palette_fit(const sward_image *image, const sward_image *previous,
                       sward_palette *palette, uint8_t *indices) {
    const size_t pixels = sward_image_bytes(image) / 4;
    for (size_t i = 0; i < pixels; i++)
        indices[i] = previous && !memcmp(image->pixels + 4 * i, previous->pixels + 4 * i, 3)
                         ? SWARD_PALETTE_UNCHANGED
                         : 0;
    if (fit_exactly(image, palette, indices))
        return true;
    bin *bins = sward_alloc(CELLS, sizeof *bins);
    uint8_t *known = sward_alloc(CELLS, 1);
    if (bins && known) {
        for (size_t i = 0; i < pixels; i++) {
            const uint8_t *rgb = image->pixels + 4 * i;
            bin *b = &bins[cell_of(rgb)];
            const double weight = indices[i] != SWARD_PALETTE_UNCHANGED;
            for (size_t axis = 0; axis < 3; axis++)
                b->sum[axis] += weight * rgb[axis];
            b->weight += weight;
        }
        size_t count = 0;
        for (size_t i = 0; i < CELLS; i++)
            if (bins[i].weight > 0)
                bins[count++] = bins[i];
        cut_boxes(bins, count, palette);
        map_pixels(image, palette, known, indices);
    }
    const bool is_fitted = bins && known;
    sward_free(bins);
    sward_free(known);
    return is_fitted;
}
