#include "lib/terrain/border/strip.h"

#include "lib/terrain/border/corners.h"

/* Cross-sections nearer together than this share of the width are one. */
#define SAME_PLACE 1e-9

/* These keep the divisions safe at the hub of a fan and the point of a taper. */
#define LEAST_Q 1e-3
#define THINNEST 0.01

enum { TAPER_STEPS = 8 };

typedef struct cutter {
    const sward_band *band;
    const sward_strip *strip;
    sward_quad_sink *sink;
    int32_t side;
    double depth;    /* of the strip on that side */
    double from, to; /* likewise, which a slanting cut makes differ from the other's */
    double whole;    /* the repeats that are taken off u */
} cutter;

/* Round at the very point, and level where it meets the full band. */
static double thickness_at(const sward_strip *strip, double walked) {
    const double from_points[2] = {walked - strip->ends[SWARD_HEAD].point,
                                   strip->ends[SWARD_TAIL].point - walked};
    double thickness = 1;
    for (size_t end = 0; end < 2; end++) {
        if (strip->ends[end].taper > 0 && from_points[end] < strip->ends[end].taper) {
            const double share = sward_max(from_points[end], 0) / strip->ends[end].taper;
            const double bulge = share * (2 - share);
            thickness = sward_min(thickness, sward_max(sqrt(bulge * sqrt(bulge)), THINNEST));
        }
    }
    return thickness;
}

static double u_at(const sward_strip *strip, double walked) {
    return strip->u + (walked - strip->from) * strip->u_rate;
}

/* How far apart two cross-sections are at some depth, up to a factor that is the same at all
 * depths. If q is in proportion to it, u is constant along every line through the point where they
 * would meet.
 */
static double spacing(const sward_section *a, const sward_section *b, double depth) {
    return fabs(sward_cross(a->direction, sward_sub(b->foot, a->foot)) +
                depth * sward_cross(a->direction, b->direction));
}

/* The cross-section on which u has the value for `walked`. Its tip is on the line between theirs.
 */
static sward_section section_between(const sward_section *a, const sward_section *b,
                                     double walked) {
    if (walked <= a->walked || walked >= b->walked)
        return walked <= a->walked ? *a : *b;
    const double share = (walked - a->walked) / (b->walked - a->walked);
    const double weights[2] = {(1 - share) * spacing(a, b, b->depth),
                               share * spacing(a, b, a->depth)};
    const double sum = weights[0] + weights[1];
    return (sward_section){
        sward_between(a->foot, b->foot, share), sward_between(a->direction, b->direction, share),
        a->depth + (b->depth - a->depth) * (sum > 0 ? weights[1] / sum : share), walked};
}

/* The depths between which the strip lies at one place. */
typedef struct extent {
    double near, far, thickness;
} extent;

static inline extent extent_at(const cutter *c, double walked) {
    const double thickness = thickness_at(c->strip, walked);
    extent e = {0, c->depth * thickness, thickness};
    for (size_t end = 0; end < 2; end++) {
        const double lean = c->strip->ends[end].leans[c->side];
        const double past = (walked - c->strip->ends[end].point) * (end == SWARD_TAIL ? 1 : -1);
        if (lean > 0)
            e.near = sward_max(e.near, past / lean);
        else if (lean < 0)
            e.far = sward_clamp(past / lean, 0, e.far);
    }
    return e;
}

static inline void make_section(const cutter *c, const sward_section *section, extent e,
                                const double q[2], sward_border_vertex pair[2]) {
    const sward_strip *strip = c->strip;
    const double inward = c->side == SWARD_INSIDE ? 1 : -1;
    const sward_point out = sward_scale(sward_unit(section->direction), -inward);
    const double u = u_at(strip, section->walked) - c->whole;
    const double v_rate = inward / (strip->width * e.thickness);
    sward_border_vertex *foot = &pair[c->side != SWARD_INSIDE];
    sward_border_vertex *tip = &pair[c->side == SWARD_INSIDE];
    *foot = (sward_border_vertex){sward_along(section->foot, section->direction, e.near),
                                  c->sink->period > 0 ? sward_clamp(u, 0, c->sink->period) : u,
                                  (float)sward_clamp(strip->outset + e.near * v_rate, 0, 1),
                                  (float)sward_max(q[0], LEAST_Q),
                                  {(float)out.x, (float)out.y}};
    *tip = *foot;
    tip->position = sward_section_tip(section);
    tip->v = (float)sward_clamp(strip->outset + section->depth * v_rate, 0, 1);
    tip->q = (float)sward_max(q[1], LEAST_Q);
}

static void emit(const cutter *c, sward_section a, sward_section b, extent at_a, extent at_b) {
    a.depth = sward_min(a.depth, at_a.far);
    b.depth = sward_min(b.depth, at_b.far);
    at_a.near = sward_min(at_a.near, a.depth);
    at_b.near = sward_min(at_b.near, b.depth);
    const double feet[2] = {spacing(&a, &b, at_a.near), spacing(&a, &b, at_b.near)};
    const double tips[2] = {spacing(&a, &b, a.depth), spacing(&a, &b, b.depth)};
    const double widest = sward_max(feet[0], sward_max(tips[0], tips[1]));
    if (widest <= SAME_PLACE * c->band->width)
        return;
    const double scale = 1 / widest;
    sward_quad quad;
    quad.thickness[0] = (float)at_a.thickness;
    quad.thickness[1] = (float)at_b.thickness;
    make_section(c, &a, at_a, (double[2]){feet[0] * scale, tips[0] * scale}, quad.sections[0]);
    make_section(c, &b, at_b, (double[2]){feet[1] * scale, tips[1] * scale}, quad.sections[1]);
    c->sink->take(c->sink->user, &quad);
}

/* Where the strip's own rail crosses the cell's, the quad has a corner more. */
static void emit_trimmed(const cutter *c, const sward_section *a, const sward_section *b) {
    const extent ends[2] = {extent_at(c, a->walked), extent_at(c, b->walked)};
    const double excess[2] = {a->depth - ends[0].far, b->depth - ends[1].far};
    if (!(excess[0] * excess[1] < 0) ||
        sward_min(fabs(excess[0]), fabs(excess[1])) <= SAME_PLACE * c->band->width) {
        emit(c, *a, *b, ends[0], ends[1]);
        return;
    }
    const double share = excess[0] / (excess[0] - excess[1]);
    const sward_section kink = section_between(a, b, a->walked + (b->walked - a->walked) * share);
    const extent there = extent_at(c, kink.walked);
    emit(c, *a, kink, ends[0], there);
    emit(c, kink, *b, there, ends[1]);
}

static double sooner(double stop, double place, double walked) {
    return place > walked ? sward_min(stop, place) : stop;
}

/* The first place after `walked` where a taper or a cut bends, or u must start again. */
static double next_stop(cutter *c, double walked) {
    const sward_strip *strip = c->strip;
    double stop = c->to;
    for (size_t i = 0; i < 2; i++) {
        const sward_run_end *end = &strip->ends[i];
        const double outwards = i == SWARD_TAIL ? 1 : -1;
        for (int32_t step = 1; end->taper > 0 && step <= TAPER_STEPS; step++)
            stop = sooner(stop,
                          end->point -
                              outwards * end->taper * step * step / (TAPER_STEPS * TAPER_STEPS),
                          walked);
        stop = sooner(stop, end->point, walked);
        stop = sooner(stop, end->point + outwards * end->leans[c->side] * c->depth, walked);
    }
    const double period = c->sink->period;
    if (period > 0 && strip->kind == SWARD_REPEATING) {
        c->whole = floor(u_at(strip, walked) / period + 1e-7) * period;
        stop = sooner(stop, strip->from + (c->whole + period - strip->u) / strip->u_rate, walked);
    }
    return stop;
}

static void cut_quad(cutter *c, const sward_section *a, const sward_section *b, double *stop) {
    if (b->walked < c->from || a->walked > c->to)
        return;
    if (a->walked == b->walked) { /* a wedge of a fan that is squeezed between two cross-sections */
        emit_trimmed(c, a, b);
        return;
    }
    const double end = sward_min(b->walked, c->to);
    sward_section first = section_between(a, b, c->from);
    while (first.walked < end) {
        if (*stop <= first.walked)
            *stop = next_stop(c, first.walked);
        const sward_section second = section_between(a, b, sward_min(*stop, end));
        emit_trimmed(c, &first, &second);
        first = second;
    }
}

/* Between an end of the edge's cell and a place beyond it. */
static void cut_straight(cutter *c, uint32_t edge, sward_section end, double place, double *stop) {
    const bool is_head = place < end.walked;
    end.depth = sward_min(end.depth, c->depth - c->strip->ends[!is_head].trims[c->side]);
    sward_section beyond = end;
    beyond.foot = sward_along(end.foot, c->band->edges.items[edge].direction, place - end.walked);
    beyond.walked = place;
    cut_quad(c, is_head ? &beyond : &end, is_head ? &end : &beyond, stop);
}

/* Of two strips that meet at a corner, each has its own half. */
static void cut_facets(const cutter *c, uint32_t edge, double walked) {
    const sward_strip *strip = c->strip;
    if (edge == SWARD_NONE || c->band->stretches[edge].joint != SWARD_FACETED ||
        c->band->stretches[edge].fan_side != c->side)
        return;
    const double doubt = SWARD_SAME_WALK * strip->width;
    const sward_facets which = {edge, walked > c->from + doubt && walked <= c->to + doubt,
                                walked >= c->from - doubt && walked < c->to - doubt,
                                u_at(strip, walked), thickness_at(strip, walked)};
    if (which.has_first || which.has_last)
        sward_facets_cut(c->band, strip, which, c->sink);
}

static void cut_along(cutter *c) {
    const sward_band *band = c->band;
    const sward_strip *strip = c->strip;
    sward_sections *sections = &c->sink->sections;
    const double last_corner = strip->ends[SWARD_TAIL].corner - SWARD_SAME_WALK * strip->width;
    double stop = next_stop(c, c->from);
    double walked = 0;
    cut_facets(c, band->edges.items[strip->edge].before, 0);
    for (uint32_t edge = strip->edge; edge != SWARD_NONE; edge = band->edges.items[edge].next) {
        sward_sections_place(band, edge, c->side, sections);
        for (size_t i = 0; i < sections->count; i++)
            sections->items[i].walked += walked;
        if (sections->count && walked == 0 && c->from < strip->ends[SWARD_HEAD].corner)
            cut_straight(c, edge, sections->items[0], c->from, &stop);
        for (size_t i = 1; i < sections->count; i++)
            cut_quad(c, &sections->items[i - 1], &sections->items[i], &stop);
        walked += sward_stretch_length(band, edge);
        if (sections->count && walked >= last_corner && c->to > walked)
            cut_straight(c, edge, sections->items[sections->count - 1], c->to, &stop);
        cut_facets(c, edge, walked);
        if (walked >= sward_min(c->to, last_corner))
            return;
    }
}

bool sward_strip_cut(const sward_band *band, const sward_strip *strip, int32_t side,
                     sward_quad_sink *sink) {
    if (strip->kind == SWARD_CORNER) {
        if (side == SWARD_INSIDE)
            sward_corner_piece_cut(band, strip, sink);
        return true;
    }
    const double depth = sward_strip_depth(strip, side);
    const sward_run_end *ends = strip->ends;
    cutter c = {band,
                strip,
                sink,
                side,
                depth,
                sward_max(strip->from, ends[0].point - sward_max(ends[0].leans[side], 0) * depth),
                sward_min(strip->to, ends[1].point + sward_max(ends[1].leans[side], 0) * depth),
                0};
    if (depth > 0 && c.from < c.to)
        cut_along(&c);
    return !sink->sections.failed;
}
