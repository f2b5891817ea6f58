#include "lib/terrain/border/swath.h"

/* Ribs nearer together than this share of the width are one. */
#define SAME_PLACE 1e-9

/* These keep the divisions safe at the hub of a fan and the point of a taper. */
#define LEAST_Q 1e-3
#define THINNEST 0.01

enum { TAPER_STEPS = 8 };

typedef struct cutter {
    const sward_band *band;
    const sward_swath *swath;
    sward_quad_sink *sink;
    int32_t side;
    double depth;
    double whole; /* the repeats that are taken off u */
} cutter;

/* Round at the very point, and level where it meets the full band. */
static double thickness_at(const sward_swath *swath, double walked) {
    const double from_points[2] = {walked - swath->points[0], swath->points[1] - walked};
    double thickness = 1;
    for (size_t end = 0; end < 2; end++) {
        if (from_points[end] < swath->tapers[end]) {
            const double share = sward_max(from_points[end], 0) / swath->tapers[end];
            const double bulge = share * (2 - share);
            thickness = sward_min(thickness, sward_max(sqrt(bulge * sqrt(bulge)), THINNEST));
        }
    }
    return thickness;
}

static double u_at(const sward_swath *swath, double walked) {
    return swath->u + (walked - swath->from) * swath->u_rate;
}

/* How far apart two ribs are at some depth, up to a factor that is the same at all depths. If q
 * is in proportion to it, u is constant along every line through the point where they would meet.
 */
static double spacing(const sward_rib *a, const sward_rib *b, double depth) {
    return fabs(sward_cross(a->direction, sward_sub(b->foot, a->foot)) +
                depth * sward_cross(a->direction, b->direction));
}

/* The rib on which u has the value for `walked`. Its tip is on the line between theirs. */
static sward_rib rib_between(const sward_rib *a, const sward_rib *b, double walked) {
    if (walked <= a->walked || walked >= b->walked)
        return walked <= a->walked ? *a : *b;
    const double share = (walked - a->walked) / (b->walked - a->walked);
    const double weights[2] = {(1 - share) * spacing(a, b, b->depth),
                               share * spacing(a, b, a->depth)};
    const double sum = weights[0] + weights[1];
    return (sward_rib){
        sward_between(a->foot, b->foot, share), sward_between(a->direction, b->direction, share),
        a->depth + (b->depth - a->depth) * (sum > 0 ? weights[1] / sum : share), walked};
}

static inline void make_rib(const cutter *c, const sward_rib *rib, double thickness,
                            const double q[2], sward_border_vertex pair[2]) {
    const double inward = c->side == SWARD_INSIDE ? 1 : -1;
    const sward_point out = sward_scale(sward_unit(rib->direction), -inward);
    const double u = u_at(c->swath, rib->walked) - c->whole;
    const double v = c->band->outset + inward * rib->depth / (c->band->width * thickness);
    sward_border_vertex *foot = &pair[c->side != SWARD_INSIDE];
    sward_border_vertex *tip = &pair[c->side == SWARD_INSIDE];
    *foot = (sward_border_vertex){rib->foot,
                                  c->sink->period > 0 ? sward_clamp(u, 0, c->sink->period) : u,
                                  (float)c->band->outset,
                                  (float)sward_max(q[0], LEAST_Q),
                                  {(float)out.x, (float)out.y}};
    *tip = *foot;
    tip->position = sward_rib_tip(rib);
    tip->v = (float)sward_clamp(v, 0, 1);
    tip->q = (float)sward_max(q[1], LEAST_Q);
}

static void emit(const cutter *c, sward_rib a, sward_rib b, const double thickness[2]) {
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
    make_rib(c, &a, thickness[0], (double[2]){feet * scale, tips[0] * scale}, quad.ribs[0]);
    make_rib(c, &b, thickness[1], (double[2]){feet * scale, tips[1] * scale}, quad.ribs[1]);
    c->sink->take(c->sink->user, &quad);
}

/* Where a taper's edge crosses the cell's, the quad has a corner more. */
static void emit_tapered(const cutter *c, const sward_rib *a, const sward_rib *b) {
    const double thickness[2] = {thickness_at(c->swath, a->walked),
                                 thickness_at(c->swath, b->walked)};
    const double excess[2] = {a->depth - c->depth * thickness[0],
                              b->depth - c->depth * thickness[1]};
    if (!(excess[0] * excess[1] < 0) || sward_min(thickness[0], thickness[1]) == 1) {
        emit(c, *a, *b, thickness);
        return;
    }
    const double share = excess[0] / (excess[0] - excess[1]);
    const sward_rib kink = rib_between(a, b, a->walked + (b->walked - a->walked) * share);
    const double there = thickness_at(c->swath, kink.walked);
    emit(c, *a, kink, (double[2]){thickness[0], there});
    emit(c, kink, *b, (double[2]){there, thickness[1]});
}

/* The first place after `walked` where a taper bends, or u must start again. */
static double next_stop(cutter *c, double walked) {
    const sward_swath *swath = c->swath;
    double stop = swath->to;
    for (size_t end = 0; end < 2; end++) {
        for (int32_t step = 1; swath->tapers[end] > 0 && step <= TAPER_STEPS; step++) {
            const double length = swath->tapers[end] * step * step / (TAPER_STEPS * TAPER_STEPS);
            const double place = end ? swath->points[1] - length : swath->points[0] + length;
            stop = place > walked ? sward_min(stop, place) : stop;
        }
    }
    const double period = c->sink->period;
    if (period > 0 && swath->part != SWARD_CAP) {
        c->whole = floor(u_at(swath, walked) / period + 1e-7) * period;
        const double wrap = swath->from + (c->whole + period - swath->u) / swath->u_rate;
        stop = wrap > walked ? sward_min(stop, wrap) : stop;
    }
    return stop;
}

static void cut_quad(cutter *c, const sward_rib *a, const sward_rib *b, double *stop) {
    const sward_swath *swath = c->swath;
    if (b->walked < swath->from || a->walked > swath->to)
        return;
    if (a->walked == b->walked) { /* a wedge of a fan that is squeezed between two ribs */
        emit_tapered(c, a, b);
        return;
    }
    const double end = sward_min(b->walked, swath->to);
    sward_rib first = rib_between(a, b, swath->from);
    while (first.walked < end) {
        if (*stop <= first.walked)
            *stop = next_stop(c, first.walked);
        const sward_rib second = rib_between(a, b, sward_min(*stop, end));
        emit_tapered(c, &first, &second);
        first = second;
    }
}

bool sward_swath_cut(const sward_band *band, const sward_swath *swath, int32_t side,
                     sward_quad_sink *sink) {
    cutter c = {band, swath, sink, side, sward_band_depth(band, side), 0};
    sward_ribs *ribs = &sink->ribs;
    double stop = next_stop(&c, swath->from);
    double walked = 0;
    for (uint32_t wall = swath->wall; c.depth > 0 && wall != SWARD_NONE && walked < swath->to;
         wall = band->walls.items[wall].next) {
        sward_ribs_place(band, wall, side, ribs);
        for (size_t i = 0; i < ribs->count; i++)
            ribs->items[i].walked += walked;
        for (size_t i = 1; i < ribs->count; i++)
            cut_quad(&c, &ribs->items[i - 1], &ribs->items[i], &stop);
        walked += sward_stretch_length(band, wall);
    }
    return !ribs->failed;
}
