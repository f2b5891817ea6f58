#include "lib/terrain/untangle.h"

#include <stdlib.h>

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/terrain/box_pairs.h"
#include "lib/terrain/orient.h"

enum {
    FINEST_GRID_BITS = 48,
    ROUNDS_IN_PLACE = 6,
    GENTLE_ROUNDS = 2, /* rounds in which the input's own points stay where they are */
};

typedef struct cut {
    uint32_t edge, point;
    double along;
} cut;

typedef struct untangler {
    sward_graph *graph;
    SWARD_ARRAY(uint32_t) edges; /* those to look at */
    SWARD_ARRAY(cut) cuts;
    double grid, tolerance; /* of crossings, and of touching */
    bool failed;
} untangler;

static sward_point snap(sward_point point, double grid) {
    return (sward_point){round(point.x / grid) * grid, round(point.y / grid) * grid};
}

static void add_cut(untangler *work, uint32_t edge, uint32_t point) {
    const sward_point *points = work->graph->points.items;
    const sward_edge ends = work->graph->edges.items[edge];
    const double along = sward_dot(sward_sub(points[point], points[ends.from]),
                                   sward_sub(points[ends.to], points[ends.from]));
    work->failed |= !SWARD_PUSH(work->cuts, (cut){edge, point, along});
}

/* Routes the edge through the point if it passes within half the tolerance. */
static bool cut_if_near(untangler *work, uint32_t edge, uint32_t point) {
    const sward_point *points = work->graph->points.items;
    const sward_edge ends = work->graph->edges.items[edge];
    if (point == ends.from || point == ends.to)
        return false;
    const sward_point run = sward_sub(points[ends.to], points[ends.from]);
    const sward_point offset = sward_sub(points[point], points[ends.from]);
    if (fabs(sward_cross(run, offset)) > work->tolerance / 2 * (fabs(run.x) + fabs(run.y)) ||
        sward_dot(offset, run) <= 0 ||
        sward_dot(sward_sub(points[point], points[ends.to]), run) >= 0)
        return false;
    add_cut(work, edge, point);
    return true;
}

static void cut_pair(untangler *work, uint32_t first, uint32_t second) {
    const sward_edge e = work->graph->edges.items[first];
    const sward_edge f = work->graph->edges.items[second];
    bool touched = cut_if_near(work, first, f.from);
    touched |= cut_if_near(work, first, f.to);
    touched |= cut_if_near(work, second, e.from);
    touched |= cut_if_near(work, second, e.to);
    if (touched || e.from == f.from || e.from == f.to || e.to == f.from || e.to == f.to)
        return;

    const sward_point *points = work->graph->points.items;
    const sward_point a = points[e.from];
    const sward_point b = points[e.to];
    const sward_point c = points[f.from];
    const sward_point d = points[f.to];
    if (sward_orient(a, b, c) * sward_orient(a, b, d) >= 0 ||
        sward_orient(c, d, a) * sward_orient(c, d, b) >= 0)
        return;
    const double before = fabs(sward_cross(sward_sub(d, c), sward_sub(a, c)));
    const double after = fabs(sward_cross(sward_sub(d, c), sward_sub(b, c)));
    const double share = before + after > 0 ? before / (before + after) : 0.5;
    const uint32_t crossing = (uint32_t)work->graph->points.count;
    if (!SWARD_PUSH(work->graph->points, snap(sward_between(a, b, share), work->grid))) {
        work->failed = true;
        return;
    }
    add_cut(work, first, crossing);
    add_cut(work, second, crossing);
}

static sward_segment edge_segment(const sward_graph *graph, uint32_t edge) {
    const sward_edge ends = graph->edges.items[edge];
    return (sward_segment){graph->points.items[ends.from], graph->points.items[ends.to]};
}

static sward_segment listed_segment(const void *user, uint32_t index) {
    const untangler *work = user;
    return edge_segment(work->graph, work->edges.items[index]);
}

static bool is_crowded(const untangler *work) {
    return work->cuts.count / 2 > SWARD_MAX_CROSSINGS;
}

static bool take_pair(void *user, uint32_t first, uint32_t second) {
    untangler *work = user;
    first = work->edges.items[first];
    second = work->edges.items[second];
    cut_pair(work, first < second ? first : second, first < second ? second : first);
    return !work->failed && !is_crowded(work);
}

static bool find_cuts(untangler *work, sward_error *error) {
    const bool found = sward_box_pairs(listed_segment, (uint32_t)work->edges.count,
                                       2 * work->tolerance, take_pair, work);
    if (is_crowded(work))
        return SWARD_FAIL(error, "the outlines cross over %d times", SWARD_MAX_CROSSINGS);
    return found || SWARD_FAIL_MEMORY(error);
}

static int compare_cuts(const void *first, const void *second) {
    const cut *a = first;
    const cut *b = second;
    if (a->edge != b->edge)
        return a->edge < b->edge ? -1 : 1;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    return (a->point > b->point) - (a->point < b->point);
}

static bool apply_cuts(untangler *work) {
    sward_graph *graph = work->graph;
    if (!SWARD_RESERVE(graph->edges, graph->edges.count + work->cuts.count))
        return false;
    if (work->cuts.count)
        qsort(work->cuts.items, work->cuts.count, sizeof(cut), compare_cuts);
    for (size_t i = 0; i < work->cuts.count; i++) {
        const cut at = work->cuts.items[i];
        sward_edge *rest = &graph->edges.items[at.edge];
        graph->edges.items[graph->edges.count++] =
            (sward_edge){rest->from, at.point, rest->winding};
        rest->from = at.point;
    }
    return true;
}

static double grid_step(const sward_graph *graph, uint32_t round) {
    int exponent = 0;
    frexp(sward_box_furthest(sward_box_round(graph->points.items, graph->points.count)), &exponent);
    return ldexp(1, exponent - FINEST_GRID_BITS + (int)round);
}

static bool cut_within(sward_graph *graph, double grid, double tolerance, sward_box box,
                       sward_error *error) {
    untangler work = {.graph = graph, .grid = grid, .tolerance = tolerance};
    for (uint32_t edge = 0; !work.failed && edge < graph->edges.count; edge++)
        work.failed = sward_box_overlaps(sward_segment_box(edge_segment(graph, edge)), box) &&
                      !SWARD_PUSH(work.edges, edge);
    const bool done = (!work.failed || SWARD_FAIL_MEMORY(error)) && find_cuts(&work, error) &&
                      (apply_cuts(&work) || SWARD_FAIL_MEMORY(error));
    sward_free(work.edges.items);
    sward_free(work.cuts.items);
    return done;
}

bool sward_untangle(sward_graph *graph, uint32_t round, sward_error *error) {
    const double grid = grid_step(graph, round);
    if (round >= GENTLE_ROUNDS) {
        for (size_t i = 0; i < graph->points.count; i++)
            graph->points.items[i] = snap(graph->points.items[i], grid);
        if (!sward_graph_sort(graph))
            return SWARD_FAIL_MEMORY(error);
    }
    return cut_within(graph, grid, grid, sward_box_everywhere(), error);
}

bool sward_untangle_within(sward_graph *graph, sward_box box, sward_error *error) {
    const double grid = grid_step(graph, 0);
    return cut_within(graph, grid, grid, box, error);
}

bool sward_untangle_in_place(sward_graph *graph, uint32_t coarseness, sward_error *error) {
    const double grid = grid_step(graph, 0);
    size_t count = SIZE_MAX;
    for (uint32_t round = 0; round < ROUNDS_IN_PLACE && count != graph->edges.count; round++) {
        if (!sward_graph_sort(graph))
            return SWARD_FAIL_MEMORY(error);
        count = graph->edges.count;
        if (!cut_within(graph, grid, ldexp(grid, (int)coarseness), sward_box_everywhere(), error))
            return false;
    }
    return count == graph->edges.count || sward_graph_sort(graph) || SWARD_FAIL_MEMORY(error);
}
