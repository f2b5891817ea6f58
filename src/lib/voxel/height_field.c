#include "lib/voxel/height_field.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

enum { RELAXATIONS = 24, WIDEST_BLUR = 20, LANES = 8 };
#define LEAST_TERRACE 0.04F /* voxels: a lower one does not show */

#define MOST_MISFIT 0.05F    /* steps, on average */
#define HIGHEST_PEAK 9000    /* metres */
#define DEEPEST_TRENCH 11500 /* and below this is a marker, as is -9999 */

typedef struct grid {
    float *values;
    int32_t width, height;
} grid;

static size_t count_of(grid g) {
    return (size_t)g.width * (size_t)g.height;
}

static float *cell(grid g, int32_t x, int32_t y) {
    return &g.values[(size_t)sward_clampi(y, 0, g.height - 1) * (size_t)g.width +
                     (size_t)sward_clampi(x, 0, g.width - 1)];
}

static sward_height_report measure(grid g) {
    sward_height_report found = {INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < count_of(g); i++) {
        found.holes += isnan(g.values[i]) != 0;
        found.low = g.values[i] < found.low ? g.values[i] : found.low;
        found.high = g.values[i] > found.high ? g.values[i] : found.high;
    }
    return found;
}

/* No data */

/* Of 16 bits: the ends of the signed and the unsigned range, -9999, and a little below zero. */
static bool is_usual_marker(float value) {
    return value == 0 || value == INT16_MAX || value == INT16_MAX + 1 || value == 55537 ||
           value > 64500;
}

/* In unsigned whole numbers a marker is also a height. It is taken for a marker where the rest
 * could be metres, or is to be stretched, and no slope leads down or up to it. */
static void drop_whole_markers(grid g, bool stretches) {
    enum { STEPS_TO_A_GAP = 10, FEWEST_LEVELS = 16 };
    float low = INFINITY;
    float high = -INFINITY;
    double steps = 0;
    size_t pairs = 0;
    for (size_t i = 0; i < count_of(g); i++) {
        if (is_usual_marker(g.values[i]) || isnan(g.values[i]))
            continue;
        low = fminf(low, g.values[i]);
        high = fmaxf(high, g.values[i]);
        if (i % (size_t)g.width && !is_usual_marker(g.values[i - 1]) && !isnan(g.values[i - 1]) &&
            ++pairs)
            steps += fabsf(g.values[i] - g.values[i - 1]);
    }
    if (!pairs || high - low < FEWEST_LEVELS || (high > HIGHEST_PEAK && !stretches))
        return;
    const double gap = high > HIGHEST_PEAK
                           ? high - low
                           : sward_max(STEPS_TO_A_GAP * steps / (double)pairs, FEWEST_LEVELS);
    for (size_t i = 0; i < count_of(g); i++)
        if (g.values[i] < low - gap || g.values[i] > high + gap)
            g.values[i] = NAN;
}

static void drop_markers(grid g, const sward_height_field *field, bool stretches) {
    enum { FAR_PAST_ANY = 1000000 };
    if (field->white == UINT16_MAX && field->step == 1)
        drop_whole_markers(g, stretches);
    const sward_height_report range = field->white == 0 ? measure(g) : (sward_height_report){0};
    const bool has_top_marker = range.high == INT16_MAX || range.high == UINT16_MAX;
    for (size_t i = 0; field->white == 0 && i < count_of(g); i++) {
        const float value = g.values[i];
        if (value < -DEEPEST_TRENCH || value == -9999 || value == -10000 || value > FAR_PAST_ANY ||
            (has_top_marker && value == range.high))
            g.values[i] = NAN;
    }
}

static void halve(grid fine, grid coarse) {
    for (int32_t y = 0; y < coarse.height; y++) {
        for (int32_t x = 0; x < coarse.width; x++) {
            float sum = 0;
            float count = 0;
            for (int32_t k = 0; k < 4; k++) {
                const float value = *cell(fine, 2 * x + k % 2, 2 * y + k / 2);
                sum += isnan(value) ? 0 : value;
                count += isnan(value) ? 0 : 1;
            }
            *cell(coarse, x, y) = count > 0 ? sum / count : NAN;
        }
    }
}

/* A membrane over each hole, begun from one of half the size. */
static bool fill_holes(grid g) {
    SWARD_ARRAY(uint32_t) holes = {0};
    bool filled = true;
    for (uint32_t i = 0; filled && i < count_of(g); i++)
        filled = !isnan(g.values[i]) || SWARD_PUSH(holes, i);
    grid coarse = {NULL, (g.width + 1) / 2, (g.height + 1) / 2};
    if (filled && holes.count) {
        coarse.values = sward_alloc(count_of(coarse), sizeof *coarse.values);
        if (coarse.values && count_of(g) > 1)
            halve(g, coarse);
        filled = coarse.values && fill_holes(coarse);
    }
    for (int32_t pass = 0; filled && pass <= RELAXATIONS; pass++) {
        for (size_t i = 0; i < holes.count; i++) {
            const int32_t x = (int32_t)holes.items[i] % g.width;
            const int32_t y = (int32_t)holes.items[i] / g.width;
            *cell(g, x, y) = pass ? (*cell(g, x - 1, y) + *cell(g, x + 1, y) + *cell(g, x, y - 1) +
                                     *cell(g, x, y + 1)) /
                                        4
                                  : *cell(coarse, x / 2, y / 2);
        }
    }
    sward_free(coarse.values);
    sward_free(holes.items);
    return filled;
}

/* Terraces */

typedef double lanes[LANES]; /* of lines that are blurred side by side */

/* Each becomes the mean of itself and the 2 * radius after it. */
static void slide_box(lanes *line, int32_t count, int32_t radius) {
    const double share = 1.0 / (2 * radius + 1);
    lanes sum = {0};
    for (int32_t i = 0; i < 2 * radius; i++)
        for (int32_t k = 0; k < LANES; k++)
            sum[k] += line[i][k];
    for (int32_t i = 0; i < count; i++) {
        for (int32_t k = 0; k < LANES; k++) {
            const double all = sum[k] + line[i + 2 * radius][k];
            sum[k] = all - line[i][k];
            line[i][k] = all * share;
        }
    }
}

/* Past the ends is a mirror image, which with `keeps_slopes` is upside down. */
static void extend(lanes *line, int32_t count, int32_t margin, bool keeps_slopes) {
    const int32_t last = count - 1;
    for (int32_t i = 1; i <= margin; i++) {
        for (int32_t k = 0; k < LANES; k++) {
            const double before = line[last ? i : 0][k];
            const double after = line[last ? last - i : 0][k];
            line[-i][k] = keeps_slopes ? 2 * line[0][k] - before : before;
            line[last + i][k] = keeps_slopes ? 2 * line[last][k] - after : after;
        }
    }
}

/* By a tent that is two boxes wide. */
static void blur(grid g, int32_t radius, bool keeps_slopes, lanes *room) {
    lanes *line = room + (ptrdiff_t)2 * radius;
    for (int32_t by_columns = 0; by_columns < 2; by_columns++) {
        const int32_t count = by_columns ? g.height : g.width;
        const int32_t lines = by_columns ? g.width : g.height;
        const int32_t along = by_columns ? g.width : 1;
        const int32_t across = by_columns ? 1 : g.width;
        for (int32_t first = 0; first < lines; first += LANES) {
            const int32_t used = lines - first < LANES ? lines - first : LANES;
            for (int32_t i = 0; i < count; i++)
                for (int32_t k = 0; k < LANES; k++)
                    line[i][k] = k < used ? g.values[i * along + (first + k) * across] : 0;
            extend(line, count, 2 * radius, keeps_slopes);
            slide_box(room, count + 2 * radius, radius);
            slide_box(room, count, radius);
            for (int32_t i = 0; i < count; i++)
                for (int32_t k = 0; k < used; k++)
                    g.values[i * along + (first + k) * across] = (float)room[i][k];
        }
    }
}

/* Ever wider blurs are tried. Each is taken only where, all round, it would still round to the
 * file's values, which it would not at a cliff or in rough ground. What a blur took away is blurred
 * and put back, so that peaks keep their height. */
static bool smooth_terraces(grid g, float step) {
    static const int32_t radii[] = {1, 3, 8, WIDEST_BLUR};
    const size_t count = count_of(g);
    float *rounded = sward_alloc_copy(g.values, count, sizeof *g.values);
    const grid smooth = {sward_alloc_raw(count, sizeof *g.values), g.width, g.height};
    const grid rest = {sward_alloc_raw(count, sizeof *g.values), g.width, g.height};
    lanes *room =
        sward_alloc((size_t)g.width + (size_t)g.height + (size_t)4 * WIDEST_BLUR, sizeof *room);
    const bool has_room = rounded && smooth.values && rest.values && room;
    for (size_t r = 0; has_room && r < SWARD_COUNT(radii); r++) {
        memcpy(smooth.values, g.values, count * sizeof *g.values);
        blur(smooth, radii[r], true, room);
        for (size_t i = 0; i < count; i++)
            rest.values[i] = g.values[i] - smooth.values[i];
        blur(rest, radii[r], true, room);
        for (size_t i = 0; i < count; i++) {
            smooth.values[i] += rest.values[i];
            rest.values[i] = (float)sward_max(fabsf(smooth.values[i] - rounded[i]) / step - 0.5, 0);
        }
        blur(rest, radii[r], false, room);
        for (size_t i = 0; i < count; i++)
            g.values[i] += sward_clampf(1 - rest.values[i] / MOST_MISFIT, 0, 1) *
                           (smooth.values[i] - g.values[i]);
    }
    sward_free(rounded);
    sward_free(smooth.values);
    sward_free(rest.values);
    sward_free(room);
    return has_room;
}

static bool make_greys(grid g, float black, float white, sward_grey_image *greys) {
    *greys =
        (sward_grey_image){sward_alloc_raw(count_of(g), sizeof *greys->pixels), g.width, g.height};
    const double scale = white > black ? UINT16_MAX / ((double)white - black) : 0;
    for (size_t i = 0; greys->pixels && i < count_of(g); i++)
        greys->pixels[i] =
            (uint16_t)sward_clamp((g.values[i] - black) * scale + 0.5, 0, UINT16_MAX);
    return greys->pixels != NULL;
}

bool sward_height_field_finish(const sward_height_field *field, bool stretches, float voxels,
                               sward_grey_image *greys, sward_height_report *report) {
    grid g = {NULL, field->width, field->height};
    *greys = (sward_grey_image){0};
    if (!(g.values = sward_alloc_copy(field->values, count_of(g), sizeof *g.values)))
        return false;
    drop_markers(g, field, stretches);
    *report = measure(g);
    stretches = field->white == 0 || (stretches && report->low < report->high);
    const float span = stretches ? report->high - report->low : field->white;
    const bool has_terraces =
        report->low < report->high && field->step * voxels >= LEAST_TERRACE * span;
    bool finished =
        (!report->holes || fill_holes(g)) && (!has_terraces || smooth_terraces(g, field->step));
    const sward_height_report range =
        stretches ? measure(g) : (sward_height_report){0, field->white, 0};
    finished = finished && make_greys(g, range.low, range.high, greys);
    sward_free(g.values);
    return finished;
}

void sward_height_field_destroy(sward_height_field *field) {
    sward_free(field->values);
    *field = (sward_height_field){0};
}
