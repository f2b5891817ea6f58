#include "lib/terrain/graph.h"

#include <stdlib.h>

#include "lib/base/sort.h"
#include "lib/terrain/orient.h"

/* A longer run of points that the radix sort leaves tied is sorted as a heap. */
enum { FEW_TIES = 12, LONG_COLUMN = 64 };

/* Products of smaller numbers would underflow in the exact predicate. */
static sward_point flush_tiny(sward_point point) {
    return (sward_point){fabs(point.x) < 1e-100 ? 0 : point.x,
                         fabs(point.y) < 1e-100 ? 0 : point.y};
}

bool sward_graph_add_rings(sward_graph *graph, const sward_rings *rings) {
    const uint32_t base = (uint32_t)graph->points.count;
    if (!SWARD_RESERVE(graph->points, base + rings->point_count) ||
        !SWARD_RESERVE(graph->edges, graph->edges.count + rings->point_count))
        return false;
    if (!rings->point_count)
        return true;
    sward_point *points = graph->points.items + base;
    sward_edge *edges = graph->edges.items + graph->edges.count;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++) {
            points[i] = flush_tiny(rings->points[i]);
            edges[i] = (sward_edge){base + before, base + i, 1};
        }
    }
    graph->points.count += rings->point_count;
    graph->edges.count += rings->point_count;
    return true;
}

bool sward_graph_add_segments(sward_graph *graph, const sward_segment *segments, size_t count,
                              int32_t winding) {
    if (!SWARD_RESERVE(graph->points, graph->points.count + 2 * count) ||
        !SWARD_RESERVE(graph->edges, graph->edges.count + count))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!i || !sward_same(segments[i - 1].to, segments[i].from))
            graph->points.items[graph->points.count++] = flush_tiny(segments[i].from);
        const uint32_t to = (uint32_t)graph->points.count++;
        graph->points.items[to] = flush_tiny(segments[i].to);
        graph->edges.items[graph->edges.count++] = (sward_edge){to - 1, to, winding};
    }
    return true;
}

static bool comes_before(const sward_point *points, sward_keyed a, sward_keyed b) {
    const sward_point first = points[a.id];
    const sward_point second = points[b.id];
    return first.x != second.x ? first.x < second.x : first.y < second.y;
}

static void sift_down(const sward_point *points, sward_keyed *heap, size_t count, size_t at) {
    const sward_keyed item = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_before(points, heap[child], heap[child + 1]);
        if (!comes_before(points, item, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = item;
}

static void order_ties(const sward_point *points, sward_keyed *ties, size_t count) {
    for (size_t i = 1; count <= FEW_TIES && i < count; i++) {
        const sward_keyed item = ties[i];
        size_t at = i;
        for (; at && comes_before(points, item, ties[at - 1]); at--)
            ties[at] = ties[at - 1];
        ties[at] = item;
    }
    if (count <= FEW_TIES)
        return;
    for (size_t i = count / 2; i-- > 0;)
        sift_down(points, ties, count, i);
    while (--count) {
        const sward_keyed last = ties[0];
        ties[0] = ties[count];
        ties[count] = last;
        sift_down(points, ties, count, 0);
    }
}

static bool share_x(const sward_point *points, const sward_keyed *ties, size_t count) {
    size_t same = 1;
    while (same < count && points[ties[same].id].x == points[ties->id].x)
        same++;
    return same == count;
}

/* A radix sort on x, cut to a few bits more than it takes to count the points, does nearly all the
 * work. Ties are then sorted exactly; or a long column of them, as tiles make, likewise on y. */
static bool order_points(const sward_point *points, size_t count, sward_keyed *order, bool by_y) {
    const uint32_t bits = count < 1 << 8 ? 14 : count < 1 << 18 ? 22 : 32;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        const double value = by_y ? points[order[i].id].y : points[i].x;
        least = sward_min(least, value);
        most = sward_max(most, value);
    }
    const double scale = most > least ? (ldexp(1, (int)bits) - 2) / (most - least) : 0;
    for (uint32_t i = 0; i < count; i++)
        order[i] =
            by_y ? (sward_keyed){(uint32_t)((points[order[i].id].y - least) * scale), order[i].id}
                 : (sward_keyed){(uint32_t)((points[i].x - least) * scale), i};
    if (!sward_sort_keyed(order, count, bits))
        return false;
    for (size_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && order[end].key == order[start].key)
            end++;
        if (!by_y && end - start >= LONG_COLUMN && share_x(points, order + start, end - start)) {
            if (!order_points(points, end - start, order + start, true))
                return false;
        } else if (end - start > 1) {
            order_ties(points, order + start, end - start);
        }
    }
    return true;
}

/* Sorts and welds the points. ranks[old index] becomes the new index. */
static bool sort_points(sward_graph *graph, uint32_t *ranks) {
    const size_t count = graph->points.count;
    sward_point *old = graph->points.items;
    sward_keyed *order = sward_alloc_raw(count, sizeof *order);
    sward_point *points = order && order_points(old, count, order, false)
                              ? sward_alloc_raw(count, sizeof *points)
                              : NULL;
    if (points) {
        uint32_t distinct = 0;
        sward_point last = {HUGE_VAL, HUGE_VAL};
        for (size_t i = 0; i < count; i++) {
            const sward_point point = old[order[i].id];
            distinct += order[i - (i > 0)].key != order[i].key || !sward_same(last, point);
            points[distinct - 1] = last = point;
            ranks[order[i].id] = distinct - 1;
        }
        sward_free(old);
        graph->points.items = points;
        graph->points.count = distinct;
        graph->points.capacity = count;
    }
    sward_free(order);
    return points != NULL;
}

static bool group_edges_by_start(sward_graph *graph, const uint32_t *ranks) {
    const size_t count = graph->edges.count;
    sward_edge *edges = graph->edges.items;
    uint32_t *starts = sward_alloc(graph->points.count + 1, sizeof *starts);
    sward_edge *grouped = starts ? sward_alloc_raw(count, sizeof *grouped) : NULL;
    if (grouped) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t a = ranks[edges[i].from];
            const uint32_t b = ranks[edges[i].to];
            edges[i] =
                (sward_edge){a < b ? a : b, a < b ? b : a, (2 * (a < b) - 1) * edges[i].winding};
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

/* Shell's sort: plain insertion for the usual few, and not quadratic where copies are stacked. */
static void order_fan(const sward_point *points, sward_edge *fan, size_t count) {
    size_t gap = 1;
    while (gap < count / FEW_TIES)
        gap = 3 * gap + 1;
    for (; gap; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            const sward_edge edge = fan[i];
            size_t at = i;
            for (; at >= gap && fan[at - gap].to != edge.to &&
                   leaves_lower(points, edge, fan[at - gap]);
                 at -= gap)
                fan[at] = fan[at - gap];
            fan[at] = edge;
        }
    }
}

/* Appends a point's edges to the `kept`, in order, with equal ones as one. Returns the new count.
 */
static size_t tidy_fan(sward_graph *graph, size_t kept, size_t first, size_t end) {
    sward_edge *edges = graph->edges.items;
    size_t count = kept;
    for (size_t i = first; i < end; i++)
        if (edges[i].from != edges[i].to)
            edges[count++] = edges[i];
    order_fan(graph->points.items, edges + kept, count - kept);
    for (size_t i = kept; i < count;) {
        sward_edge edge = edges[i++];
        for (; i < count && edges[i].to == edge.to; i++)
            edge.winding += edges[i].winding;
        if (sward_graph_fills(graph->rule, abs(edge.winding)))
            edges[kept++] = edge;
    }
    return kept;
}

static void tidy_edges(sward_graph *graph) {
    sward_edge *edges = graph->edges.items;
    size_t kept = 0;
    for (size_t first = 0, end = 1; first < graph->edges.count; first = end++) {
        while (end < graph->edges.count && edges[end].from == edges[first].from)
            end++;
        if (end == first + 1 && edges[first].from != edges[first].to && edges[first].winding % 2)
            edges[kept++] = edges[first];
        else
            kept = tidy_fan(graph, kept, first, end);
    }
    graph->edges.count = kept;
}

bool sward_graph_sort(sward_graph *graph) {
    uint32_t *ranks = sward_alloc_raw(graph->points.count, sizeof *ranks);
    const bool sorted = ranks && sort_points(graph, ranks) && group_edges_by_start(graph, ranks);
    sward_free(ranks);
    if (sorted)
        tidy_edges(graph);
    return sorted;
}

void sward_graph_destroy(sward_graph *graph) {
    sward_free(graph->points.items);
    sward_free(graph->edges.items);
    *graph = (sward_graph){0};
}
