#include "lib/terrain/border/strip.h"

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
    double depth;
    double whole; /* the repeats that are taken off u */
} cutter;

/* Round at the very point, and level where it meets the full band. */
static double thickness_at(const sward_strip *strip, double walked) {
    const double from_points[2] = {walked - strip->points[0], strip->points[1] - walked};
    double thickness = 1;
    for (size_t end = 0; end < 2; end++) {
        if (from_points[end] < strip->tapers[end]) {
            const double share = sward_max(from_points[end], 0) / strip->tapers[end];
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

static inline void make_section(const cutter *c, const sward_section *section, double thickness,
                                const double q[2], sward_border_vertex pair[2]) {
    const double inward = c->side == SWARD_INSIDE ? 1 : -1;
    const sward_point out = sward_scale(sward_unit(section->direction), -inward);
    const double u = u_at(c->strip, section->walked) - c->whole;
    const double v = c->band->outset + inward * section->depth / (c->band->width * thickness);
    sward_border_vertex *foot = &pair[c->side != SWARD_INSIDE];
    sward_border_vertex *tip = &pair[c->side == SWARD_INSIDE];
    *foot = (sward_border_vertex){section->foot,
                                  c->sink->period > 0 ? sward_clamp(u, 0, c->sink->period) : u,
                                  (float)c->band->outset,
                                  (float)sward_max(q[0], LEAST_Q),
                                  {(float)out.x, (float)out.y}};
    *tip = *foot;
    tip->position = sward_section_tip(section);
    tip->v = (float)sward_clamp(v, 0, 1);
    tip->q = (float)sward_max(q[1], LEAST_Q);
}

static void emit(const cutter *c, sward_section a, sward_section b, const double thickness[2]) {
    a.depth = sward_min(a.depth, c->depth * thickness[0]);
    b.depth = sward_min(b.depth, c->depth * thickness[1]);
    const double feet = spacing(&a, &b, 0);
    const double tips[2] = {spacing(&a, &b, a.depth), spacing(&a, &b, b.depth)};
    const double widest = sward_max(feet, sward_max(tips[0], tips[1]));
    if (widest <= SAME_PLACE * c->band->width)
        return;
    const double scale = 1 / widest;
    sward_quad quad;
    quad.thickness[0] = (float)thickness[0];
    quad.thickness[1] = (float)thickness[1];
    make_section(c, &a, thickness[0], (double[2]){feet * scale, tips[0] * scale}, quad.sections[0]);
    make_section(c, &b, thickness[1], (double[2]){feet * scale, tips[1] * scale}, quad.sections[1]);
    c->sink->take(c->sink->user, &quad);
}

/* Where a taper's edge crosses the cell's, the quad has a corner more. */
static void emit_tapered(const cutter *c, const sward_section *a, const sward_section *b) {
    const double thickness[2] = {thickness_at(c->strip, a->walked),
                                 thickness_at(c->strip, b->walked)};
    const double excess[2] = {a->depth - c->depth * thickness[0],
                              b->depth - c->depth * thickness[1]};
    if (!(excess[0] * excess[1] < 0) || sward_min(thickness[0], thickness[1]) == 1) {
        emit(c, *a, *b, thickness);
        return;
    }
    const double share = excess[0] / (excess[0] - excess[1]);
    const sward_section kink = section_between(a, b, a->walked + (b->walked - a->walked) * share);
    const double there = thickness_at(c->strip, kink.walked);
    emit(c, *a, kink, (double[2]){thickness[0], there});
    emit(c, kink, *b, (double[2]){there, thickness[1]});
}

/* The first place after `walked` where a taper bends, or u must start again. */
static double next_stop(cutter *c, double walked) {
    const sward_strip *strip = c->strip;
    double stop = strip->to;
    for (size_t end = 0; end < 2; end++) {
        for (int32_t step = 1; strip->tapers[end] > 0 && step <= TAPER_STEPS; step++) {
            const double length = strip->tapers[end] * step * step / (TAPER_STEPS * TAPER_STEPS);
            const double place = end ? strip->points[1] - length : strip->points[0] + length;
            stop = place > walked ? sward_min(stop, place) : stop;
        }
    }
    const double period = c->sink->period;
    if (period > 0 && strip->slot != SWARD_CAP) {
        c->whole = floor(u_at(strip, walked) / period + 1e-7) * period;
        const double wrap = strip->from + (c->whole + period - strip->u) / strip->u_rate;
        stop = wrap > walked ? sward_min(stop, wrap) : stop;
    }
    return stop;
}

static void cut_quad(cutter *c, const sward_section *a, const sward_section *b, double *stop) {
    const sward_strip *strip = c->strip;
    if (b->walked < strip->from || a->walked > strip->to)
        return;
    if (a->walked == b->walked) { /* a wedge of a fan that is squeezed between two cross-sections */
        emit_tapered(c, a, b);
        return;
    }
    const double end = sward_min(b->walked, strip->to);
    sward_section first = section_between(a, b, strip->from);
    while (first.walked < end) {
        if (*stop <= first.walked)
            *stop = next_stop(c, first.walked);
        const sward_section second = section_between(a, b, sward_min(*stop, end));
        emit_tapered(c, &first, &second);
        first = second;
    }
}

bool sward_strip_cut(const sward_band *band, const sward_strip *strip, int32_t side,
                     sward_quad_sink *sink) {
    cutter c = {band, strip, sink, side, sward_band_depth(band, side), 0};
    sward_sections *sections = &sink->sections;
    double stop = next_stop(&c, strip->from);
    double walked = 0;
    for (uint32_t edge = strip->edge; c.depth > 0 && edge != SWARD_NONE && walked < strip->to;
         edge = band->edges.items[edge].next) {
        sward_sections_place(band, edge, side, sections);
        for (size_t i = 0; i < sections->count; i++)
            sections->items[i].walked += walked;
        for (size_t i = 1; i < sections->count; i++)
            cut_quad(&c, &sections->items[i - 1], &sections->items[i], &stop);
        walked += sward_stretch_length(band, edge);
    }
    return !sections->failed;
}
