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
static void clip(polygon *p, sward_point normal, double limit) {
    double past[SWARD_COUNT(p->points)];
    int32_t outside = 0;
    for (int32_t i = 0; i < p->count; i++) {
        past[i] = sward_dot(p->points[i], normal) - limit;
        outside += past[i] > 0;
    }
    if (!outside)
        return;
    const polygon whole = *p;
    p->count = 0;
    for (int32_t i = 0; i < whole.count && p->count + 2 <= (int32_t)SWARD_COUNT(p->points); i++) {
        const int32_t next = i + 1 < whole.count ? i + 1 : 0;
        if (past[i] <= 0)
            p->points[p->count++] = whole.points[i];
        if (past[i] * past[next] < 0)
            p->points[p->count++] = sward_between(whole.points[i], whole.points[next],
                                                  past[i] / (past[i] - past[next]));
    }
}

static sward_border_vertex vertex_at(const faceter *f, const wedge *w, sward_point point,
                                     double whole) {
    const sward_strip *strip = f->strip;
    const double period = strip->kind == SWARD_ONCE ? 1 : f->sink->period;
    const double u = f->which.u + sward_dot(point, w->to_u) - whole;
    const double v = strip->outset + f->corner.side * sward_dot(point, w->to_depth) /
                                         (strip->width * f->which.thickness);
    const sward_point away = sward_dot(w->normal, w->normal) > 0 ? w->normal
                             : sward_dot(point, point) > 0       ? sward_unit(point)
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
    const double first = period > 0 ? floor(range[0] / period) : 0;
    if (period == 0 || range[1] <= (first + 1) * period) {
        emit_polygon(f, w, p, first * period);
        return;
    }
    for (int64_t i = 0; i < SWARD_FLAT_MOST_TRIANGLES && (first + (double)i) * period < range[1];
         i++) {
        const double whole = (first + (double)i) * period;
        polygon within = *p;
        clip(&within, sward_scale(w->to_u, -1), f->which.u - whole);
        clip(&within, w->to_u, whole + period - f->which.u);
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
    const sward_point outwards[2] = {sward_scale(sward_left(w->sides[0]), -way),
                                     sward_scale(sward_left(w->sides[1]), way)};
    sward_point ends[2] = {{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < count; i++) {
        ends[0] = ends[1];
        ends[1] = sward_scale(sward_corner_section(&f->corner, rim[i].at), rim[i].depth * unit);
        if (!i || sward_min(sward_dot(ends[0], outwards[0]), sward_dot(ends[1], outwards[0])) > 0 ||
            sward_min(sward_dot(ends[0], outwards[1]), sward_dot(ends[1], outwards[1])) > 0)
            continue;
        polygon p = {{{0, 0}, ends[0], ends[1]}, 3};
        clip(&p, outwards[0], 0);
        clip(&p, outwards[1], 0);
        clip(&p, w->to_depth, f->depth);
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
