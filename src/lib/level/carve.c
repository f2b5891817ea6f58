#include "lib/level/carve.h"

#include "lib/base/fail.h"
#include "lib/level/edit.h"
#include "lib/level/redraw.h"
#include "lib/level/style_mesh.h"
#include "lib/terrain/capsule.h"
#include "lib/terrain/sweep.h"
#include "lib/terrain/untangle.h"

enum { SIDES = 28 };

typedef struct brush {
    sward_segment edges[SIDES + 2];
    size_t count;
    sward_box bounds;
} brush;

static brush brush_of(const sward_stroke *stroke) {
    sward_point points[SIDES + 2];
    const sward_capsule capsule = {stroke->path.from, stroke->path.to, stroke->radius};
    brush b = {.count = sward_capsule_ring(capsule, SIDES, points)};
    for (size_t i = 0; i < b.count; i++)
        b.edges[i] = (sward_segment){points[i], points[(i + 1) % b.count]};
    b.bounds = sward_box_round(points, b.count);
    return b;
}

static bool crosses(const brush *b, sward_segment edge) {
    if (!sward_box_overlaps(b->bounds, sward_box_with((sward_box){edge.from, edge.from}, edge.to)))
        return false;
    double within[2] = {0, 1}; /* the part of the edge that is in the brush, which is convex */
    for (size_t i = 0; i < b->count; i++) {
        const sward_point side = sward_sub(b->edges[i].to, b->edges[i].from);
        const double from = sward_cross(side, sward_sub(edge.from, b->edges[i].from));
        const double to = sward_cross(side, sward_sub(edge.to, b->edges[i].from));
        if (from <= 0 && to <= 0)
            return false;
        if (from < 0)
            within[0] = sward_max(within[0], from / (from - to));
        if (to < 0)
            within[1] = sward_min(within[1], from / (from - to));
    }
    return within[0] < within[1];
}

typedef enum contact { APART, ACROSS, WITHIN } contact;

static contact contact_of(const brush *b, const sward_shape *shape) {
    const sward_rings *rings = &shape->rings;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++)
            if (crosses(b, (sward_segment){rings->points[before], rings->points[i]}))
                return ACROSS;
    }
    const sward_point middle = sward_between(b->bounds.min, b->bounds.max, 0.5);
    return sward_rule_fills(shape->rule, sward_rings_winding(rings, middle)) ? WITHIN : APART;
}

static bool combine(const sward_shape *shape, const brush *b, bool adds, sward_fill *fill,
                    sward_error *error) {
    sward_graph graph = {.rule = shape->rule};
    const bool combined =
        ((sward_graph_add_rings(&graph, &shape->rings) &&
          sward_graph_add_segments(&graph, b->edges, b->count,
                                   adds ? SWARD_ALWAYS_FILLED : -SWARD_ALWAYS_FILLED)) ||
         SWARD_FAIL_MEMORY(error)) &&
        sward_untangle_within(&graph, b->bounds, error) && sward_fill_graph(&graph, fill, error);
    sward_graph_destroy(&graph);
    return combined;
}

bool sward_spline_close_skirt(const sward_spline *path, double skirt, sward_spline *closed) {
    sward_ring_builder ring = {0};
    sward_spline_flatten_skirted(path, skirt, &ring);
    bool made = !ring.failed && sward_spline_copy(path, closed);
    if (made)
        closed->nodes.items[0].handles[SWARD_ARRIVING] =
            closed->nodes.items[closed->nodes.count - 1].handles[SWARD_LEAVING] =
                (sward_point){0, 0};
    for (size_t i = 2; made && i > 0; i--)
        made = sward_spline_append(closed, ring.points.items[ring.points.count - i]);
    for (size_t i = 1; made && i <= 3; i++) {
        closed->nodes.items[closed->nodes.count - i].is_overridden = true;
        closed->nodes.items[closed->nodes.count - i].slot = SWARD_FILL;
    }
    closed->is_open = closed->has_skirt = false;
    closed->skirt = 0;
    sward_ring_discard(&ring);
    return made;
}

/* `found` says how the brush meets the spline, and so whether it has changed. */
static bool carve_spline(sward_spline *spline, const brush *b, const sward_stroke *stroke,
                         contact *found, sward_error *error) {
    const double skirt = sward_spline_skirt(spline, stroke->skirt);
    *found = APART;
    if (spline->is_open && skirt == 0)
        return true;
    sward_spline closed = {0};
    const sward_spline *source = spline->is_open ? &closed : spline;
    sward_ring_builder builder = {.failed = spline->is_open &&
                                            !sward_spline_close_skirt(spline, skirt, &closed)};
    sward_spline_flatten(source, &builder);
    sward_shape shape = {.rule = source->rule};
    bool carved = sward_ring_finish(&builder, &shape.rings) || SWARD_FAIL_MEMORY(error);
    *found = !carved ? APART : spline->nodes.count ? contact_of(b, &shape) : ACROSS;
    if (*found == ACROSS || (*found == WITHIN && !stroke->adds)) {
        sward_fill fill = {0};
        sward_spline fresh = {0};
        carved = combine(&shape, b, stroke->adds, &fill, error) &&
                 (sward_spline_redraw(source, &fill.outline, &fresh) || SWARD_FAIL_MEMORY(error));
        sward_spline_destroy(carved ? spline : &fresh);
        if (carved)
            *spline = fresh;
        sward_fill_destroy(&fill);
    }
    sward_rings_destroy(&shape.rings);
    sward_spline_destroy(&closed);
    return carved;
}

bool sward_carve(sward_splines *splines, const sward_stroke *stroke, uint64_t *changed,
                 sward_error *error) {
    const brush b = brush_of(stroke);
    if (!sward_in_range(b.bounds.min) || !sward_in_range(b.bounds.max))
        return SWARD_FAIL(error, "the brush is over %g from zero", SWARD_COORDINATE_LIMIT);
    if (stroke->adds &&
        !SWARD_PUSH(*splines, (sward_spline){.style = stroke->style, .order = stroke->order}))
        return SWARD_FAIL_MEMORY(error);
    bool carved = true;
    contact found = APART;
    for (size_t i = 0; carved && i < splines->count && !(stroke->adds && found != APART); i++) {
        const uint32_t style = splines->items[i].style;
        if (stroke->adds && (style != stroke->style || splines->items[i].order != stroke->order))
            continue;
        carved = carve_spline(&splines->items[i], &b, stroke, &found, error);
        *changed |= (uint64_t)(carved && found != APART && !(stroke->adds && found == WITHIN))
                    << style;
    }
    for (size_t i = splines->count; i-- > 0;)
        if (!splines->items[i].nodes.count)
            sward_splines_remove(splines, i);
    return carved;
}
