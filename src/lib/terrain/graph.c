#include "lib/terrain/graph.h"

#include <stdlib.h>

#include "lib/base/sort.h"
#include "lib/terrain/orient.h"
#include "lib/terrain/rings.h"

typedef struct named_point {
    sward_point point;
    uint32_t id;
} named_point;

/* Products of smaller numbers would underflow in the exact predicate. */
static double flush_tiny(double value) {
    return fabs(value) < 1e-100 ? 0 : value;
}

bool sward_graph_add_rings(sward_graph *graph, const sward_rings *rings) {
    const uint32_t base = (uint32_t)graph->points.count;
    if (!SWARD_RESERVE(graph->points, base + rings->point_count) ||
        !SWARD_RESERVE(graph->edges, graph->edges.count + rings->point_count))
        return false;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++) {
            const sward_point point = rings->points[i];
            graph->points.items[graph->points.count++] =
                (sward_point){flush_tiny(point.x), flush_tiny(point.y)};
            graph->edges.items[graph->edges.count++] = (sward_edge){base + before, base + i, 1};
        }
    }
    return true;
}

static int compare_points(const void *first, const void *second) {
    const sward_point a = ((const named_point *)first)->point;
    const sward_point b = ((const named_point *)second)->point;
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

/* A radix sort on x cut to 32 bits does nearly all the work; ties are then sorted exactly. */
static bool order_points(const sward_point *points, size_t count, named_point *ordered) {
    sward_keyed *keys = sward_alloc(count, sizeof *keys);
    if (!keys)
        return false;
    const sward_box box = sward_box_round(points, count);
    const double scale = box.max.x > box.min.x ? 4e9 / (box.max.x - box.min.x) : 0;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (sward_keyed){(uint32_t)((points[i].x - box.min.x) * scale), i};
    const bool sorted = sward_sort_keyed(keys, count);
    for (size_t start = 0, end = 0; sorted && start < count; start = end) {
        for (; end < count && keys[end].key == keys[start].key; end++)
            ordered[end] = (named_point){points[keys[end].id], keys[end].id};
        if (end - start > 1)
            qsort(ordered + start, end - start, sizeof *ordered, compare_points);
    }
    sward_free(keys);
    return sorted;
}

/* Sorts and welds the points. ranks[old index] becomes the new index. */
static bool sort_points(sward_graph *graph, uint32_t *ranks) {
    const size_t count = graph->points.count;
    sward_point *points = graph->points.items;
    named_point *ordered = sward_alloc(count, sizeof *ordered);
    const bool sorted = ordered && order_points(points, count, ordered);
    if (sorted) {
        uint32_t distinct = 0;
        for (size_t i = 0; i < count; i++) {
            if (!distinct || !sward_same(points[distinct - 1], ordered[i].point))
                points[distinct++] = ordered[i].point;
            ranks[ordered[i].id] = distinct - 1;
        }
        graph->points.count = distinct;
    }
    sward_free(ordered);
    return sorted;
}

static bool group_edges_by_start(sward_graph *graph, const uint32_t *ranks) {
    const size_t count = graph->edges.count;
    sward_edge *edges = graph->edges.items;
    uint32_t *starts = sward_alloc(graph->points.count + 1, sizeof *starts);
    sward_edge *grouped = starts ? sward_alloc(count, sizeof *grouped) : NULL;
    if (grouped) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t a = ranks[edges[i].from];
            const uint32_t b = ranks[edges[i].to];
            edges[i] = a < b ? (sward_edge){a, b, edges[i].winding}
                             : (sward_edge){b, a, -edges[i].winding};
            starts[edges[i].from + 1]++;
        }
        for (size_t i = 1; i < graph->points.count; i++)
            starts[i] += starts[i - 1];
        for (size_t i = 0; i < count; i++)
            grouped[starts[edges[i].from]++] = edges[i];
        sward_free(edges);
        graph->edges.items = grouped;
        graph->edges.capacity = count;
    }
    sward_free(starts);
    return grouped != NULL;
}

/* Of two edges from one point, whether `a` comes first. */
static bool leaves_lower(const sward_point *points, sward_edge a, sward_edge b) {
    const int32_t side = sward_orient(points[a.from], points[a.to], points[b.to]);
    return side ? side > 0 : a.to < b.to;
}

static void order_fans(sward_graph *graph) {
    sward_edge *edges = graph->edges.items;
    size_t kept = 0;
    for (size_t i = 0; i < graph->edges.count; i++) {
        const sward_edge edge = edges[i];
        if (edge.from == edge.to)
            continue;
        size_t at = kept++;
        for (; at && edges[at - 1].from == edge.from && edges[at - 1].to != edge.to &&
               leaves_lower(graph->points.items, edge, edges[at - 1]);
             at--)
            edges[at] = edges[at - 1];
        edges[at] = edge;
    }
    graph->edges.count = kept;
}

static void merge_equal_edges(sward_graph *graph) {
    sward_edge *edges = graph->edges.items;
    size_t kept = 0;
    for (size_t i = 0; i < graph->edges.count;) {
        sward_edge edge = edges[i++];
        for (; i < graph->edges.count && edges[i].from == edge.from && edges[i].to == edge.to; i++)
            edge.winding += edges[i].winding;
        if (sward_rule_fills(graph->rule, edge.winding))
            edges[kept++] = edge;
    }
    graph->edges.count = kept;
}

bool sward_graph_sort(sward_graph *graph) {
    uint32_t *ranks = sward_alloc(graph->points.count, sizeof *ranks);
    const bool sorted = ranks && sort_points(graph, ranks) && group_edges_by_start(graph, ranks);
    sward_free(ranks);
    if (sorted) {
        order_fans(graph);
        merge_equal_edges(graph);
    }
    return sorted;
}

void sward_graph_destroy(sward_graph *graph) {
    sward_free(graph->points.items);
    sward_free(graph->edges.items);
    *graph = (sward_graph){0};
}
