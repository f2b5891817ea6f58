#include "lib/terrain/depth.h"

#include <string.h>

#include "lib/base/alloc.h"

enum {
    CELLS_IN_DEPTH = 3, /* at least */
    REACH = 7,          /* of the blur, in cells */
    SCANS = 8,          /* lines through each cell, on which its cover is measured */
    STEPS = 256,        /* across a cell */
};

/* Some of a map's values, up to but not with those at `end`. */
typedef struct window {
    int32_t start[2], end[2];
} window;

static size_t size_of(window w, size_t axis) {
    return (size_t)(w.end[axis] - w.start[axis]);
}

sward_point sward_depth_cell(sward_box bounds, sward_point tile, double depth,
                             uint32_t most_cells) {
    const double longer = sward_max(tile.x, tile.y);
    sward_point cell = sward_scale(tile, ldexp(1, ilogb(depth / CELLS_IN_DEPTH / longer)));
    const sward_point size = sward_sub(bounds.max, bounds.min);
    while (size.x >= 0 && ((size.x / cell.x + 2) * (size.y / cell.y + 2) > most_cells ||
                           sward_min(cell.x, cell.y) < ldexp(sward_box_furthest(bounds), -40)))
        cell = sward_scale(cell, 2);
    return cell;
}

/* Cover */

/* Notes where the cover changes along each scan line. It does the same for an edge wherever the
 * window is, and the opposite for its reverse, so the sums are exact. */
static void scan_edge(sward_segment cells, sward_point origin, size_t width, int32_t *changes) {
    const bool rises = cells.to.y > cells.from.y;
    const sward_point a = rises ? cells.from : cells.to;
    const sward_point b = rises ? cells.to : cells.from;
    const int64_t end = (int64_t)floor((b.y + 0.5) * SCANS + 0.5);
    const int32_t weight = rises ? -1 : 1;
    for (int64_t scan = (int64_t)floor((a.y + 0.5) * SCANS + 0.5); scan < end; scan++) {
        const double y = ((double)scan + 0.5) / SCANS - 0.5;
        const double x = a.x + (b.x - a.x) * sward_clamp((y - a.y) / (b.y - a.y), 0, 1);
        const int32_t step = (int32_t)(floor((x + 0.5) * STEPS) - origin.x * STEPS);
        const size_t row = (size_t)(scan - (int64_t)origin.y * SCANS) / SCANS;
        int32_t *change = changes + row * width + step / STEPS;
        change[0] += weight * (STEPS - step % STEPS);
        change[1] += weight * (step % STEPS);
    }
}

static void take_in(window *w, int32_t x, int32_t y) {
    const int32_t at[2] = {x, y};
    for (size_t axis = 0; axis < 2; axis++) {
        w->start[axis] = at[axis] < w->start[axis] ? at[axis] : w->start[axis];
        w->end[axis] = at[axis] < w->end[axis] ? w->end[axis] : at[axis] + 1;
    }
}

#define NO_WINDOW ((window){{INT32_MAX, INT32_MAX}, {0, 0}})

/* Turns the changes into the cover that is added, and gives the window in which there is any. */
static window sum_rows(int32_t *changes, window w) {
    window added = NO_WINDOW;
    for (int32_t y = w.start[1]; y < w.end[1]; y++) {
        int32_t sum = 0;
        for (int32_t x = w.start[0]; x < w.end[0]; x++, changes++) {
            *changes = sum += *changes;
            if (sum)
                take_in(&added, x, y);
        }
    }
    return added;
}

/* Blur */

typedef struct kernel {
    float weights[2 * REACH + 1];
    int32_t reach;
} kernel;

static kernel kernel_of(double depth, double cell) {
    const double spread = sward_max(depth / 2 / cell, 0.7);
    kernel k = {.reach = sward_clampi((int32_t)(3 * sward_min(spread, REACH)), 1, REACH)};
    float sum = 0;
    for (int32_t i = -REACH; i <= REACH; i++)
        sum += k.weights[REACH + i] = (float)exp(-0.5 * i * i / (spread * spread));
    for (size_t i = 0; i < SWARD_COUNT(k.weights); i++)
        k.weights[i] /= sum;
    return k;
}

static window widened(const sward_depth_map *map, window w, const kernel kernels[2]) {
    const int32_t sizes[2] = {map->width, map->height};
    for (size_t axis = 0; axis < 2; axis++) {
        w.start[axis] = sward_clampi(w.start[axis] - kernels[axis].reach, 0, sizes[axis]);
        w.end[axis] = sward_clampi(w.end[axis] + kernels[axis].reach, 0, sizes[axis]);
    }
    return w;
}

/* Adds the blur of a row of the cover to one that is a window wide. */
static void blur_row(const sward_depth_map *map, int32_t y, window w, const kernel *k, float *row) {
    const int16_t *cover = map->cover + (ptrdiff_t)y * map->width;
    for (int32_t i = -k->reach; i <= k->reach; i++) {
        const int32_t end = sward_clampi(map->width - i, 0, w.end[0]);
        for (int32_t x = w.start[0] + i < 0 ? -i : w.start[0]; x < end; x++)
            row[x - w.start[0]] += k->weights[REACH + i] * (float)cover[x + i];
    }
}

/* `rows` are zeroed, one for each that the blur reads. Gives where the values have changed. */
static window blur(const sward_depth_map *map, window w, const kernel kernels[2], float *rows) {
    const window read = widened(map, w, kernels);
    const size_t width = size_of(w, 0);
    for (int32_t y = read.start[1]; y < read.end[1]; y++)
        blur_row(map, y, w, &kernels[0], rows + (size_t)(y - read.start[1]) * width);
    window changed = NO_WINDOW;
    for (int32_t y = w.start[1]; y < w.end[1]; y++) {
        const int32_t first = sward_clampi(y - kernels[1].reach, read.start[1], y);
        const int32_t last = sward_clampi(y + kernels[1].reach, y, read.end[1] - 1);
        for (int32_t x = w.start[0]; x < w.end[0]; x++) {
            float sum = 0;
            for (int32_t i = first; i <= last; i++)
                sum += kernels[1].weights[REACH + i - y] *
                       rows[(size_t)(i - read.start[1]) * width + (size_t)(x - w.start[0])];
            uint8_t *value = &map->values[(ptrdiff_t)y * map->width + x];
            const uint8_t fresh =
                (uint8_t)(sward_clampf(sum / (SCANS * STEPS), 0, 1) * UINT8_MAX + 0.5F);
            if (fresh != *value)
                take_in(&changed, x, y);
            *value = fresh;
        }
    }
    return changed;
}

/* Adding */

/* `span` counts cells. There is a margin, so that the blur is never cut short. */
static bool grow(sward_depth_map *map, sward_box span) {
    const sward_box old = {map->origin,
                           sward_add(map->origin, (sward_point){map->width - 1, map->height - 1})};
    span = sward_box_grow(span, REACH + 2);
    if (map->cover && sward_box_has(old, span.min) && sward_box_has(old, span.max))
        return true;
    span = map->cover ? sward_box_join(sward_box_grow(span, REACH), old) : span;
    sward_depth_map fresh = {map->cell, map->depth, span.min,
                             (int32_t)(span.max.x - span.min.x) + 1,
                             .height = (int32_t)(span.max.y - span.min.y) + 1};
    const size_t count = (size_t)fresh.width * (size_t)fresh.height;
    fresh.cover = sward_alloc(count, sizeof *fresh.cover);
    fresh.values = sward_alloc(count, 1);
    const bool has_grown = fresh.cover && fresh.values;
    for (ptrdiff_t y = 0; has_grown && map->cover && y < map->height; y++) {
        const ptrdiff_t to = (y + (ptrdiff_t)(old.min.y - span.min.y)) * fresh.width +
                             (ptrdiff_t)(old.min.x - span.min.x);
        memcpy(fresh.cover + to, map->cover + y * map->width, (size_t)map->width * sizeof(int16_t));
        memcpy(fresh.values + to, map->values + y * map->width, (size_t)map->width);
    }
    if (has_grown)
        SWARD_SWAP(*map, fresh);
    sward_depth_map_destroy(&fresh);
    return has_grown;
}

static bool add_cover(const sward_depth_map *map, window w, int32_t *changes, sward_box *changed) {
    const window added = sum_rows(changes, w);
    if (!added.end[0])
        return true;
    const kernel kernels[2] = {kernel_of(map->depth, map->cell.x),
                               kernel_of(map->depth, map->cell.y)};
    const window blurred = widened(map, added, kernels);
    float *rows =
        sward_alloc(size_of(blurred, 0) * size_of(widened(map, blurred, kernels), 1), sizeof *rows);
    if (!rows)
        return false;
    for (int32_t y = w.start[1]; y < w.end[1]; y++) {
        int16_t *cover = map->cover + (ptrdiff_t)y * map->width;
        for (int32_t x = w.start[0]; x < w.end[0]; x++)
            cover[x] = (int16_t)(cover[x] + *changes++);
    }
    const window differs = blur(map, blurred, kernels, rows);
    sward_free(rows);
    const sward_point low = {differs.start[0] - 0.99, differs.start[1] - 0.99};
    const sward_point high = {differs.end[0] - 0.01, differs.end[1] - 0.01};
    if (differs.end[0])
        *changed = (sward_box){sward_times(sward_add(map->origin, low), map->cell),
                               sward_times(sward_add(map->origin, high), map->cell)};
    return true;
}

bool sward_depth_map_add(sward_depth_map *map, const sward_segment *segments, size_t count,
                         sward_box *changed) {
    sward_box bounds = *changed = sward_box_empty();
    for (size_t i = 0; i < count; i++)
        bounds = sward_box_with(bounds, segments[i].from);
    const sward_box span = sward_box_in_cells(bounds, map->cell);
    if (!count || !grow(map, span))
        return !count;
    const sward_point corner = sward_sub(span.min, map->origin);
    const sward_point size = sward_sub(span.max, span.min);
    const window w = {{(int32_t)corner.x, (int32_t)corner.y},
                      {(int32_t)(corner.x + size.x) + 2, (int32_t)(corner.y + size.y) + 2}};
    int32_t *changes = sward_alloc(size_of(w, 0) * size_of(w, 1), sizeof *changes);
    for (size_t i = 0; changes && i < count; i++)
        scan_edge((sward_segment){sward_over(segments[i].from, map->cell),
                                  sward_over(segments[i].to, map->cell)},
                  span.min, size_of(w, 0), changes);
    const bool is_added = changes && add_cover(map, w, changes, changed);
    sward_free(changes);
    return is_added;
}

void sward_depth_map_destroy(sward_depth_map *map) {
    sward_free(map->cover);
    sward_free(map->values);
    *map = (sward_depth_map){0};
}

float sward_depth_at(const sward_depth_map *map, sward_point point) {
    const sward_point cells = sward_over(point, map->cell);
    const int32_t x = sward_clampi((int32_t)(cells.x - map->origin.x), 0, map->width - 2);
    const int32_t y = sward_clampi((int32_t)(cells.y - map->origin.y), 0, map->height - 2);
    const float across = (float)(cells.x - (map->origin.x + x));
    const uint8_t *above = &map->values[(ptrdiff_t)y * map->width + x];
    const uint8_t *below = above + map->width;
    const float cover =
        sward_mix(sward_mix(above[0], above[1], across), sward_mix(below[0], below[1], across),
                  (float)(cells.y - (map->origin.y + y)));
    return sward_clampf(2 * cover / UINT8_MAX - 1, 0, 1);
}
