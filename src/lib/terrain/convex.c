/* After S. Hertel and K. Mehlhorn, "Fast Triangulation of Simple Polygons", 1983: a diagonal goes
 * if both of its ends stay convex. The longest go first, since they bound the worst slivers. */
#include "lib/terrain/convex.h"

#include <string.h>

#include "lib/base/sort.h"
#include "lib/terrain/orient.h"

/* It has the number of the corner that it starts at. */
typedef struct half_edge {
    uint32_t next, previous, twin;
    bool is_gone;
} half_edge;

typedef struct partition {
    const sward_point *points;
    const uint32_t *indices;
    half_edge *edges;
    uint32_t count;
} partition;

static sward_point start_of(const partition *p, uint32_t edge) {
    return p->points[p->indices[edge]];
}

static int32_t turn_between(const partition *p, uint32_t arriving, uint32_t leaving) {
    return sward_orient(start_of(p, arriving), start_of(p, leaving),
                        start_of(p, p->edges[leaving].next));
}

static void link_triangles(const partition *p) {
    for (uint32_t i = 0; i < p->count; i++) {
        const uint32_t first = i - i % 3;
        p->edges[i] = (half_edge){
            first + (i + 1) % 3, first + (i + 2) % 3, SWARD_NONE,
            sward_orient(start_of(p, first), start_of(p, first + 1), start_of(p, first + 2)) <= 0};
    }
}

static uint32_t end_point(const partition *p, uint32_t edge, bool is_higher) {
    const uint32_t from = p->indices[edge];
    const uint32_t to = p->indices[p->edges[edge].next];
    return (from > to) == is_higher ? from : to;
}

static bool pair_twins(const partition *p, sward_keyed *order) {
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < p->count; i++) {
            const uint32_t edge = pass ? order[i].id : i;
            order[i] = (sward_keyed){end_point(p, edge, pass), edge};
        }
        if (!sward_sort_keyed(order, p->count, 32))
            return false;
    }
    for (uint32_t i = 1; i < p->count; i++) {
        const uint32_t a = order[i - 1].id;
        const uint32_t b = order[i].id;
        if (p->indices[a] == p->indices[p->edges[b].next] &&
            p->indices[b] == p->indices[p->edges[a].next] && p->edges[a].twin == SWARD_NONE) {
            p->edges[a].twin = b;
            p->edges[b].twin = a;
        }
    }
    return true;
}

/* Positive floats are in the order of their bits. */
static bool sort_longest_first(const partition *p, sward_keyed *order) {
    for (uint32_t i = 0; i < p->count; i++) {
        const float length = (float)sward_distance(start_of(p, i), start_of(p, p->edges[i].next));
        uint32_t bits;
        memcpy(&bits, &length, sizeof bits);
        order[i] = (sward_keyed){~bits, i};
    }
    return sward_sort_keyed(order, p->count, 32);
}

static uint32_t count_sides(const partition *p, uint32_t first) {
    uint32_t sides = 1;
    for (uint32_t edge = p->edges[first].next; edge != first; edge = p->edges[edge].next)
        sides++;
    return sides;
}

static void join(const partition *p, uint32_t arriving, uint32_t leaving) {
    p->edges[arriving].next = leaving;
    p->edges[leaving].previous = arriving;
}

static void remove_if_inessential(const partition *p, uint32_t edge) {
    half_edge *a = &p->edges[edge];
    if (a->is_gone || a->twin == SWARD_NONE || a->twin < edge)
        return;
    half_edge *b = &p->edges[a->twin];
    if (b->is_gone || turn_between(p, a->previous, b->next) < 0 ||
        turn_between(p, b->previous, a->next) < 0 ||
        count_sides(p, edge) + count_sides(p, a->twin) - 2 > SWARD_CONVEX_MOST_POINTS)
        return;
    join(p, a->previous, b->next);
    join(p, b->previous, a->next);
    a->is_gone = b->is_gone = true;
}

static bool gather_pieces(const partition *p, sward_rings *pieces) {
    sward_ring_builder builder = {0};
    for (uint32_t first = 0; first < p->count; first++) {
        if (p->edges[first].is_gone)
            continue;
        for (uint32_t edge = first; !p->edges[edge].is_gone; edge = p->edges[edge].next) {
            p->edges[edge].is_gone = true;
            if (turn_between(p, p->edges[edge].previous, edge) > 0)
                sward_ring_add(&builder, start_of(p, edge));
        }
        sward_ring_close(&builder);
    }
    return sward_ring_finish(&builder, pieces);
}

bool sward_convex_decompose(const sward_point *points, const uint32_t *indices, size_t index_count,
                            sward_rings *pieces) {
    const partition p = {points, indices, sward_alloc(index_count, sizeof *p.edges),
                         (uint32_t)index_count};
    sward_keyed *order = sward_alloc(index_count, sizeof *order);
    *pieces = (sward_rings){0};
    bool done = p.edges && order;
    if (done)
        link_triangles(&p);
    done = done && pair_twins(&p, order) && sort_longest_first(&p, order);
    for (uint32_t i = 0; done && i < p.count; i++)
        remove_if_inessential(&p, order[i].id);
    done = done && gather_pieces(&p, pieces);
    sward_free(order);
    sward_free(p.edges);
    return done;
}
