#include "lib/terrain/depth.h"

#include "lib/terrain/rings.h"

enum {
    MOST_CELLS = 1 << 15,
    CELLS_IN_DEPTH = 3, /* at least */
    REACH = 7,          /* of the blur, in cells */
    SCANS = 8,          /* lines through each cell, on which its cover is measured */
    STEPS = 256,        /* across a cell */
};

static sward_point choose_cell(sward_box box, sward_point tile, double depth) {
    const double longer = sward_max(tile.x, tile.y);
    sward_point cell = sward_scale(tile, exp2(floor(log2(depth / CELLS_IN_DEPTH / longer))));
    const sward_point size = sward_sub(box.max, box.min);
    while ((size.x / cell.x + 2) * (size.y / cell.y + 2) > MOST_CELLS ||
           sward_min(cell.x, cell.y) < ldexp(sward_box_furthest(box), -40))
        cell = sward_scale(cell, 2);
    return cell;
}

static sward_point in_cells(const sward_depth_map *map, sward_point point) {
    return sward_sub(sward_over(point, map->cell), map->origin);
}

/* Notes where the cover changes along each scan line. Value i stands for the cell round it. */
static void scan_edge(const sward_depth_map *map, sward_point a, sward_point b, float *changes) {
    const int32_t scans[2] = {(int32_t)((a.y + 0.5) * SCANS + 0.5),
                              (int32_t)((b.y + 0.5) * SCANS + 0.5)};
    const bool rises = scans[1] > scans[0];
    const float weight = (rises ? -1.0F : 1.0F) / (SCANS * STEPS);
    for (int32_t scan = scans[!rises]; scan < scans[rises]; scan++) {
        const double share = sward_clamp(((scan + 0.5) / SCANS - 0.5 - a.y) / (b.y - a.y), 0, 1);
        const int32_t step = (int32_t)((a.x + (b.x - a.x) * share + 0.5) * STEPS);
        float *change = changes + (ptrdiff_t)(scan / SCANS) * map->width + step / STEPS;
        change[0] += weight * (float)(STEPS - step % STEPS);
        change[1] += weight * (float)(step % STEPS);
    }
}

static void measure_cover(const sward_depth_map *map, const sward_rings *outline, float *cover) {
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        sward_point before = in_cells(map, outline->points[outline->ends[ring] - 1]);
        for (uint32_t i = sward_ring_start(outline, ring); i < outline->ends[ring]; i++) {
            const sward_point point = in_cells(map, outline->points[i]);
            scan_edge(map, before, point, cover);
            before = point;
        }
    }
    /* The sums are exact, and each row's comes back to 0. */
    for (int32_t i = 1; i < map->width * map->height; i++)
        cover[i] += cover[i - 1];
}

/* Blurs each row, and writes it as a column. */
static void blur_across(const float *from, int32_t width, int32_t height, double spread,
                        float *to) {
    float weights[2 * REACH + 1];
    float sum = 0;
    for (int32_t i = -REACH; i <= REACH; i++)
        sum += weights[REACH + i] = (float)exp(-0.5 * i * i / (spread * spread));
    const int32_t reach = sward_clampi((int32_t)(3 * sward_min(spread, REACH)), 1, REACH);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const int32_t last = sward_clampi(width - 1 - x, 0, reach);
            float value = 0;
            for (int32_t i = -sward_clampi(x, 0, reach); i <= last; i++)
                value += weights[REACH + i] * from[y * width + x + i];
            to[x * height + y] = value / sum;
        }
    }
}

bool sward_depth_map_build(sward_depth_map *map, const sward_rings *outline, sward_point tile,
                           double depth) {
    sward_depth_map_destroy(map);
    if (!outline->point_count)
        return true;
    const sward_box box = sward_box_round(outline->points, outline->point_count);
    const sward_point cell = choose_cell(box, tile, depth);
    const sward_box span = sward_box_in_cells(box, cell);
    *map = (sward_depth_map){cell, span.min, (int32_t)(span.max.x - span.min.x) + 2,
                             (int32_t)(span.max.y - span.min.y) + 2, NULL};
    const size_t count = (size_t)map->width * (size_t)map->height;
    float *cover = sward_alloc(2 * count, sizeof *cover);
    map->values = cover ? sward_alloc_raw(count, 1) : NULL;
    if (map->values) {
        measure_cover(map, outline, cover);
        blur_across(cover, map->width, map->height, sward_max(depth / 2 / cell.x, 0.7),
                    cover + count);
        blur_across(cover + count, map->height, map->width, sward_max(depth / 2 / cell.y, 0.7),
                    cover);
        for (size_t i = 0; i < count; i++)
            map->values[i] = (uint8_t)(sward_clampf(cover[i], 0, 1) * UINT8_MAX + 0.5F);
    } else {
        sward_depth_map_destroy(map);
    }
    sward_free(cover);
    return map->values != NULL;
}

void sward_depth_map_destroy(sward_depth_map *map) {
    sward_free(map->values);
    *map = (sward_depth_map){0};
}

float sward_depth_at(const sward_depth_map *map, sward_point point) {
    const sward_point at = in_cells(map, point);
    const int32_t x = sward_clampi((int32_t)at.x, 0, map->width - 2);
    const int32_t y = sward_clampi((int32_t)at.y, 0, map->height - 2);
    const uint8_t *above = &map->values[y * map->width + x];
    const uint8_t *below = above + map->width;
    const float cover =
        sward_mix(sward_mix(above[0], above[1], (float)(at.x - x)),
                  sward_mix(below[0], below[1], (float)(at.x - x)), (float)(at.y - y));
    return sward_clampf(2 * cover / UINT8_MAX - 1, 0, 1);
}

uint64_t sward_depth_key(const sward_depth_map *map, sward_box box) {
    const sward_point low = in_cells(map, box.min);
    const sward_point high = in_cells(map, box.max);
    uint64_t key = sward_mix_point(0, map->cell);
    for (int32_t y = (int32_t)sward_max(low.y, 0); y < map->height && y < high.y + 1; y++)
        for (int32_t x = (int32_t)sward_max(low.x, 0); x < map->width && x < high.x + 1; x++)
            key = sward_mix_key(key, map->values[y * map->width + x]);
    return key;
}
