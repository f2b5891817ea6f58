#include "lib/level/mask.h"

#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/level/contour_fit.h"

enum { HALF = 128, LEVELS = 256 };

#define LEAST_CLEAR 0.005 /* of the pixels, for alpha to be the mask */
#define BROAD 0.01        /* of the pixels, for a shade to be the paper or the paint */
enum { SHADE_WIDTH = 4, LEAST_CONTRAST = 40 };
enum { LONGEST_SPECK = 6 }; /* in cracks: two pixels */

/* Cover */

/* Of some of the pixels, which is enough. */
static double count_levels(const uint8_t *levels, size_t count, size_t counts[LEVELS]) {
    const size_t step = (count / 1000000) | 1;
    double seen = 0;
    memset(counts, 0, LEVELS * sizeof *counts);
    for (size_t i = 0; i < count; i += step, seen++)
        counts[levels[i]]++;
    return seen;
}

/* The commonest level of the highest broad shade that is no higher than `from`; else the lowest. */
static int32_t shade_below(const size_t counts[LEVELS], double seen, int32_t from) {
    int32_t lowest = from;
    for (int32_t level = from; level >= 0; level--) {
        size_t near = 0;
        bool is_peak = counts[level] > 0;
        for (int32_t i = level - SHADE_WIDTH; i <= level + SHADE_WIDTH; i++) {
            near += i >= 0 && i < LEVELS ? counts[i] : 0;
            is_peak &= i < 0 || i >= LEVELS || counts[i] <= counts[level];
        }
        if (is_peak && (double)near >= BROAD * seen)
            return level;
        lowest = counts[level] ? level : lowest;
    }
    return lowest;
}

/* Makes the level `empty` 0, and `full` 255. */
static void stretch(const sward_mask *mask, int32_t empty, int32_t full) {
    uint8_t table[LEVELS];
    for (int32_t level = 0; level < LEVELS; level++)
        table[level] =
            (uint8_t)sward_clampi((level - empty) * UINT8_MAX / (full - empty), 0, UINT8_MAX);
    uint8_t *cover = mask->cover;
    const size_t count = (size_t)mask->width * (size_t)mask->height;
    size_t i = 0;
    for (uint64_t word; empty == UINT8_MAX && !full && i + sizeof word <= count; i += sizeof word) {
        memcpy(&word, cover + i, sizeof word);
        word = ~word;
        memcpy(cover + i, &word, sizeof word);
    }
    for (; i < count; i++)
        cover[i] = table[cover[i]];
}

/* Of red, green, blue or alpha. */
static inline uint8_t byte_at(const sward_raster *picture, size_t pixel, int32_t channel) {
    const float share = sward_raster_at(picture, pixel, channel) / sward_raster_white(picture);
    return share >= 1 ? UINT8_MAX : share > 0 ? (uint8_t)lrintf(share * UINT8_MAX) : 0;
}

/* Alpha, or the grey of a picture that has nothing else. */
static void take_last_channel(const sward_raster *picture, uint8_t *out) {
    const size_t count = sward_raster_pixels(picture), stride = (size_t)picture->channels;
    const uint8_t *bytes = picture->samples;
    if (picture->type != SWARD_BYTES)
        for (size_t i = 0; i < count; i++)
            out[i] = byte_at(picture, i, stride == 1 ? 0 : 3);
    else
        for (size_t i = 0; i < count; i++)
            out[i] = bytes[i * stride + stride - 1];
}

/* As it would look on white paper. */
static void take_lightness(const sward_raster *picture, bool has_alpha, uint8_t *out) {
    const size_t stride = (size_t)picture->channels;
    if (stride == 1) {
        take_last_channel(picture, out);
        return;
    }
    const uint8_t *bytes = picture->samples;
    for (size_t i = 0, count = (size_t)picture->width * (size_t)picture->height; i < count; i++) {
        uint32_t rgb[3];
        for (size_t k = 0; k < 3; k++)
            rgb[k] = picture->type == SWARD_BYTES ? bytes[i * stride + (stride < 3 ? 0 : k)]
                                                  : byte_at(picture, i, (int32_t)k);
        const uint32_t dark = UINT8_MAX - ((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) >> 8);
        out[i] = (uint8_t)(UINT8_MAX - (has_alpha ? dark * out[i] / UINT8_MAX : dark));
    }
}

bool sward_mask_create(sward_raster *picture, sward_mask *mask) {
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    const bool has_alpha = picture->channels % 2 == 0;
    size_t counts[LEVELS];
    const bool is_grey = picture->channels == 1 && picture->type == SWARD_BYTES;
    *mask = (sward_mask){is_grey ? picture->samples : sward_alloc_raw(count, 1), picture->width,
                         picture->height, false};
    picture->samples = is_grey ? NULL : picture->samples;
    if (!mask->cover)
        return false;
    if (has_alpha) {
        take_last_channel(picture, mask->cover);
        const double seen = count_levels(mask->cover, count, counts);
        int32_t most = UINT8_MAX;
        while (most > LEAST_CONTRAST && !counts[most])
            most--;
        double clear = 0;
        for (int32_t level = 0; 2 * level < most; level++)
            clear += (double)counts[level];
        mask->is_from_alpha = clear >= LEAST_CLEAR * seen;
        if (mask->is_from_alpha && most < UINT8_MAX)
            stretch(mask, 0, most);
        if (mask->is_from_alpha)
            return true;
    }
    if (!is_grey)
        take_lightness(picture, has_alpha, mask->cover);
    const double seen = count_levels(mask->cover, count, counts);
    const int32_t broad = shade_below(counts, seen, UINT8_MAX);
    const int32_t paper = broad < 2 * LEAST_CONTRAST ? UINT8_MAX : broad;
    stretch(mask, paper, shade_below(counts, seen, paper - LEAST_CONTRAST));
    return true;
}

void sward_mask_destroy(sward_mask *mask) {
    sward_free(mask->cover);
    *mask = (sward_mask){0};
}

bool sward_mask_is_upside_down(const sward_mask *mask) {
    const uint8_t *last = mask->cover + (size_t)(mask->height - 1) * (size_t)mask->width;
    int32_t count = 0;
    for (int32_t x = 0; x < mask->width; x++)
        count += mask->cover[x] >= HALF && last[x] < HALF;
    return count > 0.9 * mask->width;
}

/* Tracing */

/* An upright crack that has been followed, in the list of its row. */
typedef struct visit {
    int32_t x;
    uint32_t spline, next;
} visit;

typedef struct tracer {
    const sward_mask *mask;
    sward_trace_options options;
    sward_splines *splines;
    sward_error *error;
    size_t points;

    SWARD_ARRAY(visit) visits;
    uint32_t *rows; /* 1 + the first visit of each */
    uint32_t
        *owners; /* by x, for the row in hand: 1 + the shape of a crack that has been followed */
    int32_t y;

    SWARD_ARRAY(sward_crack) cracks;
    sward_contour_fit fit;
} tracer;

/* Owns the cracks of a speck, and of the holes in it. */
#define NO_SHAPE (SWARD_NONE - 1)

/* -1 outside the picture. */
static int32_t cover_at(const tracer *t, int32_t x, int32_t y) {
    const sward_mask *mask = t->mask;
    if (x < 0 || y < 0 || x >= mask->width || y >= mask->height)
        return -1;
    const int32_t cover = mask->cover[(size_t)y * (size_t)mask->width + (size_t)x];
    return t->options.is_inverted ? UINT8_MAX - cover : cover;
}

/* The pixels to the left and the right of the crack that leaves a point in each way. */
static int32_t beside(const tracer *t, int32_t x, int32_t y, uint8_t way, bool is_left) {
    static const int8_t offsets[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    const int8_t *offset = offsets[(way + (is_left ? 0 : 3)) % 4];
    return cover_at(t, x + offset[0], y + offset[1]);
}

/* Pixels that touch by their corners are joined, unless the steps are kept. */
static bool follow(tracer *t, sward_crack at) {
    const sward_crack start = at;
    t->cracks.count = 0;
    do {
        const int32_t ground = beside(t, at.x, at.y, at.way, true);
        const int32_t air = beside(t, at.x, at.y, at.way, false);
        at.is_frame = air < 0;
        at.is_hard = at.is_frame || ground - air > UINT8_MAX - 2 * SHADE_WIDTH;
        at.offset = at.is_hard ? 0 : 0.5F - ((float)ground - 127.5F) / (float)(ground - air);
        if (t->cracks.count == 4 * (size_t)SWARD_MAX_POINTS)
            return sward_points_check(SIZE_MAX, t->error);
        if (!SWARD_PUSH(t->cracks, at))
            return SWARD_FAIL_MEMORY(t->error);
        at.x += (at.way == 0) - (at.way == 2);
        at.y += (at.way == 1) - (at.way == 3);
        const bool left = beside(t, at.x, at.y, at.way, true) >= HALF;
        const bool right = beside(t, at.x, at.y, at.way, false) >= HALF;
        at.way = (uint8_t)((at.way + (right && (left || !t->options.keeps_steps) ? 3
                                      : left                                     ? 0
                                                                                 : 1)) %
                           4);
    } while (at.x != start.x || at.y != start.y || at.way != start.way);
    return true;
}

static bool note_visits(tracer *t, uint32_t spline) {
    for (const sward_crack *each = t->cracks.items; each < SWARD_END(t->cracks); each++) {
        const int32_t y = each->y - (each->way == 3);
        if (each->way % 2 == 0)
            continue;
        if (y == t->y)
            t->owners[each->x] = spline + 1;
        else if (SWARD_PUSH(t->visits, (visit){each->x, spline, t->rows[y]}))
            t->rows[y] = (uint32_t)t->visits.count;
        else
            return SWARD_FAIL_MEMORY(t->error);
    }
    return true;
}

static bool add_contour(tracer *t, uint32_t index) {
    const sward_fit_points *points = &t->fit.points;
    if (index == t->splines->count &&
        !SWARD_PUSH(*t->splines, (sward_spline){.rule = SWARD_NONZERO}))
        return SWARD_FAIL_MEMORY(t->error);
    sward_spline *spline = &t->splines->items[index];
    const size_t end = spline->nodes.count + points->count;
    if (!sward_points_check(t->points += points->count, t->error))
        return false;
    if (!SWARD_RESERVE(spline->nodes, end) || !SWARD_PUSH(spline->ends, (uint32_t)end))
        return SWARD_FAIL_MEMORY(t->error);
    for (size_t i = 0; i < points->count; i++) {
        const sward_point at = points->items[i].at;
        spline->nodes.items[spline->nodes.count++] =
            (sward_node){.at = {sward_clamp(round(at.x * 128) / 128, 0, t->mask->width),
                                sward_clamp(round(at.y * 128) / 128, 0, t->mask->height)}};
    }
    return true;
}

/* Each starts with the crack along the top of its first row, which is after a turn. */
static bool trace_ring(tracer *t, int32_t x, uint32_t parent) {
    const bool is_hole = parent != SWARD_NONE;
    if (!follow(t, (sward_crack){x, t->y, .way = is_hole}))
        return false;
    t->fit.points.count = 0;
    if (parent != NO_SHAPE && (t->options.keeps_steps || t->cracks.count > LONGEST_SPECK) &&
        !(t->options.keeps_steps ? sward_contour_fit_steps : sward_contour_fit_smooth)(
            &t->fit, t->cracks.items, t->cracks.count))
        return SWARD_FAIL_MEMORY(t->error);
    const bool is_kept = t->fit.points.count >= 3;
    const uint32_t spline = is_hole ? parent : is_kept ? (uint32_t)t->splines->count : NO_SHAPE;
    return note_visits(t, spline) && (!is_kept || add_contour(t, spline));
}

/* The first pixel from `x` on that is not on the same side of half as `level`. */
static int32_t skip(const uint8_t *row, int32_t x, int32_t width, uint8_t level) {
    const uint64_t tops = UINT64_C(0x8080808080808080);
    for (uint64_t word;
         x + 8 <= width && (memcpy(&word, row + x, 8), (word & tops) == (level & HALF ? tops : 0));)
        x += 8;
    while (x < width && !((row[x] ^ level) & HALF))
        x++;
    return x;
}

static bool trace_row(tracer *t) {
    const int32_t width = t->mask->width;
    const uint8_t *row = t->mask->cover + (size_t)t->y * (size_t)width;
    const uint8_t air = t->options.is_inverted ? HALF : 0;
    for (uint32_t i = t->rows[t->y]; i && i <= t->visits.count; i = t->visits.items[i - 1].next)
        t->owners[t->visits.items[i - 1].x] = t->visits.items[i - 1].spline + 1;
    for (int32_t x = skip(row, 0, width, air); x < width; x = skip(row, x, width, air)) {
        const int32_t start = x;
        x = skip(row, x, width, air ^ HALF);
        if ((!t->owners[start] && !trace_ring(t, start, SWARD_NONE)) ||
            (!t->owners[x] && !trace_ring(t, x, t->owners[start] - 1)))
            return false;
        t->owners[start] = t->owners[x] = 0;
    }
    return true;
}

bool sward_mask_trace(const sward_mask *mask, sward_trace_options options, sward_splines *splines,
                      sward_error *error) {
    tracer t = {mask,
                options,
                splines,
                error,
                .rows = sward_alloc((size_t)mask->height, sizeof *t.rows),
                .owners = sward_alloc((size_t)mask->width + 1, sizeof *t.owners)};
    bool traced = (t.rows && t.owners) || SWARD_FAIL_MEMORY(error);
    for (; traced && t.y < mask->height; t.y++)
        traced = trace_row(&t);
    sward_free(t.rows);
    sward_free(t.owners);
    sward_free(t.visits.items);
    sward_free(t.cracks.items);
    sward_free(t.fit.points.items);
    sward_free(t.fit.spare.items);
    return traced;
}
