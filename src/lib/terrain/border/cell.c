#include "lib/terrain/border/cell.h"

#include "lib/terrain/border/obstacles.h"

/* Shares of the band's depth. */
#define SAG 0.005     /* how far a straight edge may stray from the curve that it stands for */
#define SLIVER 1e-9   /* a narrower piece of a cell is rounding */
#define TOGETHER 1e-6 /* nearer cross-sections are one */

enum { MAX_SPLITS = 64 };

typedef struct tracer {
    const sward_site *site;
    sward_offset_samples *samples;
    size_t first;
    uint32_t last_id; /* of the piece that the last sample ended */
    bool failed;
} tracer;

static void emit(tracer *t, const sward_parabola *curve, double at) {
    const sward_offset_sample sample = {at, sward_obstacle_depth(t->site, curve, at)};
    sward_offset_samples *all = t->samples;
    if (all->count == t->first || at - all->items[all->count - 1].at > TOGETHER ||
        fabs(sample.depth - all->items[all->count - 1].depth) > 10 * TOGETHER)
        t->failed |= !SWARD_PUSH(*all, sample);
}

/* Between a point and a face the cell's edge is a parabola. Both cells cut it at even steps along
 * the face from the point, so their straight edges coincide. */
static double parabola_step(const sward_site *site, double height) {
    return sqrt(8 * SAG / site->reach * height);
}

static void bend_along_edge(tracer *t, const sward_parabola *curve, double from, double to) {
    const double step = parabola_step(t->site, 2 * curve->c);
    for (double k = floor((from - curve->centre) / step) + 1; curve->centre + k * step < to; k++)
        emit(t, curve, curve->centre + k * step);
}

static void bend_against_face(tracer *t, const sward_parabola *curve, double from, double to) {
    const sward_site *site = t->site;
    const sward_border_edge *face = &site->edges->items[curve->id / 4];
    const sward_point offset = sward_sub(face->from, site->edges->items[site->edge].to);
    const double height = fabs(sward_cross(face->direction, offset)) / site->depth;
    if (height < SLIVER)
        return;
    const sward_point down =
        sward_scale(sward_left(face->direction), sward_cross(face->direction, offset) > 0 ? 1 : -1);
    const sward_point along = sward_scale(sward_left(down), -site->side);
    double ends[2];
    for (size_t i = 0; i < 2; i++)
        ends[i] = sward_obstacle_depth(site, curve, i ? to : from) *
                  sward_dot(sward_corner_section(site->corner, i ? to : from), along);
    const double step = parabola_step(site, height);
    for (double k = floor(ends[0] / step) + 1; k * step < ends[1]; k++) {
        const double depth = (k * step * k * step / height + height) / 2;
        const sward_point tip = sward_along(sward_scale(along, k * step), down, height - depth);
        const double at =
            sward_dot(tip, site->corner->forward) / (depth + sward_dot(tip, site->corner->middle));
        if (at > from && at < to)
            emit(t, curve, at);
    }
}

/* At full depth the edge is an arc. Against a point it is straight, but the texture still turns. */
static void slice_fan(tracer *t, const sward_parabola *curve, double from, double to) {
    const double deepest = sward_max(sward_obstacle_depth(t->site, curve, from),
                                     sward_obstacle_depth(t->site, curve, to));
    const double slices = ceil(2 * (to - from) * sqrt(deepest / (8 * SAG)));
    for (int32_t i = 1; i < slices; i++)
        emit(t, curve, from + (to - from) * i / slices);
}

static void emit_piece(tracer *t, const sward_parabola *curve, double from, double to) {
    const bool is_face = curve->id % 4 <= SWARD_BACK_FACE;
    /* A cell that was traced in halves has no bend where they meet. */
    if (t->samples->count > t->first + 1 && curve->id == t->last_id && !t->site->corner)
        t->samples->count--;
    else
        emit(t, curve, from);
    if (t->site->corner)
        (is_face ? bend_against_face : slice_fan)(t, curve, from, to);
    else if (curve->a > 0)
        bend_along_edge(t, curve, from, to);
    const size_t count = t->samples->count;
    emit(t, curve, to);
    t->last_id = t->samples->count > count ? curve->id : SWARD_FULL_DEPTH - 1;
}

static void trace(tracer *t, double from, double to, int32_t splits) {
    sward_envelope envelope;
    sward_obstacles_gather(t->site, from, to, &envelope);
    if (envelope.overflowed && splits < MAX_SPLITS && to - from > TOGETHER) {
        trace(t, from, (from + to) / 2, splits + 1);
        trace(t, (from + to) / 2, to, splits + 1);
        return;
    }
    const double sliver = sward_min(SLIVER, (to - from) / (2 * SWARD_ENVELOPE_PIECES));
    for (int32_t i = 0; i < envelope.count; i++)
        if (envelope.starts[i + 1] - envelope.starts[i] >= sliver)
            emit_piece(t, &envelope.pieces[i], envelope.starts[i], envelope.starts[i + 1]);
}

bool sward_cell_trace(const sward_site *site, sward_offset_samples *samples) {
    const double to = site->corner ? sward_corner_limit(site->corner)
                                   : site->edges->items[site->edge].length / site->depth;
    const double from = site->corner ? -to : 0;
    tracer t = {site, samples, samples->count, SWARD_FULL_DEPTH - 1, false};
    trace(&t, from, to, 0);
    if (t.failed || !SWARD_RESERVE(*samples, t.first + 2))
        return false;
    if (samples->count == t.first + 1)
        samples->items[samples->count++] = samples->items[t.first];
    samples->items[t.first].at = from;
    samples->items[samples->count - 1].at = to;
    return true;
}
