#include "lib/terrain/border/slopes.h"

#include <string.h>

/* In widths. */
#define CHORD_REACH 0.8
#define SHORTEST_RUN 0.6

/* Walks forward round a ring. */
typedef struct walker {
    const sward_border_edge *edges, *edge;
    double start; /* of that edge */
} walker;

static sward_point walk_to(walker *w, double place) {
    for (; place > w->start + w->edge->length; w->edge = &w->edges[w->edge->next])
        w->start += w->edge->length;
    return sward_along(w->edge->from, w->edge->direction, place - w->start);
}

static void sort_ring(const sward_border_edge *edges, uint32_t first, uint32_t end, double width,
                      const double cosines[2], uint8_t *slots) {
    double length = 0;
    for (uint32_t i = first; i < end; i++)
        length += edges[i].length;
    const double reach = sward_min(CHORD_REACH * width, length / 12);
    walker ahead = {edges, &edges[first], 0};
    walker behind = ahead;
    while (behind.start > -reach) {
        behind.edge = &edges[behind.edge->before];
        behind.start -= behind.edge->length;
    }
    double walked = 0;
    for (uint32_t i = first; i < end; walked += edges[i++].length) {
        const double middle = walked + edges[i].length / 2;
        const sward_point chord =
            edges[i].length > reach
                ? edges[i].direction
                : sward_sub(walk_to(&ahead, middle + reach), walk_to(&behind, middle - reach));
        const double size = sward_length(chord);
        slots[i] = chord.x >= cosines[0] * size   ? SWARD_GRASS
                   : chord.x >= cosines[1] * size ? SWARD_ROCK
                                                  : SWARD_ROOTS;
    }
}

/* A short run between two of one slot takes that slot, unless it is a ledge for grass to grow on.
 */
static void drop_short_runs(const sward_border_edge *edges, uint32_t first, uint32_t end,
                            double shortest, uint8_t *slots) {
    for (uint32_t start = first; start < end; start++) {
        const uint8_t before = slots[edges[start].before];
        if (before == slots[start])
            continue;
        uint32_t after = start;
        for (double length = 0; slots[after] == slots[start] &&
                                (length += edges[after].length) <
                                    (slots[start] == SWARD_GRASS ? shortest / 2 : shortest);)
            after = edges[after].next;
        for (uint32_t i = start; slots[after] == before && i != after; i = edges[i].next)
            slots[i] = before;
    }
}

void sward_slopes_sort(const sward_border_edges *edges, double width, sward_slopes slopes,
                       uint8_t *slots) {
    /* A slope of exactly the limit, as a 45 degree ramp may be, counts as the gentler. */
    const double cosines[2] = {cos(slopes.rock * SWARD_PI / 180) - 1e-9,
                               cos(slopes.roots * SWARD_PI / 180) - 1e-9};
    for (uint32_t ring = 0; ring < edges->ring_count; ring++) {
        const uint32_t first = sward_border_edges_start(edges, ring);
        sort_ring(edges->items, first, edges->ends[ring], width, cosines, slots);
        drop_short_runs(edges->items, first, edges->ends[ring], SHORTEST_RUN * width, slots);
    }
}

void sward_override_apply(const sward_border_edges *edges, const sward_override *override,
                          uint8_t *slots) {
    const sward_segment edge = override->edge;
    sward_box_search search;
    sward_box_search_start(&search, &edges->tree,
                           (sward_capsule){edge.from, edge.to, sward_segment_doubt(edge)});
    for (uint32_t i; edges->count && (i = sward_box_search_next(&search)) != SWARD_NONE;)
        if (sward_segment_holds(edge, (sward_segment){edges->items[i].from, edges->items[i].to}))
            slots[i] = (uint8_t) override->slot;
}
