#include "lib/terrain/sweep.h"

#include "lib/terrain/active_edges.h"
#include "lib/terrain/orient.h"
#include "lib/terrain/rings.h"

/* Which way the boundary runs along an edge, with the ground on its left. */
enum { NOT_BOUNDARY, FORWARD, BACKWARD };

typedef struct sweep {
    const sward_point *points;
    const sward_edge *edges;
    sward_fill_rule rule;
    sward_active_edges actives;
    sward_chains chains;
    uint32_t *arrival;   /* by point: an active edge that ends there, or SWARD_FLOOR */
    uint8_t *direction;  /* by edge */
    uint32_t *successor; /* by edge: the next one along the boundary */
} sweep;

/* The point that the sweep line has reached. */
typedef struct event {
    uint32_t point;
    uint32_t first_edge, end_edge; /* those that start here */
    uint32_t below;                /* the active edge that passes just under the point */
    uint32_t spare;    /* an active edge that ended here, kept for the first edge to start */
    sward_chain upper; /* for the gap above the last edge to start */
    uint32_t arriving, leaving; /* boundary edges that are not paired yet */
} event;

static sward_active_edge *active_at(const sweep *s, uint32_t active) {
    return &s->actives.all.items[active];
}

static bool is_filled(const sweep *s, uint32_t active) {
    return active_at(s, active)->is_filled;
}

static bool ends_at(const sweep *s, uint32_t active, uint32_t point) {
    return active_at(s, active)->to == point;
}

static inline int32_t side_of_edge(const sweep *s, sward_edge edge, uint32_t point) {
    return sward_orient(s->points[edge.from], s->points[edge.to], s->points[point]);
}

/* Whether an active edge stays strictly under the next one until either ends. */
static inline bool stays_clear(const sweep *s, uint32_t active) {
    const uint32_t above = active_at(s, active)->above;
    if (active_at(s, active)->highest < active_at(s, above)->lowest)
        return true;
    const sward_edge low = s->edges[active_at(s, active)->edge];
    const sward_edge high = s->edges[active_at(s, above)->edge];
    if (low.to == high.to)
        return true;
    const bool low_ends = low.to < high.to;
    const sward_edge longer = {low_ends ? high.from : low.from, low_ends ? high.to : low.to, 0};
    return side_of_edge(s, longer, low_ends ? low.to : high.to) == 1 - 2 * low_ends;
}

static inline void take_edge(sweep *s, uint32_t active, uint32_t edge) {
    const sward_edge ends = s->edges[edge];
    sward_active_edge *own = active_at(s, active);
    own->edge = edge;
    own->to = ends.to;
    own->lowest = sward_min(s->points[ends.from].y, s->points[ends.to].y);
    own->highest = sward_max(s->points[ends.from].y, s->points[ends.to].y);
    s->arrival[ends.to] = active;
}

/* Given a point's edges in clockwise order, joins the two that bound each wedge of ground. */
static void pair_boundary(sweep *s, event *at, uint32_t edge, uint8_t arriving_direction) {
    if (s->direction[edge] == NOT_BOUNDARY)
        return;
    if (s->direction[edge] == arriving_direction) {
        at->arriving = edge;
    } else if (at->arriving == SWARD_NONE) {
        at->leaving = edge;
    } else {
        s->successor[at->arriving] = edge;
        at->arriving = SWARD_NONE;
    }
}

/* For a point where no edge ends. False if it lies on an edge. */
static bool enter_gap(sweep *s, event *at) {
    const double y = s->points[at->point].y;
    const sward_active_edge *floor = active_at(s, SWARD_FLOOR);
    for (uint32_t active = s->actives.has_tree ? floor->child[1] : floor->above; active;) {
        const sward_active_edge *own = active_at(s, active);
        const int32_t side = y > own->highest  ? 1
                             : y < own->lowest ? -1
                                               : side_of_edge(s, s->edges[own->edge], at->point);
        if (!side)
            return false;
        if (side > 0)
            at->below = active;
        active = side > 0 && !s->actives.has_tree ? own->above : own->child[side > 0];
    }
    if (is_filled(s, at->below)) {
        sward_chain *lower = &active_at(s, at->below)->chain;
        at->upper = sward_chain_split(&s->chains, lower);
        sward_chain_extend(&s->chains, lower, SWARD_HIGH, at->point);
        sward_chain_extend(&s->chains, &at->upper, SWARD_LOW, at->point);
    }
    return true;
}

static void end_edges(sweep *s, event *at) {
    at->below = s->arrival[at->point];
    while (ends_at(s, at->below, at->point))
        at->below = active_at(s, at->below)->below;
    sward_active_edge *below = active_at(s, at->below);
    if (is_filled(s, at->below))
        sward_chain_extend(&s->chains, &below->chain, SWARD_HIGH, at->point);

    const bool continues = at->first_edge < at->end_edge;
    for (uint32_t active = below->above, next; ends_at(s, active, at->point); active = next) {
        next = active_at(s, active)->above;
        pair_boundary(s, at, active_at(s, active)->edge, FORWARD);
        at->upper = active_at(s, active)->chain;
        if (is_filled(s, active))
            sward_chain_extend(&s->chains, &at->upper, SWARD_LOW, at->point);
        if (continues && !at->spare)
            at->spare = active;
        else
            sward_active_edges_remove(&s->actives, active);
    }
    if (!continues && is_filled(s, at->below))
        sward_chain_join(&s->chains, &below->chain, at->upper);
}

static sward_sweep_result start_edges(sweep *s, event *at) {
    uint32_t below = at->below;
    for (uint32_t edge = at->first_edge; edge < at->end_edge; edge++) {
        const uint32_t active = edge == at->first_edge && at->spare
                                    ? at->spare
                                    : sward_active_edges_insert(&s->actives, below);
        if (!active)
            return SWARD_SWEEP_NO_MEMORY;
        take_edge(s, active, edge);
        active_at(s, active)->winding = active_at(s, below)->winding + s->edges[edge].winding;
        active_at(s, active)->is_filled = sward_graph_fills(s->rule, active_at(s, active)->winding);
        if (is_filled(s, active))
            active_at(s, active)->chain =
                edge + 1 == at->end_edge ? at->upper : sward_chain_start(&s->chains, at->point);
        if (is_filled(s, active) != is_filled(s, below))
            s->direction[edge] = is_filled(s, active) ? FORWARD : BACKWARD;
        if (!stays_clear(s, below))
            return SWARD_TANGLED;
        below = active;
    }
    for (uint32_t edge = at->end_edge; edge > at->first_edge; edge--)
        pair_boundary(s, at, edge - 1, BACKWARD);
    if (at->arriving != SWARD_NONE)
        s->successor[at->arriving] = at->leaving;
    return stays_clear(s, below) ? SWARD_SWEPT : SWARD_TANGLED;
}

/* At most points one edge ends and one starts, which simply takes over its place in the list. */
static bool is_plain(const sweep *s, uint32_t point) {
    const sward_active_edge *active = active_at(s, s->arrival[point]);
    return s->arrival[point] && !ends_at(s, active->below, point) &&
           !ends_at(s, active->above, point);
}

static bool pass_plain_point(sweep *s, uint32_t point, uint32_t edge) {
    const uint32_t active = s->arrival[point];
    sward_active_edge *own = active_at(s, active);
    sward_active_edge *below = active_at(s, own->below);
    if (below->is_filled)
        sward_chain_extend(&s->chains, &below->chain, SWARD_HIGH, point);
    if (own->is_filled)
        sward_chain_extend(&s->chains, &own->chain, SWARD_LOW, point);
    s->direction[edge] = s->direction[own->edge];
    s->successor[own->is_filled ? own->edge : edge] = own->is_filled ? edge : own->edge;
    take_edge(s, active, edge);
    return stays_clear(s, own->below) && stays_clear(s, active);
}

static sward_sweep_result visit_points(sweep *s, const sward_graph *graph) {
    uint32_t edge = 0;
    for (uint32_t point = 0; point < graph->points.count; point++) {
        const uint32_t first = edge;
        while (edge < graph->edges.count && s->edges[edge].from == point)
            edge++;
        if (edge == first + 1 && is_plain(s, point)) {
            if (!pass_plain_point(s, point, first))
                return SWARD_TANGLED;
            continue;
        }
        event at = {.point = point, .first_edge = first, .end_edge = edge, .arriving = SWARD_NONE};
        if (s->arrival[point])
            end_edges(s, &at);
        else if (at.first_edge == at.end_edge)
            continue;
        else if (!enter_gap(s, &at))
            return SWARD_TANGLED;
        const sward_sweep_result result = start_edges(s, &at);
        if (result != SWARD_SWEPT)
            return result;
    }
    return SWARD_SWEPT;
}

static bool collect_outline(sweep *s, size_t edge_count, sward_rings *outline) {
    sward_ring_builder builder = {0};
    if (!SWARD_RESERVE(builder.points, edge_count))
        return false;
    for (uint32_t first = 0; first < edge_count; first++) {
        if (s->direction[first] == NOT_BOUNDARY)
            continue;
        for (uint32_t edge = first; s->direction[edge] != NOT_BOUNDARY; edge = s->successor[edge]) {
            const sward_edge ends = s->edges[edge];
            builder.points.items[builder.points.count++] =
                s->points[s->direction[edge] == FORWARD ? ends.from : ends.to];
            s->direction[edge] = NOT_BOUNDARY;
        }
        sward_ring_close(&builder);
    }
    return sward_ring_finish(&builder, outline);
}

static bool hand_over(sweep *s, sward_graph *graph, sward_fill *fill) {
    sward_rings outline;
    if (!collect_outline(s, graph->edges.count, &outline))
        return false;
    uint32_t *indices = s->chains.indices.items;
    uint32_t *trimmed = sward_realloc(indices, s->chains.indices.count * sizeof *indices);
    *fill = (sward_fill){graph->points.items, trimmed ? trimmed : indices, graph->points.count,
                         s->chains.indices.count, outline};
    s->chains.indices.items = NULL;
    graph->points.items = NULL;
    graph->points.count = graph->points.capacity = 0;
    return true;
}

sward_sweep_result sward_sweep(sward_graph *graph, sward_fill *fill) {
    sweep s = {
        .points = graph->points.items,
        .edges = graph->edges.items,
        .rule = graph->rule,
        .arrival = sward_alloc(graph->points.count, sizeof *s.arrival),
        .direction = sward_alloc(graph->edges.count, sizeof *s.direction),
        .successor = sward_alloc_raw(graph->edges.count, sizeof *s.successor),
    };
    sward_sweep_result result = SWARD_SWEEP_NO_MEMORY;
    if (s.arrival && s.direction && s.successor && sward_active_edges_create(&s.actives) &&
        sward_chains_create(&s.chains, s.points, graph->edges.count))
        result = visit_points(&s, graph);
    if (result == SWARD_SWEPT && !hand_over(&s, graph, fill))
        result = SWARD_SWEEP_NO_MEMORY;
    sward_free(s.arrival);
    sward_free(s.direction);
    sward_free(s.successor);
    sward_free(s.actives.all.items);
    sward_chains_destroy(&s.chains);
    return result;
}
