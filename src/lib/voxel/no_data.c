#include "lib/voxel/no_data.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

#define HIGHEST_PEAK 9000    /* metres */
#define DEEPEST_TRENCH 11500 /* and below this is a marker, as is -9999 */
#define FAR_PAST_ANY 1000000

/* The values that occur: each float once, or each whole number with how often it does. */
typedef struct histogram {
    const float *values;
    const uint32_t *counts; /* null for floats */
    size_t size;
} histogram;

static inline bool has_data(const sward_height_mask *mask, float value) {
    return value >= mask->low && value <= mask->high && value != mask->top_marker &&
           (mask->field->white != 0 || (value != -9999 && value != -10000));
}

static sward_height_report measure(const sward_height_mask *mask, histogram h) {
    sward_height_report found = {INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < h.size; i++) {
        const uint32_t count = h.counts ? h.counts[i] : 1;
        if (!has_data(mask, h.values[i])) {
            found.holes += count;
        } else if (count) {
            found.low = h.values[i] < found.low ? h.values[i] : found.low;
            found.high = h.values[i] > found.high ? h.values[i] : found.high;
        }
    }
    return found;
}

/* Of 16 bits: the ends of the signed and the unsigned range, -9999, and a little below zero. */
static bool may_be_marker(float value) {
    return value == 0 || value == INT16_MAX || value == INT16_MAX + 1 || value == 55537 ||
           value > 64500 || isnan(value);
}

/* Between neighbours that are surely heights. Not a number if there are none. */
static double mean_step(const sward_height_mask *mask) {
    enum { PIECE = 1024 };
    const sward_height_field *field = mask->field;
    float piece[PIECE + 1];
    double steps = 0;
    size_t pairs = 0;
    for (int32_t y = 0; y < field->height; y++) {
        for (int32_t x = 0; x < field->width; x += PIECE) {
            const int32_t count = sward_clampi(field->width - x, 0, PIECE + 1);
            sward_height_mask_read(mask, x, y, count, piece);
            for (int32_t i = 1; i < count; i++)
                if (!may_be_marker(piece[i]) && !may_be_marker(piece[i - 1]) && ++pairs)
                    steps += fabsf(piece[i] - piece[i - 1]);
        }
    }
    return pairs ? steps / (double)pairs : NAN;
}

/* In unsigned whole numbers a marker is also a height. It is taken for a marker where the rest
 * could be metres, or is to be stretched, and no slope leads down or up to it. */
static void find_whole_markers(sward_height_mask *mask, histogram h, bool stretches) {
    enum { STEPS_TO_A_GAP = 10, FEWEST_LEVELS = 16 };
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < h.size; i++) {
        if ((!h.counts || h.counts[i]) && !may_be_marker(h.values[i])) {
            low = sward_min(low, h.values[i]);
            high = sward_max(high, h.values[i]);
        }
    }
    const sward_height_report all = measure(mask, h);
    if (high - low < FEWEST_LEVELS || (high > HIGHEST_PEAK && !stretches) ||
        (all.low >= low - FEWEST_LEVELS && all.high <= high + FEWEST_LEVELS))
        return;
    const double step = mean_step(mask);
    if (isnan(step))
        return;
    const double gap =
        high > HIGHEST_PEAK ? high - low : sward_max(STEPS_TO_A_GAP * step, FEWEST_LEVELS);
    mask->low = (float)(low - gap);
    mask->high = (float)(high + gap);
}

static void find_markers(sward_height_mask *mask, histogram h, bool stretches) {
    const sward_height_field *field = mask->field;
    if (field->white == UINT16_MAX && field->step == 1)
        find_whole_markers(mask, h, stretches);
    if (field->white == 0) {
        mask->low = -DEEPEST_TRENCH;
        mask->high = FAR_PAST_ANY;
    }
    mask->report = measure(mask, h);
    if (field->white == 0 && (mask->report.high == INT16_MAX || mask->report.high == UINT16_MAX)) {
        mask->top_marker = mask->report.high;
        mask->report = measure(mask, h);
    }
}

static void count_samples(const sward_raster *raster, uint32_t *counts) {
    const size_t pixels = sward_raster_pixels(raster);
    const uint8_t *bytes = raster->samples;
    const uint16_t *shorts = raster->samples;
    for (size_t i = 0; raster->type == SWARD_BYTES && i < pixels; i++)
        counts[bytes[i]]++;
    for (size_t i = 0; raster->type == SWARD_SHORTS && i < pixels; i++)
        counts[shorts[i]]++;
}

bool sward_height_mask_create(const sward_height_field *field, bool stretches,
                              sward_height_mask *mask) {
    const sward_raster *raster = &field->raster;
    *mask = (sward_height_mask){field, .low = -INFINITY, .high = INFINITY, .top_marker = NAN};
    if (raster->type == SWARD_FLOATS) {
        find_markers(mask, (histogram){raster->samples, NULL, sward_raster_pixels(raster)},
                     stretches);
        return true;
    }
    const int32_t size = 1 << 8 * raster->type;
    uint32_t *counts = sward_alloc((size_t)size, sizeof *counts);
    mask->levels = counts ? sward_alloc_raw((size_t)size, sizeof *mask->levels) : NULL;
    if (mask->levels) {
        for (int32_t i = 0; i < size; i++) {
            const float value = (float)(raster->is_signed && i > INT16_MAX ? i - size : i);
            mask->levels[i] = raster->has_no_data && value == raster->no_data ? NAN : value;
        }
        count_samples(raster, counts);
        find_markers(mask, (histogram){mask->levels, counts, (size_t)size}, stretches);
        for (int32_t i = 0; i < size; i++)
            mask->levels[i] = has_data(mask, mask->levels[i]) ? mask->levels[i] : NAN;
    }
    sward_free(counts);
    return mask->levels != NULL;
}

void sward_height_mask_destroy(sward_height_mask *mask) {
    sward_free(mask->levels);
    *mask = (sward_height_mask){0};
}

void sward_height_mask_read(const sward_height_mask *mask, int32_t x, int32_t y, int32_t count,
                            float *restrict heights) {
    const sward_raster *raster = &mask->field->raster;
    const size_t first = (size_t)y * (size_t)raster->width + (size_t)x;
    if (raster->type == SWARD_FLOATS) {
        const float *samples = (const float *)raster->samples + first;
        for (int32_t i = 0; i < count; i++)
            heights[i] = !mask->report.holes || has_data(mask, samples[i]) ? samples[i] : NAN;
    } else if (raster->type == SWARD_SHORTS) {
        const uint16_t *samples = (const uint16_t *)raster->samples + first;
        for (int32_t i = 0; i < count; i++)
            heights[i] = mask->levels[samples[i]];
    } else {
        const uint8_t *samples = (const uint8_t *)raster->samples + first;
        for (int32_t i = 0; i < count; i++)
            heights[i] = mask->levels[samples[i]];
    }
}
