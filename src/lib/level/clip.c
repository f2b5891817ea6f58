#include "lib/level/clip.h"

#include "lib/base/fail.h"
#include "lib/level/redraw.h"
#include "lib/terrain/sweep.h"

enum { GLANCES_PER_CUT = 64 }; /* to look at a point is this much cheaper than to cut by it */

static sward_segment edge_into(const sward_rings *rings, size_t ring, uint32_t point) {
    const uint32_t before = point == sward_ring_start(rings, ring) ? rings->ends[ring] : point;
    return (sward_segment){rings->points[before - 1], rings->points[point]};
}

static bool add_outline(sward_graph *graph, const sward_rings *outline, int32_t winding) {
    bool added = true;
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        for (uint32_t i = sward_ring_start(outline, ring); added && i < outline->ends[ring]; i++) {
            const sward_segment edge = edge_into(outline, ring, i);
            added = sward_graph_add_segments(graph, &edge, 1, winding);
        }
    }
    return added;
}

/* Clears a box round everything, so that an outline which undoes that is a window. */
static bool clear_all(sward_graph *graph) {
    if (!graph->points.count)
        return true;
    sward_box box = sward_box_round(graph->points.items, graph->points.count);
    box = sward_box_grow(box, sward_box_furthest(box));
    sward_point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    return add_outline(graph, &(sward_rings){corners, &(uint32_t){4}, 4, 1}, -SWARD_ALWAYS_FILLED);
}

bool sward_shape_combine(sward_shape *shape, sward_boolean how, const sward_rings *outline,
                         sward_error *error) {
    sward_graph graph = {.rule = shape->rule};
    sward_fill fill = {0};
    const int32_t winding = how == SWARD_SUBTRACT ? -SWARD_ALWAYS_FILLED : SWARD_ALWAYS_FILLED;
    const bool is_drawn = sward_graph_add_rings(&graph, &shape->rings) &&
                          add_outline(&graph, outline, winding) &&
                          (how != SWARD_INTERSECT || clear_all(&graph));
    const bool combined =
        is_drawn ? sward_fill_graph(&graph, &fill, error) : SWARD_FAIL_MEMORY(error);
    if (combined) {
        sward_rings_destroy(&shape->rings);
        *shape = (sward_shape){fill.outline, SWARD_NONZERO};
        fill.outline = (sward_rings){0};
    }
    sward_fill_destroy(&fill);
    sward_graph_destroy(&graph);
    return combined;
}

static bool comes_near(const sward_rings *outline, sward_box box) {
    for (size_t ring = 0; ring < outline->ring_count; ring++)
        for (uint32_t i = sward_ring_start(outline, ring); i < outline->ends[ring]; i++)
            if (sward_box_overlaps(box, sward_segment_box(edge_into(outline, ring, i))))
                return true;
    return false;
}

static bool cut(sward_spline *spline, sward_shape *flat, const sward_rings *outline, uint64_t *work,
                sward_error *error) {
    sward_spline fresh = {0};
    *work += flat->rings.point_count + outline->point_count;
    const bool is_cut =
        sward_shape_combine(flat, SWARD_INTERSECT, outline, error) &&
        (sward_spline_redraw(spline, &flat->rings, &fresh) || SWARD_FAIL_MEMORY(error));
    *work += flat->rings.point_count;
    sward_spline_destroy(is_cut ? spline : &fresh);
    if (is_cut)
        *spline = fresh;
    return is_cut;
}

/* Of a long line, it tries points at even steps. */
static bool reaches_inside(const sward_rings *flat, const sward_rings *outline, size_t tries,
                           uint64_t *work) {
    bool is_inside = false;
    for (size_t i = 0; !is_inside && i < flat->point_count; i += flat->point_count / tries + 1) {
        is_inside = sward_rings_winding(outline, flat->points[i]) != 0;
        *work += outline->point_count / GLANCES_PER_CUT;
    }
    return is_inside;
}

bool sward_spline_clip(sward_spline *spline, const sward_rings *outline, uint64_t *work,
                       sward_error *error) {
    sward_ring_builder builder = {0};
    sward_shape flat = {.rule = spline->rule};
    sward_spline_flatten(spline, &builder);
    if (!sward_ring_finish(&builder, &flat.rings))
        return SWARD_FAIL_MEMORY(error);
    const bool is_near =
        comes_near(outline, sward_box_round(flat.rings.points, flat.rings.point_count));
    bool clipped = true;
    if (is_near && !spline->is_open)
        clipped = cut(spline, &flat, outline, work, error);
    else if (!reaches_inside(&flat.rings, outline, is_near ? GLANCES_PER_CUT : 1, work))
        sward_spline_destroy(spline);
    sward_rings_destroy(&flat.rings);
    return clipped;
}
