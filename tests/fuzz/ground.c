#include "ground.h"

#include "lib/terrain/orient.h"
#include "lib/terrain/rings.h"

enum { MOST_EDGES_PAIRED = 96, MOST_VERTICES_MEASURED = 32, MOST_GAPS_SOUGHT = 12 };

typedef struct edge_walk {
    const sward_rings *rings;
    size_t ring, next;
    sward_point from, to;
} edge_walk;

static bool next_edge(edge_walk *w) {
    if (w->next == w->rings->point_count)
        return false;
    w->ring += w->next == w->rings->ends[w->ring];
    w->from = w->rings->points[w->next++];
    const bool wraps = w->next == w->rings->ends[w->ring];
    w->to = w->rings->points[wraps ? sward_ring_start(w->rings, w->ring) : w->next];
    return true;
}

enum { NUDGE_X = 3, NUDGE_Y = 4, ENDS_RING = 8, ENDS_SHAPE = 16, IS_NONZERO = 32 };

grid grid_of(const uint8_t *options) {
    const double steps[] = {1, 0.1, 1e-9, 13.1, 1 / 3.0, 1e6, 0x1p-20, 1e3};
    const double origins[] = {0, -128, 0.3, 1e3, -1e5, 1e6, -90, 7e4};
    const double step = steps[options[STEP] % SWARD_COUNT(steps)];
    return (grid){step * origins[options[ORIGIN] % SWARD_COUNT(origins)], step,
                  ldexp(step, -(options[NUDGE] % 56))};
}

sward_point point_on(grid g, double x, double y) {
    return (sward_point){g.origin + x * g.step, g.origin + y * g.step};
}

void take_shape(sward_cursor *input, grid g, sward_shape *shape) {
    sward_ring_builder builder = {0};
    uint8_t flags = 0;
    while (!(flags & ENDS_SHAPE) && sward_cursor_left(input) >= 3) {
        const uint8_t *bytes = sward_cursor_bytes(input, 3);
        flags = bytes[0];
        const sward_point nudge = {g.nudge * (flags & NUDGE_X), flags & NUDGE_Y ? g.nudge : 0};
        sward_ring_add(&builder, sward_add(point_on(g, bytes[1], bytes[2]), nudge));
        if (flags & ENDS_RING)
            sward_ring_close(&builder);
    }
    shape->rule = flags & IS_NONZERO ? SWARD_NONZERO : SWARD_EVEN_ODD;
    REQUIRE(sward_ring_finish(&builder, &shape->rings));
}

double distance_to(const sward_rings *rings, sward_point p) {
    double least = INFINITY;
    for (edge_walk e = {.rings = rings}; next_edge(&e);) {
        const sward_point along = sward_sub(e.to, e.from);
        const sward_point off = sward_sub(p, e.from);
        const double square = sward_dot(along, along);
        const double t = square > 0 ? sward_clamp(sward_dot(off, along) / square, 0, 1) : 0;
        const sward_point gap = {off.x - t * along.x, off.y - t * along.y};
        least = sward_min(least, sward_dot(gap, gap));
    }
    return sqrt(least);
}

int32_t winding_round(const sward_rings *rings, sward_point p) {
    int32_t winding = 0;
    for (edge_walk e = {.rings = rings}; next_edge(&e);)
        if ((e.from.y > p.y) != (e.to.y > p.y) &&
            (sward_orient(e.from, e.to, p) > 0) == (e.to.y > p.y))
            winding += e.to.y > p.y ? 1 : -1;
    return winding;
}

static double area_of(sward_point a, sward_point b, sward_point c) {
    return sward_cross(sward_sub(b, a), sward_sub(c, a)) / 2;
}

static double area_within(const sward_rings *rings) {
    double area = 0;
    for (edge_walk e = {.rings = rings}; next_edge(&e);)
        area += area_of(rings->points[0], e.from, e.to);
    return area;
}

static bool straddles(const edge_walk *line, const edge_walk *e) {
    return sward_orient(line->from, line->to, e->from) * sward_orient(line->from, line->to, e->to) <
           0;
}

static void require_sound_outline(const sward_rings *outline) {
    for (size_t ring = 0; ring < outline->ring_count; ring++)
        REQUIRE(outline->ends[ring] >= sward_ring_start(outline, ring) + 3);
    REQUIRE(sward_ring_start(outline, outline->ring_count) == outline->point_count);
    if (outline->point_count > MOST_EDGES_PAIRED)
        return;
    for (edge_walk a = {.rings = outline}; next_edge(&a);)
        for (edge_walk b = a; next_edge(&b);)
            REQUIRE(!straddles(&a, &b) || !straddles(&b, &a));
}

void require_sound_fill(const sward_fill *fill) {
    require_sound_outline(&fill->outline);
    REQUIRE(fill->index_count % 3 == 0);
    double area = 0;
    double reach = 0;
    for (size_t i = 0; i < fill->index_count; i += 3) {
        sward_point corners[3];
        for (size_t k = 0; k < 3; k++) {
            REQUIRE(fill->indices[i + k] < fill->point_count);
            corners[k] = fill->points[fill->indices[i + k]];
            const sward_point off = sward_sub(corners[k], fill->points[fill->indices[0]]);
            reach = sward_max(reach, sward_dot(off, off));
        }
        REQUIRE(sward_orient(corners[0], corners[1], corners[2]) > 0);
        area += area_of(corners[0], corners[1], corners[2]);
    }
    REQUIRE(fabs(area - area_within(&fill->outline)) <= 1e-11 * reach + DBL_MIN);
}

void require_covered(const sward_fill *fill, sward_point p, bool is_ground) {
    int32_t holding = 0;
    int32_t touching = 0;
    for (size_t i = 0; i < fill->index_count; i += 3) {
        int32_t least = 1;
        for (size_t k = 0; least >= 0 && k < 3; k++) {
            const int32_t side = sward_orient(fill->points[fill->indices[i + k]],
                                              fill->points[fill->indices[i + (k + 1) % 3]], p);
            least = side < least ? side : least;
        }
        holding += least > 0;
        touching += least == 0;
    }
    REQUIRE(holding + (touching > 0) == is_ground);
}

void require_sound_border(const sward_border *border) {
    size_t start = 0;
    for (size_t strip = 0; strip < border->strip_count; start = border->ends[strip++])
        REQUIRE(border->ends[strip] >= start + 6 && border->ends[strip] % 2 == 0);
    REQUIRE(start == border->vertex_count);
    for (size_t i = 0; i < border->vertex_count; i++) {
        const sward_border_vertex *v = &border->vertices[i];
        REQUIRE(isfinite(v->position.x) && isfinite(v->position.y) && isfinite(v->u));
        REQUIRE(isfinite(v->v) && isfinite(v->q) && v->q > 0);
        REQUIRE(fabsf(hypotf(v->normal[0], v->normal[1]) - 1) < 1e-3F);
    }
}

void require_border_in_band(const sward_border *border, const sward_rings *outline,
                            const sward_border_options *options, double blur) {
    const double width = options->width;
    for (size_t i = 0; i < border->vertex_count;
         i += border->vertex_count / MOST_VERTICES_MEASURED + 1) {
        const sward_border_vertex *v = &border->vertices[i];
        REQUIRE(v->v > -0.05 && v->v < 1.05);
        const double depth = fabs(v->v - options->outset) * width;
        REQUIRE(distance_to(outline, v->position) <= 1.05 * depth + 1e-6 * width + blur);
    }
    double area = 0;
    double slack = 0;
    for (size_t strip = 0, start = 0; strip < border->strip_count; start = border->ends[strip++]) {
        for (size_t i = start + 2; i < border->ends[strip]; i++) {
            const sward_point a = border->vertices[i - 2].position;
            const sward_point b = border->vertices[i - 1].position;
            const sward_point c = border->vertices[i].position;
            const double piece = area_of(a, b, c) * (i % 2 ? -1 : 1);
            const double doubt =
                (hypot(b.x - a.x, b.y - a.y) + hypot(c.x - a.x, c.y - a.y)) * (blur + 1e-6 * width);
            REQUIRE(piece >= -doubt);
            area += piece;
            slack += doubt;
        }
    }
    REQUIRE(options->outset > 0 || area <= 1.01 * area_within(outline) + slack);
}

static bool is_near_triangle(const sward_border_vertex *corners, sward_point p, double slack) {
    const double turn = area_of(corners[0].position, corners[1].position, corners[2].position);
    for (size_t k = 0; k < 3; k++) {
        const sward_point a = corners[k].position;
        const sward_point b = corners[(k + 1) % 3].position;
        if (copysign(2, turn) * area_of(a, b, p) < -slack * sward_distance(a, b))
            return false;
    }
    return turn != 0;
}

static bool is_near_border(const sward_border *border, sward_point p, double slack) {
    for (size_t strip = 0, start = 0; strip < border->strip_count; start = border->ends[strip++])
        for (size_t i = start; i + 2 < border->ends[strip]; i++)
            if (is_near_triangle(border->vertices + i, p, slack))
                return true;
    return false;
}

/* A gap would lie along an edge of some triangle, so that is where it looks. */
void require_no_gap(const sward_border *border, const sward_rings *outline,
                    const sward_border_options *options, double blur) {
    const size_t step = border->vertex_count / MOST_GAPS_SOUGHT + 1;
    for (size_t i = 0; i + 2 < border->vertex_count; i += step) {
        const sward_point a = border->vertices[i].position;
        const sward_point b = border->vertices[i + 1 + i / step % 2].position;
        const sward_point aside = {cos((double)i), sin((double)i)};
        const sward_point p = sward_along(sward_between(a, b, 0.5), aside, 0.01 * options->width);
        const double share = winding_round(outline, p) ? 1 - options->outset : options->outset;
        if (distance_to(outline, p) < 0.95 * share * options->width - blur)
            REQUIRE(is_near_border(border, p, 0.005 * options->width + blur));
    }
}
