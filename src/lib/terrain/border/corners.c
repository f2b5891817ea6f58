#include "lib/terrain/border/corners.h"

#define ARC_STEP 0.2 /* radians; its chord sags by 0.5% */

/* A triangle that is cut by five lines. Points are from the corner. */
typedef struct polygon {
    sward_point points[10];
    int32_t count;
} polygon;

/* A wedge of the fan, in which u and the depth are plain multiples of a point. */
typedef struct wedge {
    sward_point sides[2]; /* unit directions */
    sward_point to_u, to_depth;
    sward_point normal; /* for the light; zero for each point's own direction */
} wedge;

typedef struct faceter {
    const sward_strip *strip;
    const sward_quad_sink *sink;
    sward_facets which;
    sward_corner corner;
    sward_point hub;
    double depth; /* of the strip, as it tapers */
} faceter;

/* Keeps what is no further along `normal` than the limit. */
static polygon clip(const polygon *whole, sward_point normal, double limit) {
    polygon kept = {.count = 0};
    for (int32_t i = 0; i < whole->count && kept.count + 2 <= (int32_t)SWARD_COUNT(kept.points);
         i++) {
        const sward_point a = whole->points[i];
        const sward_point b = whole->points[(i + 1) % whole->count];
        const double past[2] = {sward_dot(a, normal) - limit, sward_dot(b, normal) - limit};
        if (past[0] <= 0)
            kept.points[kept.count++] = a;
        if (past[0] * past[1] < 0)
            kept.points[kept.count++] = sward_between(a, b, past[0] / (past[0] - past[1]));
    }
    return kept;
}

static sward_border_vertex vertex_at(const faceter *f, const wedge *w, sward_point point,
                                     double whole) {
    const sward_strip *strip = f->strip;
    const double period = strip->kind == SWARD_ONCE ? 1 : f->sink->period;
    const double u = f->which.u + sward_dot(point, w->to_u) - whole;
    const double v = strip->outset + f->corner.side * sward_dot(point, w->to_depth) /
                                         (strip->width * f->which.thickness);
    const sward_point away = sward_length(w->normal) > 0 ? w->normal
                             : sward_length(point) > 0   ? sward_unit(point)
                                                         : sward_unit(w->to_depth);
    const sward_point out = sward_scale(away, -f->corner.side);
    return (sward_border_vertex){sward_add(f->hub, point),
                                 period > 0 ? sward_clamp(u, 0, period) : u,
                                 (float)sward_clamp(v, 0, 1),
                                 1,
                                 {(float)out.x, (float)out.y}};
}

static void emit_polygon(const faceter *f, const wedge *w, const polygon *p, double whole) {
    for (int32_t i = 2; i < p->count; i++) {
        const double turn = sward_cross(sward_sub(p->points[i - 1], p->points[0]),
                                        sward_sub(p->points[i], p->points[0]));
        if (fabs(turn) <= 1e-9 * f->depth * f->depth)
            continue;
        const sward_border_vertex hub = vertex_at(f, w, p->points[0], whole);
        const sward_quad quad = {{{vertex_at(f, w, p->points[i - (turn > 0)], whole), hub},
                                  {vertex_at(f, w, p->points[i - (turn < 0)], whole), hub}},
                                 {(float)f->which.thickness, (float)f->which.thickness}};
        f->sink->take(f->sink->user, &quad);
    }
}

static void emit_by_periods(const faceter *f, const wedge *w, const polygon *p) {
    const double period = f->strip->kind == SWARD_REPEATING ? f->sink->period : 0;
    double range[2] = {HUGE_VAL, -HUGE_VAL};
    for (int32_t i = 0; i < p->count; i++) {
        range[0] = sward_min(range[0], f->which.u + sward_dot(p->points[i], w->to_u));
        range[1] = sward_max(range[1], f->which.u + sward_dot(p->points[i], w->to_u));
    }
    if (period == 0 || p->count < 3) {
        emit_polygon(f, w, p, 0);
        return;
    }
    const double first = floor(range[0] / period);
    for (int64_t i = 0; i < SWARD_FLAT_MOST_TRIANGLES && (first + (double)i) * period < range[1];
         i++) {
        const double whole = (first + (double)i) * period;
        const polygon after = clip(p, sward_scale(w->to_u, -1), f->which.u - whole);
        const polygon within = clip(&after, w->to_u, whole + period - f->which.u);
        emit_polygon(f, w, &within, whole);
    }
}

/* `rim` is the far side of the corner's cell, in depths of the band. */
static void cut_wedge(const faceter *f, const wedge *w, const sward_offset_sample *rim,
                      uint32_t count, double unit) {
    const sward_point tips[2] = {
        sward_scale(w->sides[0], f->depth / sward_dot(w->sides[0], w->to_depth)),
        sward_scale(w->sides[1], f->depth / sward_dot(w->sides[1], w->to_depth))};
    const double needed = sward_max(sward_length(tips[0]), sward_length(tips[1])) * (1 - 1e-9);
    bool is_free = true;
    for (uint32_t i = 0; i < count; i++)
        is_free &= rim[i].depth * unit >= needed;
    if (is_free) {
        emit_by_periods(f, w, &(polygon){{{0, 0}, tips[0], tips[1]}, 3});
        return;
    }
    const double way = sward_cross(w->sides[0], w->sides[1]) > 0 ? 1 : -1;
    for (uint32_t i = 1; i < count; i++) {
        polygon p = {.count = 3};
        for (uint32_t k = 0; k < 2; k++)
            p.points[k + 1] = sward_scale(sward_corner_section(&f->corner, rim[i - 1 + k].at),
                                          rim[i - 1 + k].depth * unit);
        p = clip(&p, sward_scale(sward_left(w->sides[0]), -way), 0);
        p = clip(&p, sward_scale(sward_left(w->sides[1]), way), 0);
        p = clip(&p, w->to_depth, f->depth);
        emit_by_periods(f, w, &p);
    }
}

/* Angles are from the middle of the fan. */
static sward_point direction_at(const sward_corner *corner, double angle) {
    return sward_along(sward_scale(corner->middle, cos(angle)), corner->forward, sin(angle));
}

void sward_facets_cut(const sward_band *band, const sward_strip *strip, sward_facets which,
                      const sward_quad_sink *sink) {
    const sward_border_edge *edge = &band->edges.items[which.edge];
    const sward_stretch *s = &band->stretches[which.edge];
    const faceter f = {strip,    sink,
                       which,    sward_corner_between(edge, &band->edges.items[edge->next]),
                       edge->to, sward_strip_depth(strip, s->fan_side) * which.thickness};
    const double half = atan2(f.corner.sine, f.corner.cosine);
    const int32_t last = f.corner.cosine * SWARD_MITRE_LIMIT >= 1 ? 1 : 2;
    const bool is_round = !sward_band_has_mitres(band);
    for (int32_t facet = 0; s->counts[SWARD_FAN] && facet <= last; facet++) {
        const double angle = half * (2.0 * facet / last - 1);
        const double from = sward_max(angle - half / last, -half);
        const double span = sward_min(angle + half / last, half) - from;
        const int32_t steps = is_round ? (int32_t)ceil(span / ARC_STEP) : 1;
        for (int32_t i = 0; (facet == last ? which.has_last : which.has_first) && i < steps; i++) {
            const sward_point normal = direction_at(&f.corner, angle);
            const sward_point chord =
                sward_scale(direction_at(&f.corner, from + span * (i + 0.5) / steps),
                            1 / cos(span / steps / 2));
            const wedge w = {
                {direction_at(&f.corner, from + span * i / steps),
                 direction_at(&f.corner, from + span * (i + 1) / steps)},
                sward_scale(direction_at(&f.corner, angle + SWARD_PI / 2), strip->u_rate),
                is_round ? chord : normal,
                is_round ? (sward_point){0, 0} : normal};
            cut_wedge(&f, &w, sward_band_cell(band, which.edge, SWARD_FAN), s->counts[SWARD_FAN],
                      sward_band_depth(band, s->fan_side));
        }
    }
}

void sward_corner_piece_cut(const sward_band *band, const sward_strip *strip,
                            const sward_quad_sink *sink) {
    const sward_corner_piece *piece = &strip->piece;
    const sward_border_edge *edge = &band->edges.items[strip->edge];
    const sward_point ways[2] = {edge->direction, band->edges.items[edge->next].direction};
    const bool is_convex = sward_cross(ways[0], ways[1]) > 0;
    sward_quad quad = {.thickness = {1, 1}};
    for (size_t i = 0; i < 4; i++) {
        const size_t back = 1 - i / 2;
        const size_t on = is_convex ? i % 2 : 1 - i % 2;
        const float both[2] = {piece->coordinates[0][back], piece->coordinates[1][on]};
        const sward_point out = sward_left(
            sward_scale(back == on ? sward_unit(sward_add(ways[0], ways[1])) : ways[on], -1));
        quad.sections[i / 2][i % 2] = (sward_border_vertex){
            sward_along(sward_along(edge->to, ways[0], -piece->extents[0][back]), ways[1],
                        piece->extents[1][on]),
            both[piece->is_turned],
            both[!piece->is_turned],
            1,
            {(float)out.x, (float)out.y}};
    }
    sink->take(sink->user, &quad);
}
