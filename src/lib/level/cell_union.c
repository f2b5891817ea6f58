#include "lib/level/cell_union.h"

#include <stdlib.h>

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/sort.h"
#include "lib/terrain/sweep.h"

static int compare_runs(const void *first, const void *second) {
    const sward_cell_run *a = first;
    const sward_cell_run *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->from > b->from) - (a->from < b->from);
}

/* Afterwards they are in order, and those of a row neither touch nor overlap. */
static void merge_runs(sward_cell_union *m) {
    sward_cell_run *runs = m->runs.items;
    size_t sorted = 1;
    while (sorted < m->runs.count && compare_runs(&runs[sorted - 1], &runs[sorted]) <= 0)
        sorted++;
    if (sorted < m->runs.count)
        qsort(runs, m->runs.count, sizeof *runs, compare_runs);
    size_t kept = 0;
    for (size_t i = 0; i < m->runs.count; i++) {
        sward_cell_run *last = &runs[kept ? kept - 1 : 0];
        if (!kept || last->y != runs[i].y || last->to < runs[i].from)
            runs[kept++] = runs[i];
        else if (last->to < runs[i].to)
            last->to = runs[i].to;
    }
    m->runs.count = kept;
}

/* One past the limit is enough for the refusal. */
static bool has_room(const sward_cell_union *m) {
    return !m->failed && m->graph.edges.count <= SWARD_MAX_POINTS;
}

static void add_edge(sward_cell_union *m, sward_point from, sward_point to) {
    const sward_segment edge = {sward_add(sward_times(from, m->cell), m->origin),
                                sward_add(sward_times(to, m->cell), m->origin)};
    m->failed |= has_room(m) && !sward_graph_add_segments(&m->graph, &edge, 1, 1);
}

/* The runs of one row, as their ends in turn. */
typedef struct row {
    const sward_cell_run *runs;
    size_t ends, passed;
} row;

static int32_t next_end(const row *r) {
    if (!r->runs || r->passed == r->ends)
        return INT32_MAX;
    return r->passed % 2 ? r->runs[r->passed / 2].to : r->runs[r->passed / 2].from;
}

/* Along the line between two rows, wherever just one of them is ground. */
static void add_level_edges(sward_cell_union *m, row above, row below, int32_t y) {
    for (int32_t x = 0; above.passed < above.ends || below.passed < below.ends;) {
        const int32_t next =
            next_end(&above) < next_end(&below) ? next_end(&above) : next_end(&below);
        if (above.passed % 2 != below.passed % 2)
            add_edge(m, (sward_point){below.passed % 2 ? x : next, y},
                     (sward_point){below.passed % 2 ? next : x, y});
        above.passed += next_end(&above) == next;
        below.passed += next_end(&below) == next;
        x = next;
    }
}

static void add_edges_of_runs(sward_cell_union *m) {
    merge_runs(m);
    row above = {0};
    for (size_t first = 0, end = 0; first < m->runs.count; first = end) {
        const int32_t y = m->runs.items[first].y;
        for (; end < m->runs.count && m->runs.items[end].y == y; end++) {
            const sward_cell_run run = m->runs.items[end];
            add_edge(m, (sward_point){run.from, y + 1}, (sward_point){run.from, y});
            add_edge(m, (sward_point){run.to, y}, (sward_point){run.to, y + 1});
        }
        const row here = {&m->runs.items[first], 2 * (end - first), 0};
        add_level_edges(m, above, here, y);
        const bool goes_on = end < m->runs.count && m->runs.items[end].y == y + 1;
        above = goes_on ? here : (row){0};
        if (!goes_on)
            add_level_edges(m, here, above, y + 1);
    }
    m->runs.count = 0;
}

void sward_cell_union_use_grid(sward_cell_union *merged, sward_point cell, sward_point origin) {
    if (!sward_same(cell, merged->cell) || !sward_same(origin, merged->origin))
        add_edges_of_runs(merged);
    merged->cell = cell;
    merged->origin = origin;
}

void sward_cell_union_add_run(sward_cell_union *merged, sward_cell_run run) {
    sward_cell_run *runs = merged->runs.items;
    const size_t last = merged->runs.count - 1;
    if (merged->runs.count && runs[last].y == run.y && runs[last].to == run.from)
        runs[last].to = run.to;
    else
        merged->failed = merged->failed || !SWARD_PUSH(merged->runs, run);
}

void sward_cell_union_add_piece(sward_cell_union *merged, const sward_rings *outline,
                                sward_affine place) {
    sward_graph *graph = &merged->graph;
    const size_t first_point = graph->points.count;
    const size_t first_edge = graph->edges.count;
    merged->failed |= has_room(merged) && !sward_graph_add_rings(graph, outline);
    for (size_t i = first_point; i < graph->points.count; i++)
        graph->points.items[i] =
            sward_add(sward_affine_apply(place, graph->points.items[i]), merged->origin);
    for (size_t i = first_edge;
         sward_cross(place.x_axis, place.y_axis) < 0 && i < graph->edges.count; i++)
        graph->edges.items[i].winding = -1;
}

static bool merge(sward_cell_union *m, sward_fill *fill, sward_error *error) {
    *fill = (sward_fill){0};
    add_edges_of_runs(m);
    m->graph.rule = SWARD_NONZERO;
    bool is_in_range = true;
    for (size_t i = 0; i < m->graph.points.count; i++)
        is_in_range &= sward_in_range(m->graph.points.items[i]);
    const bool is_merged =
        (!m->failed || SWARD_FAIL_MEMORY(error)) &&
        sward_points_check(m->graph.edges.count, error) &&
        (is_in_range || SWARD_FAIL(error, "this shape has a point over 1e15 from zero")) &&
        sward_fill_graph(&m->graph, fill, error);
    sward_cell_union_destroy(m);
    return is_merged;
}

static bool is_corner(const sward_rings *outline, size_t ring, uint32_t point) {
    const uint32_t start = sward_ring_start(outline, ring);
    const sward_point at = outline->points[point];
    const sward_point before = outline->points[(point == start ? outline->ends[ring] : point) - 1];
    const sward_point after = outline->points[point + 1 == outline->ends[ring] ? start : point + 1];
    const sward_point chord = sward_sub(after, before);
    const double slack = 1e-3 * sward_segment_doubt((sward_segment){before, after});
    return fabs(sward_cross(chord, sward_sub(at, before))) > slack * sward_length(chord) ||
           sward_dot(sward_sub(at, before), sward_sub(after, at)) <= 0;
}

bool sward_cell_union_outline(sward_cell_union *merged, sward_rings *outline, sward_error *error) {
    sward_fill fill;
    sward_ring_builder builder = {0};
    const bool is_merged = merge(merged, &fill, error);
    for (size_t ring = 0; ring < fill.outline.ring_count; ring++) {
        for (uint32_t i = sward_ring_start(&fill.outline, ring); i < fill.outline.ends[ring]; i++)
            if (is_corner(&fill.outline, ring, i))
                sward_ring_add(&builder, fill.outline.points[i]);
        sward_ring_close(&builder);
    }
    sward_fill_destroy(&fill);
    return (sward_ring_finish(&builder, outline) || SWARD_FAIL_MEMORY(error)) && is_merged;
}

static uint32_t find_island(uint32_t *parents, uint32_t point) {
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

/* A fill's points are sorted by x, then y. */
static uint32_t index_of(const sward_fill *fill, sward_point point) {
    size_t low = 0;
    for (size_t high = fill->point_count - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const sward_point at = fill->points[middle];
        if (at.x < point.x || (at.x == point.x && at.y < point.y))
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

/* The rings, in the order of the islands that triangles join them into. Null when memory runs out.
 */
static sward_keyed *sort_by_island(const sward_fill *fill) {
    const sward_rings *outline = &fill->outline;
    uint32_t *parents = sward_alloc_raw(fill->point_count, sizeof *parents);
    sward_keyed *rings = parents ? sward_alloc_raw(outline->ring_count, sizeof *rings) : NULL;
    for (uint32_t i = 0; rings && i < fill->point_count; i++)
        parents[i] = i;
    for (size_t i = 0; rings && i < fill->index_count; i++) {
        const uint32_t a = find_island(parents, fill->indices[i]);
        const uint32_t b = find_island(parents, fill->indices[i - i % 3]);
        parents[a > b ? a : b] = a > b ? b : a;
    }
    for (uint32_t i = 0; rings && i < outline->ring_count; i++)
        rings[i] = (sward_keyed){
            find_island(parents, index_of(fill, outline->points[sward_ring_start(outline, i)])), i};
    sward_free(parents);
    if (rings && sward_sort_keyed(rings, outline->ring_count, 32))
        return rings;
    sward_free(rings);
    return NULL;
}

bool sward_cell_union_draw(sward_cell_union *merged, double least_hole, sward_pen *pen,
                           sward_error *error) {
    sward_fill fill;
    const sward_rings *outline = &fill.outline;
    const bool is_merged = merge(merged, &fill, error);
    sward_keyed *rings = is_merged ? sort_by_island(&fill) : NULL;
    bool drawn = is_merged && (rings || SWARD_FAIL_MEMORY(error));
    for (size_t k = 0; drawn && k < outline->ring_count; k++) {
        const uint32_t ring = rings[k].id;
        const double area = sward_ring_area(outline, ring);
        bool has_begun = false;
        for (uint32_t i = sward_ring_start(outline, ring);
             (area > 0 || -area >= least_hole) && i < outline->ends[ring]; i++) {
            if (is_corner(outline, ring, i)) {
                (has_begun ? sward_pen_line : sward_pen_move)(pen, outline->points[i]);
                has_begun = true;
            }
        }
        sward_pen_close(pen);
        if (k + 1 == outline->ring_count || rings[k + 1].key != rings[k].key)
            drawn = sward_pen_finish(pen, error);
    }
    sward_free(rings);
    sward_fill_destroy(&fill);
    return drawn;
}

void sward_cell_union_destroy(sward_cell_union *merged) {
    sward_graph_destroy(&merged->graph);
    sward_free(merged->runs.items);
    *merged = (sward_cell_union){0};
}
