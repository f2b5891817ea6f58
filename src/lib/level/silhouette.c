#include "lib/level/silhouette.h"

#include "lib/base/fail.h"
#include "lib/level/cell_union.h"

enum {
    FAINTEST = 16,       /* a tile with nothing more opaque is blank */
    FEWEST_STEPS = 8,    /* across enlarged pixel art; fewer are real stairs */
    SMALLEST_SOFT = 32,  /* the side of a tile whose last row may be faint by antialiasing */
    LONGEST_CHORD = 1024 /* in points, which bounds the search for the furthest */
};
#define SPECK 0.005 /* of the tile's area */

typedef struct tracer {
    sward_point size;
    double tolerance;
    sward_point *points; /* of the ring in hand */
    uint32_t count;
    bool *is_kept;
    sward_ring_builder out;
} tracer;

static bool trace_pixels(sward_alpha_window picture, sward_rings *stairs, sward_error *error) {
    uint8_t most = 0;
    for (int32_t y = 0; y < picture.height; y++)
        for (int32_t x = 0; x < picture.width; x++)
            most = (uint8_t)sward_clampi(picture.alpha[(size_t)y * picture.stride + (size_t)x],
                                         most, UINT8_MAX);
    sward_cell_union pixels = {.cell = {1, 1}};
    for (int32_t y = 0; most >= FAINTEST && y < picture.height; y++)
        for (int32_t x = 0; x < picture.width; x++)
            if (2 * picture.alpha[(size_t)y * picture.stride + (size_t)x] > most)
                sward_cell_union_add_run(&pixels, (sward_cell_run){y, x, x + 1});
    return sward_cell_union_outline(&pixels, stairs, error);
}

static int32_t common_divisor(int32_t a, int32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* The size of a pixel of the art, which may have been enlarged. */
static int32_t find_pixel(const sward_rings *stairs, sward_alpha_window picture) {
    int32_t pixel = common_divisor(picture.width, picture.height);
    for (size_t i = 0; i < stairs->point_count; i++)
        pixel = common_divisor(common_divisor(pixel, (int32_t)stairs->points[i].x),
                               (int32_t)stairs->points[i].y);
    return picture.width >= FEWEST_STEPS * pixel || picture.height >= FEWEST_STEPS * pixel ? pixel
                                                                                           : 1;
}

static sward_point *point_at(const tracer *t, uint32_t index) {
    return &t->points[index % t->count];
}

static bool is_on_border(const tracer *t, sward_point p) {
    return p.x == 0 || p.y == 0 || p.x == t->size.x || p.y == t->size.y;
}

static double pulled(double value, double side) {
    const double margin = side < SMALLEST_SOFT ? 0 : ceil(side / (2 * SMALLEST_SOFT));
    return value <= margin ? 0 : value >= side - margin ? side : value;
}

/* A long edge that stops just short of the border would leave a seam. */
static void close_margins(const tracer *t) {
    for (uint32_t i = 0; i < t->count; i++) {
        sward_point *a = point_at(t, i);
        sward_point *b = point_at(t, i + 1);
        if (2 * fabs(a->x - b->x) >= t->size.x)
            a->y = b->y = pulled(a->y, t->size.y);
        else if (2 * fabs(a->y - b->y) >= t->size.y)
            a->x = b->x = pulled(a->x, t->size.x);
    }
}

/* Points on the border stay, as do corners that are more than a step each way. Gives one of them.
 */
static uint32_t mark_anchors(const tracer *t) {
    uint32_t first = SWARD_NONE;
    for (uint32_t i = 0; i < t->count; i++) {
        const sward_point at = t->points[i];
        const double arm = sward_min(sward_distance(at, *point_at(t, i + t->count - 1)),
                                     sward_distance(at, *point_at(t, i + 1)));
        t->is_kept[i] = is_on_border(t, at) || arm >= 2 * t->tolerance ||
                        i % LONGEST_CHORD == LONGEST_CHORD - 1;
        first = t->is_kept[i] && first == SWARD_NONE ? i : first;
    }
    first = first == SWARD_NONE ? 0 : first;
    t->is_kept[first] = true;
    return first;
}

/* After D. Douglas and T. Peucker, 1973. */
static void mark_bends(const tracer *t, uint32_t first) {
    for (uint32_t from = first; from < first + t->count;) {
        uint32_t to = from + 1;
        while (!t->is_kept[to % t->count])
            to++;
        const sward_segment chord = {*point_at(t, from), *point_at(t, to)};
        uint32_t furthest = from;
        double reach = t->tolerance * (1 + 1e-9);
        for (uint32_t i = from + 1; i < to; i++) {
            const double distance = sward_segment_distance(chord, *point_at(t, i));
            furthest = distance > reach ? i : furthest;
            reach = sward_max(reach, distance);
        }
        t->is_kept[furthest % t->count] = true;
        from = furthest == from ? to : from;
    }
}

/* Where a slanted edge meets the border is known only to a pixel. A corner of the tile, or for a
 * long slope a simple share of its side, is taken if the edge passes that near it. */
static sward_point settled(const tracer *t, sward_point at, sward_point other) {
    static const double shares[] = {0, 1, 1 / 2.0, 1 / 4.0, 3 / 4.0, 1 / 3.0, 2 / 3.0};
    const sward_point way = sward_sub(other, at);
    if (!is_on_border(t, at) || way.x == 0 || way.y == 0)
        return at;
    const bool is_upright = at.x == 0 || at.x == t->size.x;
    const double side = is_upright ? t->size.y : t->size.x;
    const bool is_long = 2 * sward_length(way) >= side && side >= FEWEST_STEPS;
    for (size_t i = 0; i < (is_long ? SWARD_COUNT(shares) : 2); i++) {
        const sward_point place = is_upright ? (sward_point){at.x, shares[i] * side}
                                             : (sward_point){shares[i] * side, at.y};
        const sward_point move = sward_sub(place, at);
        if (fabs(sward_cross(sward_unit(way), move)) <= t->tolerance &&
            sward_length(move) <= (i < 2 ? sward_max(side / 4, 1) : t->tolerance))
            return place;
    }
    return at;
}

static void add_ring(tracer *t) {
    close_margins(t);
    mark_bends(t, mark_anchors(t));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < t->count; i++)
        kept += t->is_kept[i];
    const bool is_thin = kept < 3;
    kept = 0;
    for (uint32_t i = 0; i < t->count; i++)
        if (t->is_kept[i] || is_thin)
            t->points[kept++] = t->points[i];
    t->count = kept;
    for (uint32_t i = 0; i < t->count; i++) {
        const sward_point place = settled(t, t->points[i], *point_at(t, i + 1));
        sward_ring_add(&t->out, sward_same(place, t->points[i])
                                    ? settled(t, place, *point_at(t, i + t->count - 1))
                                    : place);
    }
    sward_ring_close(&t->out);
}

bool sward_silhouette(sward_alpha_window picture, sward_rings *outline, sward_error *error) {
    enum { SIDE_PER_TOLERANCE = 96 };
    sward_rings stairs;
    *outline = (sward_rings){0};
    if (!trace_pixels(picture, &stairs, error))
        return false;
    tracer t = {{picture.width, picture.height},
                .is_kept = sward_alloc(stairs.point_count, sizeof(bool))};
    t.tolerance =
        sward_max(find_pixel(&stairs, picture), sward_min(t.size.x, t.size.y) / SIDE_PER_TOLERANCE);
    t.out.failed = !t.is_kept;
    for (size_t ring = 0; t.is_kept && ring < stairs.ring_count; ring++) {
        t.points = &stairs.points[sward_ring_start(&stairs, ring)];
        t.count = stairs.ends[ring] - sward_ring_start(&stairs, ring);
        if (fabs(sward_ring_area(&stairs, ring)) > SPECK * t.size.x * t.size.y)
            add_ring(&t);
    }
    sward_free(t.is_kept);
    sward_rings_destroy(&stairs);

    sward_cell_union tidy = {.failed = !sward_ring_finish(&t.out, &stairs)};
    sward_cell_union_add_piece(&tidy, &stairs, SWARD_AFFINE_IDENTITY);
    sward_rings_destroy(&stairs);
    return sward_cell_union_outline(&tidy, outline, error);
}
