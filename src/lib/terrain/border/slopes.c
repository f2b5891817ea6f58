#include "lib/terrain/border/slopes.h"

#include <string.h>

/* In widths. */
#define CHORD_REACH 0.8
#define SHORTEST_RUN 0.6

/* Walks forward round a ring. */
typedef struct walker {
    const sward_wall *walls, *wall;
    double start; /* of that wall */
} walker;

static sward_point walk_to(walker *w, double place) {
    for (; place > w->start + w->wall->length; w->wall = &w->walls[w->wall->next])
        w->start += w->wall->length;
    return sward_along(w->wall->from, w->wall->direction, place - w->start);
}

static void sort_ring(const sward_wall *walls, uint32_t first, uint32_t end, double width,
                      const double cosines[2], uint8_t *parts) {
    double length = 0;
    for (uint32_t i = first; i < end; i++)
        length += walls[i].length;
    const double reach = sward_min(CHORD_REACH * width, length / 12);
    walker ahead = {walls, &walls[first], 0};
    walker behind = ahead;
    while (behind.start > -reach) {
        behind.wall = &walls[behind.wall->before];
        behind.start -= behind.wall->length;
    }
    double walked = 0;
    for (uint32_t i = first; i < end; walked += walls[i++].length) {
        const double middle = walked + walls[i].length / 2;
        const sward_point chord =
            walls[i].length > reach
                ? walls[i].direction
                : sward_sub(walk_to(&ahead, middle + reach), walk_to(&behind, middle - reach));
        const double size = sward_length(chord);
        parts[i] = chord.x >= cosines[0] * size   ? SWARD_GRASS
                   : chord.x >= cosines[1] * size ? SWARD_ROCK
                                                  : SWARD_ROOTS;
    }
}

/* A short run between two of one part takes that part, unless it is a ledge for grass to grow on.
 */
static void drop_short_runs(const sward_wall *walls, uint32_t first, uint32_t end, double shortest,
                            uint8_t *parts) {
    for (uint32_t start = first; start < end; start++) {
        const uint8_t before = parts[walls[start].before];
        if (before == parts[start])
            continue;
        uint32_t after = start;
        for (double length = 0; parts[after] == parts[start] &&
                                (length += walls[after].length) <
                                    (parts[start] == SWARD_GRASS ? shortest / 2 : shortest);)
            after = walls[after].next;
        for (uint32_t i = start; parts[after] == before && i != after; i = walls[i].next)
            parts[i] = before;
    }
}

void sward_slopes_sort(const sward_walls *walls, double width, sward_slopes slopes,
                       uint8_t *parts) {
    /* A slope of exactly the limit, as a 45 degree ramp may be, counts as the gentler. */
    const double cosines[2] = {cos(slopes.rock * SWARD_PI / 180) - 1e-9,
                               cos(slopes.roots * SWARD_PI / 180) - 1e-9};
    for (uint32_t ring = 0; ring < walls->ring_count; ring++) {
        const uint32_t first = sward_walls_start(walls, ring);
        sort_ring(walls->items, first, walls->ends[ring], width, cosines, parts);
        drop_short_runs(walls->items, first, walls->ends[ring], SHORTEST_RUN * width, parts);
    }
}

void sward_override_apply(const sward_walls *walls, const sward_override *override,
                          uint8_t *parts) {
    const sward_segment edge = override->edge;
    sward_box_search search;
    sward_box_search_start(&search, &walls->tree,
                           (sward_capsule){edge.from, edge.to, sward_segment_doubt(edge)});
    for (uint32_t i; walls->count && (i = sward_box_search_next(&search)) != SWARD_NONE;)
        if (sward_segment_holds(edge, (sward_segment){walls->items[i].from, walls->items[i].to}))
            parts[i] = (uint8_t) override->part;
}
