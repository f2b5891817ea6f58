#include "lib/terrain/splice.h"

#include <stdlib.h>

#include "lib/base/fail.h"
#include "lib/terrain/orient.h"
#include "lib/terrain/sweep.h"
#include "lib/terrain/untangle.h"

/* In bits, of what counts as touching. With this, the middle of a piece is never within rounding of
 * another. */
enum { COARSENESS = 8 };

/* In the graph, an edge of the ground has the odd winding 2 * slot + 1, so that two which run
 * against each other come to an even one, and an edge of the brush has this. */
enum { BRUSH = 1 << 10 };

typedef struct piece {
    sward_segment segment;
    uint8_t slot;
    bool is_cut;
} piece;

/* What is known of a point of the graph. */
typedef struct node {
    uint32_t degree;
    int8_t is_inside; /* the other shape; -1 until it is known */
} node;

typedef struct splicer {
    sward_outline *outline;
    const sward_rings *brush;
    sward_box bounds; /* of the brush */
    bool adds;
    sward_splice *splice;
    sward_graph graph;
    SWARD_ARRAY(piece) pieces;
    bool changes;
} splicer;

/* Which pieces stay */

static int32_t brush_winding(sward_edge edge) {
    return (edge.winding + (edge.winding < 0 ? -BRUSH : BRUSH) / 2) / BRUSH;
}

static int32_t ground_weight(sward_edge edge) {
    return edge.winding - BRUSH * brush_winding(edge);
}

static int32_t ground_winding(sward_edge edge) {
    return ground_weight(edge) % 2;
}

static sward_segment segment_of(const sward_graph *graph, sward_edge edge) {
    return (sward_segment){graph->points.items[edge.from], graph->points.items[edge.to]};
}

static bool draw_graph(splicer *s, int32_t brush, bool has_slots) {
    s->graph.points.count = s->graph.edges.count = s->pieces.count = 0;
    bool is_drawn = sward_graph_add_rings(&s->graph, s->brush);
    for (size_t i = 0; i < s->graph.edges.count; i++)
        s->graph.edges.items[i].winding = brush;
    for (size_t i = 0; is_drawn && i < s->splice->removed.count; i++) {
        const uint32_t edge = s->splice->removed.items[i];
        const sward_segment segment = sward_outline_segment(s->outline, edge);
        is_drawn = sward_graph_add_segments(&s->graph, &segment, 1,
                                            2 * has_slots * s->outline->tags.items[edge].slot + 1);
    }
    return is_drawn;
}

/* Splitting has bent the edges by a hair, and it is the bent ones that count. */
static bool is_within(const splicer *s, sward_point point, bool asks_ground) {
    if (!asks_ground && !sward_box_has(s->bounds, point))
        return false;
    int32_t winding = asks_ground && sward_outline_holds(s->outline, point);
    for (size_t i = 0; asks_ground && i < s->splice->removed.count; i++)
        winding -= sward_segment_winding_exact(
            sward_outline_segment(s->outline, s->splice->removed.items[i]), point);
    for (const sward_edge *edge = s->graph.edges.items; edge < SWARD_END(s->graph.edges); edge++) {
        const int32_t weight = asks_ground ? ground_winding(*edge) : brush_winding(*edge);
        if (weight)
            winding += weight * sward_segment_winding_exact(segment_of(&s->graph, *edge), point);
    }
    return winding > 0;
}

/* Of a piece of one shape: whether it is in the other. That holds on through a plain point. */
static bool is_inside_other(const splicer *s, sward_edge edge, node *nodes) {
    node *ends[2] = {&nodes[edge.from], &nodes[edge.to]};
    const sward_segment segment = segment_of(&s->graph, edge);
    const bool is_inside =
        ends[0]->is_inside >= 0 ? ends[0]->is_inside
        : ends[1]->is_inside >= 0
            ? ends[1]->is_inside
            : is_within(s, sward_between(segment.from, segment.to, 0.5), brush_winding(edge) != 0);
    for (size_t i = 0; i < 2; i++)
        ends[i]->is_inside = (int8_t)(ends[i]->degree == 2 ? is_inside : -1);
    return is_inside;
}

/* 1 or -1 for the way that the new outline runs along it, or else 0. */
static int32_t way_along(const splicer *s, sward_edge edge, node *nodes) {
    const int32_t ground = ground_winding(edge);
    const int32_t brush = s->adds ? brush_winding(edge) : -brush_winding(edge);
    if (!ground == !brush)
        return ground == brush ? ground : 0;
    const bool is_inside = is_inside_other(s, edge, nodes);
    return ground ? ground * !is_inside : brush * (is_inside != s->adds);
}

static bool choose_pieces(splicer *s) {
    const sward_graph *graph = &s->graph;
    node *nodes = sward_alloc(graph->points.count, sizeof *nodes);
    const bool has_room = nodes && SWARD_RESERVE(s->pieces, graph->edges.count);
    for (size_t i = 0; has_room && i < 2 * graph->edges.count; i++) {
        const sward_edge edge = graph->edges.items[i / 2];
        node *end = &nodes[i % 2 ? edge.to : edge.from];
        *end = (node){end->degree + 1, -1};
    }
    for (size_t i = 0; has_room && i < graph->edges.count; i++) {
        const sward_edge edge = graph->edges.items[i];
        const int32_t way = way_along(s, edge, nodes);
        const bool is_cut = !ground_winding(edge);
        const int32_t slot = is_cut ? SWARD_NO_SLOT : abs(ground_weight(edge)) / 2;
        const sward_segment run = segment_of(graph, edge);
        s->changes |= is_cut == (way != 0);
        if (way)
            s->pieces.items[s->pieces.count++] =
                (piece){way > 0 ? run : (sward_segment){run.to, run.from},
                        (uint8_t)sward_clampi(slot, 0, SWARD_NO_SLOT), is_cut};
    }
    sward_free(nodes);
    return has_room;
}

static bool cut_nearby(splicer *s, sward_error *error) {
    return (draw_graph(s, BRUSH, true) || SWARD_FAIL_MEMORY(error)) &&
           sward_untangle_in_place(&s->graph, COARSENESS, error) &&
           (choose_pieces(s) || SWARD_FAIL_MEMORY(error));
}

static piece piece_along(const sward_outline *outline, sward_segment segment) {
    const sward_capsule near = {segment.from, segment.from, sward_segment_doubt(segment)};
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &outline->tree);
    for (uint32_t i; (i = sward_dynamic_search_capsule(&search, &near)) != SWARD_NONE;)
        if (sward_segment_holds(sward_outline_segment(outline, i), segment))
            return (piece){segment, outline->tags.items[i].slot, false};
    return (piece){segment, SWARD_NO_SLOT, true};
}

/* Details as fine as rounding can defeat that, since it may move no point. The fill's sweep may,
 * and so must have every edge. */
static bool cut_everywhere(splicer *s, sward_error *error) {
    sward_fill fill = {0};
    s->splice->removed.count = s->splice->stubs.count = 0;
    const bool is_cut =
        ((sward_outline_list(s->outline, sward_box_everywhere(), &s->splice->removed) &&
          draw_graph(s, s->adds ? SWARD_ALWAYS_FILLED : -SWARD_ALWAYS_FILLED, false)) ||
         SWARD_FAIL_MEMORY(error)) &&
        sward_fill_graph(&s->graph, &fill, error) &&
        (SWARD_RESERVE(s->pieces, fill.outline.point_count) || SWARD_FAIL_MEMORY(error));
    const sward_rings *rings = &fill.outline;
    for (size_t ring = 0; is_cut && ring < rings->ring_count; ring++) {
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++)
            s->pieces.items[s->pieces.count++] =
                piece_along(s->outline, (sward_segment){rings->points[before], rings->points[i]});
    }
    sward_fill_destroy(&fill);
    return is_cut;
}

/* Linking them */

/* An edge at a point, and its other end. */
typedef struct spoke {
    sward_point hub, rim;
    uint32_t edge;
    bool leaves;
} spoke;

/* By their hubs, and then clockwise. */
static int compare_spokes(const void *first, const void *second) {
    const spoke *a = first;
    const spoke *b = second;
    int order = sward_point_compare(a->hub, b->hub);
    order =
        order ? order : sward_point_compare(a->rim, a->hub) - sward_point_compare(b->rim, b->hub);
    order = order ? order : sward_orient(a->hub, a->rim, b->rim);
    return order ? order : (a->edge > b->edge) - (a->edge < b->edge);
}

static spoke spoke_of(const sward_outline *outline, uint32_t edge, bool leaves) {
    const sward_segment s = sward_outline_segment(outline, edge);
    return (spoke){leaves ? s.from : s.to, leaves ? s.to : s.from, edge, leaves};
}

/* Joins the two edges that bound each wedge of ground. False unless they take turns to arrive. */
static bool link_hub(sward_border_edge *edges, const spoke *spokes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const spoke *next = &spokes[(i + 1) % count];
        if (spokes[i].leaves == next->leaves)
            return false;
        if (next->leaves) {
            edges[spokes[i].edge].next = next->edge;
            edges[next->edge].before = spokes[i].edge;
        }
    }
    return true;
}

static bool link_edges(const splicer *s, spoke *spokes) {
    const sward_splice *splice = s->splice;
    size_t count = 0;
    for (size_t i = 0; i < 2 * splice->added.count; i++)
        spokes[count++] = spoke_of(s->outline, splice->added.items[i / 2], i % 2);
    for (const sward_stub *stub = splice->stubs.items; stub < SWARD_END(splice->stubs); stub++)
        spokes[count++] = spoke_of(s->outline, stub->edge, stub->leads_out);
    qsort(spokes, count, sizeof *spokes, compare_spokes);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && sward_same(spokes[end].hub, spokes[first].hub))
            end++;
        if (!link_hub(s->outline->edges.items, spokes + first, end - first))
            return false;
    }
    return true;
}

static void take_back(sward_splice *splice, sward_outline *outline) {
    for (const sward_stub *stub = splice->stubs.items; stub < SWARD_END(splice->stubs); stub++) {
        sward_border_edge *edge = &outline->edges.items[stub->edge];
        *(stub->leads_out ? &edge->before : &edge->next) = stub->neighbour;
    }
    while (splice->added.count)
        sward_outline_remove(outline, splice->added.items[--splice->added.count]);
    splice->cut.count = 0;
}

static bool add_edges(const splicer *s, double longest) {
    sward_splice *splice = s->splice;
    size_t count = 0;
    for (size_t i = 0; i < s->pieces.count; i++)
        count += sward_edge_pieces(s->pieces.items[i].segment, longest);
    if (!sward_outline_reserve(s->outline, count) || !SWARD_RESERVE(splice->added, count) ||
        !SWARD_RESERVE(splice->cut, count))
        return false;
    for (const piece *p = s->pieces.items; p < SWARD_END(s->pieces); p++) {
        const uint32_t parts = sward_edge_pieces(p->segment, longest);
        sward_segment part = {.to = p->segment.from};
        for (uint32_t i = 0; i < parts; i++) {
            part = (sward_segment){part.to, i + 1 < parts
                                                ? sward_edge_piece_end(p->segment, longest, i)
                                                : p->segment.to};
            const uint32_t edge = sward_outline_add(s->outline, part, p->slot);
            splice->added.items[splice->added.count++] = edge;
            if (p->is_cut)
                splice->cut.items[splice->cut.count++] = edge;
        }
    }
    return true;
}

static bool find_stubs(sward_splice *splice, sward_outline *outline) {
    const uint32_t goes = sward_outline_stamps(outline, 1);
    for (size_t i = 0; i < splice->removed.count; i++)
        outline->tags.items[splice->removed.items[i]].stamp = goes;
    for (size_t i = 0; i < 2 * splice->removed.count; i++) {
        const uint32_t edge = splice->removed.items[i / 2];
        const uint32_t other =
            i % 2 ? outline->edges.items[edge].next : outline->edges.items[edge].before;
        if (outline->tags.items[other].stamp != goes &&
            !SWARD_PUSH(splice->stubs, (sward_stub){other, edge, i % 2}))
            return false;
    }
    return true;
}

/* `is_linked` says whether the pieces have joined up. If not, they are taken back. */
static bool link_pieces(splicer *s, double longest, bool *is_linked, sward_error *error) {
    if (s->changes && !add_edges(s, longest))
        return SWARD_FAIL_MEMORY(error);
    *is_linked = !s->changes;
    if (*is_linked)
        return true;
    spoke *spokes =
        sward_alloc_raw(2 * s->splice->added.count + s->splice->stubs.count, sizeof *spokes);
    if (!spokes)
        return SWARD_FAIL_MEMORY(error);
    *is_linked = link_edges(s, spokes);
    sward_free(spokes);
    if (!*is_linked)
        take_back(s->splice, s->outline);
    return true;
}

bool sward_splice_begin(sward_splice *splice, sward_outline *outline, const sward_rings *brush,
                        bool adds, double longest, sward_error *error) {
    *splice = (sward_splice){0};
    sward_box bounds = sward_box_round(brush->points, brush->point_count);
    bounds = sward_box_grow(bounds, 0x1p-22 * sward_box_size(bounds) +
                                        0x1p-36 * sward_box_furthest(bounds));
    if (!brush->point_count ||
        (!adds && !sward_box_overlaps(bounds, sward_dynamic_tree_bounds(&outline->tree))))
        return true;
    splicer s = {outline, brush, bounds, adds, splice, .graph = {.rule = SWARD_NONZERO}};
    bool is_done =
        (sward_outline_list(outline, bounds, &splice->removed) && find_stubs(splice, outline)) ||
        SWARD_FAIL_MEMORY(error);
    bool is_linked = false;
    is_done = is_done && cut_nearby(&s, error) && link_pieces(&s, longest, &is_linked, error);
    if (is_done && !is_linked)
        is_done =
            cut_everywhere(&s, error) && link_pieces(&s, longest, &is_linked, error) &&
            (is_linked || SWARD_FAIL(error, "the brush meets the ground too finely to be cut"));
    sward_graph_destroy(&s.graph);
    sward_free(s.pieces.items);
    if (!is_done || !s.changes)
        sward_splice_undo(splice, outline);
    return is_done;
}

static void free_splice(sward_splice *splice) {
    sward_free(splice->removed.items);
    sward_free(splice->added.items);
    sward_free(splice->cut.items);
    sward_free(splice->stubs.items);
    *splice = (sward_splice){0};
}

void sward_splice_keep(sward_splice *splice, sward_outline *outline) {
    for (size_t i = 0; i < splice->added.count; i++)
        sward_outline_show(outline, splice->added.items[i]);
    for (size_t i = 0; i < splice->removed.count; i++)
        sward_outline_remove(outline, splice->removed.items[i]);
    free_splice(splice);
}

void sward_splice_undo(sward_splice *splice, sward_outline *outline) {
    take_back(splice, outline);
    free_splice(splice);
}
