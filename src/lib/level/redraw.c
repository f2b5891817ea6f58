#include "lib/level/redraw.h"

/* A point of the old spline as it is flattened: a node, or a step along the edge that leaves it. */
typedef struct mark {
    sward_point at;
    uint32_t node, step;
} mark;

/* Only the marks of edges with something to keep are listed. */
typedef struct redrawer {
    const sward_spline *old;
    SWARD_ARRAY(mark) marks;
    uint32_t *slots; /* a hash table of 1 + a mark's index */
    size_t mask;
} redrawer;

/* An old edge, as a ring of the outline may run along it. */
typedef struct old_edge {
    const sward_node *from, *to;
    uint32_t steps;
    bool is_backwards;
} old_edge;

static bool is_plain(const sward_node *node) {
    return !node->is_overridden && !node->is_smooth &&
           sward_same(node->handles[0], (sward_point){0, 0}) &&
           sward_same(node->handles[1], (sward_point){0, 0});
}

static bool list_marks(redrawer *r) {
    const sward_node *nodes = r->old->nodes.items;
    for (uint32_t i = 0; i < r->old->nodes.count; i++) {
        const sward_node *next = &nodes[sward_spline_next(r->old, i)];
        const uint32_t steps =
            is_plain(&nodes[i]) && is_plain(next) ? 0 : sward_edge_steps(&nodes[i], next);
        for (uint32_t step = 0; steps && step <= steps; step++)
            if (!SWARD_PUSH(r->marks,
                            (mark){sward_edge_at(&nodes[i], next, (double)step / steps), i, step}))
                return false;
    }
    while (r->mask < 2 * r->marks.count)
        r->mask = 2 * r->mask + 1;
    r->slots = sward_alloc(r->mask + 1, sizeof *r->slots);
    for (uint32_t i = 0; r->slots && i < r->marks.count; i++) {
        size_t slot = sward_mix_point(0, r->marks.items[i].at) & r->mask;
        while (r->slots[slot])
            slot = (slot + 1) & r->mask;
        r->slots[slot] = i + 1;
    }
    return r->slots != NULL;
}

static sward_point step_of(const old_edge *edge, uint32_t step) {
    return sward_edge_at(edge->from, edge->to,
                         (double)(edge->is_backwards ? edge->steps - step : step) / edge->steps);
}

/* The old edge that has a mark at `piece.from`, and that holds the piece. Its `from` is null if
 * there is none. */
static old_edge find_edge(const redrawer *r, sward_segment piece) {
    for (size_t slot = sward_mix_point(0, piece.from) & r->mask; r->slots[slot];
         slot = (slot + 1) & r->mask) {
        const mark *m = &r->marks.items[r->slots[slot] - 1];
        if (!sward_same(m->at, piece.from))
            continue;
        const sward_node *from = &r->old->nodes.items[m->node];
        const sward_node *to = &r->old->nodes.items[sward_spline_next(r->old, m->node)];
        const uint32_t steps = sward_edge_steps(from, to);
        if (m->step < steps && sward_segment_holds((sward_segment){m->at, m[1].at}, piece))
            return (old_edge){from, to, steps, false};
        if (m->step && sward_segment_holds((sward_segment){m->at, m[-1].at}, piece))
            return (old_edge){from, to, steps, true};
    }
    return (old_edge){0};
}

typedef struct ring {
    const sward_point *points;
    uint32_t count;
} ring;

static sward_segment piece_at(ring g, uint32_t i) {
    return (sward_segment){g.points[i % g.count], g.points[(i + 1) % g.count]};
}

static bool follows_whole(ring g, uint32_t first, const old_edge *edge) {
    bool follows = edge->from && edge->steps < g.count;
    for (uint32_t step = 0; follows && step <= edge->steps; step++)
        follows = sward_same(g.points[(first + step) % g.count], step_of(edge, step));
    return follows;
}

/* The ring may begin in the middle of a curve, but not in the middle of two. */
static uint32_t find_start(const redrawer *r, ring g) {
    for (uint32_t i = 0; r->marks.count && i < g.count; i++) {
        const old_edge edge = find_edge(r, piece_at(g, i));
        if (follows_whole(g, i, &edge))
            return i;
    }
    return 0;
}

/* Shapes the edge that leaves point i, and returns how many of the ring's it stands for. */
static uint32_t restore_edge(const redrawer *r, ring g, uint32_t i, sward_node *node,
                             sward_node *next) {
    const sward_segment piece = piece_at(g, i);
    old_edge edge = find_edge(r, piece);
    const bool is_whole = follows_whole(g, i, &edge);
    if (!edge.from)
        edge = find_edge(r, (sward_segment){piece.to, piece.from});
    if (edge.from) {
        node->is_overridden = edge.from->is_overridden;
        node->slot = edge.from->slot;
    }
    if (!is_whole) {
        node->is_smooth = false;
        return 1;
    }
    node->handles[SWARD_LEAVING] =
        edge.is_backwards ? edge.to->handles[SWARD_ARRIVING] : edge.from->handles[SWARD_LEAVING];
    next->handles[SWARD_ARRIVING] =
        edge.is_backwards ? edge.from->handles[SWARD_LEAVING] : edge.to->handles[SWARD_ARRIVING];
    next->is_smooth = (edge.is_backwards ? edge.from : edge.to)->is_smooth;
    return edge.steps;
}

static void add_ring(const redrawer *r, ring g, sward_spline *fresh) {
    sward_node *first = &fresh->nodes.items[fresh->nodes.count];
    sward_node next = {.is_smooth = true};
    const uint32_t start = find_start(r, g);
    for (uint32_t i = start; i < start + g.count;) {
        sward_node *node = &fresh->nodes.items[fresh->nodes.count++];
        *node = next;
        node->at = g.points[i < g.count ? i : i - g.count];
        next = (sward_node){0};
        i += r->marks.count ? restore_edge(r, g, i, node, &next) : 1;
    }
    first->handles[SWARD_ARRIVING] = next.handles[SWARD_ARRIVING];
    first->is_smooth &= next.is_smooth;
    fresh->ends.items[fresh->ends.count++] = (uint32_t)fresh->nodes.count;
}

bool sward_spline_redraw(const sward_spline *old, const sward_rings *outline, sward_spline *fresh) {
    *fresh = (sward_spline){.rule = SWARD_NONZERO, .style = old->style, .order = old->order};
    redrawer r = {.old = old};
    const bool drawn = list_marks(&r) && SWARD_RESERVE(fresh->nodes, outline->point_count) &&
                       SWARD_RESERVE(fresh->ends, outline->ring_count);
    for (size_t i = 0; drawn && i < outline->ring_count; i++) {
        const uint32_t start = sward_ring_start(outline, i);
        add_ring(&r, (ring){outline->points + start, outline->ends[i] - start}, fresh);
    }
    sward_free(r.marks.items);
    sward_free(r.slots);
    return drawn;
}
