#include "lib/live/fragments.h"

enum { WALKED, GOES, STAMPS };

/* Whether the ring goes round ground, and is no larger than `size`. Each is asked about once. */
static bool is_small_island(sward_outline *outline, uint32_t first, uint32_t stamp, double size,
                            double *area) {
    const sward_border_edge *edges = outline->edges.items;
    const sward_point start = edges[first].from;
    sward_box box = {start, start};
    uint32_t i = first;
    *area = 0;
    for (; outline->tags.items[i].stamp < stamp && sward_box_size(box) <= size; i = edges[i].next) {
        outline->tags.items[i].stamp = stamp;
        box = sward_box_with(box, edges[i].to);
        *area += sward_cross(sward_sub(edges[i].from, start), sward_sub(edges[i].to, start)) / 2;
    }
    return i == first && *area > 0 && sward_box_size(box) <= size;
}

bool sward_islands_find(sward_outline *outline, sward_box box, double size, sward_rings *islands) {
    const uint32_t stamp = sward_outline_stamps(outline, 1);
    sward_ring_builder builder = {0};
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &outline->tree);
    double area = 0;
    for (uint32_t i; (i = sward_dynamic_search_box(&search, &box)) != SWARD_NONE;)
        if (is_small_island(outline, i, stamp, size, &area))
            sward_outline_add_ring(outline, i, &builder);
    return sward_ring_finish(&builder, islands);
}

static sward_point middle_of(const sward_outline *outline, uint32_t edge) {
    return sward_between(outline->edges.items[edge].from, outline->edges.items[edge].to, 0.5);
}

static bool is_in_ring(const sward_point *points, uint32_t count, sward_point point) {
    int32_t winding = 0;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++)
        winding += sward_segment_winding_exact((sward_segment){points[before], points[i]}, point);
    return winding != 0;
}

/* The innermost that has the point, or SWARD_NONE. */
static uint32_t island_at(const sward_rings *islands, sward_point point) {
    uint32_t found = SWARD_NONE;
    for (uint32_t i = 0; i < islands->ring_count; i++) {
        const uint32_t start = sward_ring_start(islands, i);
        if (is_in_ring(islands->points + start, islands->ends[i] - start, point) &&
            (found == SWARD_NONE || sward_ring_area(islands, i) < sward_ring_area(islands, found)))
            found = i;
    }
    return found;
}

typedef struct piece {
    uint32_t edge, island;
    double area;
} piece;

typedef struct finder {
    sward_outline *outline;
    sward_splice *splice;
    uint32_t stamp;
    sward_ring_builder rings; /* of the fragment in hand */
} finder;

static bool goes(const finder *f, uint32_t edge) {
    return f->outline->tags.items[edge].stamp == f->stamp + GOES;
}

static void take_ring(finder *f, uint32_t first) {
    sward_outline_add_ring(f->outline, first, &f->rings);
    for (uint32_t i = first; !goes(f, i); i = f->outline->edges.items[i].next) {
        f->outline->tags.items[i].stamp = f->stamp + GOES;
        f->rings.failed |= !SWARD_PUSH(f->splice->removed, i);
    }
}

static void take_if_within(finder *f, uint32_t edge) {
    if (!f->rings.failed && !goes(f, edge) &&
        is_in_ring(f->rings.points.items, f->rings.ends.items[0], middle_of(f->outline, edge)))
        take_ring(f, edge);
}

static void weigh(sward_terrain_fragment *fragment) {
    const sward_rings *rings = &fragment->shape.rings;
    const sward_point origin = rings->points[0];
    sward_point moment = {0, 0};
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++) {
            const sward_point a = sward_sub(rings->points[before], origin);
            const sward_point b = sward_sub(rings->points[i], origin);
            fragment->area += sward_cross(a, b) / 2;
            moment = sward_along(moment, sward_add(a, b), sward_cross(a, b) / 6);
        }
    }
    fragment->centroid = sward_along(origin, moment, fragment->area > 0 ? 1 / fragment->area : 0);
}

/* With all the rings inside it. */
static bool take_fragment(finder *f, uint32_t edge, sward_terrain_fragment *fragment,
                          sward_box *box) {
    take_ring(f, edge);
    const sward_box bounds = sward_box_round(f->rings.points.items, f->rings.points.count);
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &f->outline->tree);
    for (uint32_t i; (i = sward_dynamic_search_box(&search, &bounds)) != SWARD_NONE;)
        take_if_within(f, i);
    for (size_t i = 0; i < f->splice->added.count; i++)
        take_if_within(f, f->splice->added.items[i]);
    if (!sward_ring_finish(&f->rings, &fragment->shape.rings))
        return false;
    weigh(fragment);
    *box = sward_box_join(*box, bounds);
    return true;
}

static bool is_largest_of_island(const piece *all, size_t count, const piece *own) {
    bool is_largest = own->island != SWARD_NONE;
    for (const piece *p = all; is_largest && p < all + count; p++)
        is_largest =
            p->island != own->island || p->area < own->area || (p->area == own->area && p >= own);
    return is_largest;
}

bool sward_fragments_find(sward_live_layer *layer, sward_splice *splice, const sward_rings *islands,
                          sward_fragments *found, sward_box *box) {
    sward_outline *outline = &layer->outlines[SWARD_ROUND_GROUND];
    finder f = {outline, splice, .stamp = sward_outline_stamps(outline, STAMPS)};
    SWARD_ARRAY(piece) pieces = {0};
    bool is_done = true;
    for (size_t i = 0; is_done && i < splice->cut.count; i++) {
        const uint32_t edge = splice->cut.items[i];
        double area = 0;
        is_done =
            !is_small_island(outline, edge, f.stamp + WALKED, layer->options->loose_size, &area) ||
            SWARD_PUSH(pieces, (piece){edge, island_at(islands, middle_of(outline, edge)), area});
    }
    for (size_t i = 0; i < splice->removed.count; i++)
        outline->tags.items[splice->removed.items[i]].stamp = f.stamp + GOES;
    for (const piece *p = pieces.items; is_done && p < SWARD_END(pieces); p++)
        if (!goes(&f, p->edge) && !is_largest_of_island(pieces.items, pieces.count, p))
            is_done =
                SWARD_PUSH(*found, (sward_terrain_fragment){.shape = {.rule = SWARD_NONZERO},
                                                            .layer = sward_layer_name(layer)}) &&
                take_fragment(&f, p->edge, &found->items[found->count - 1], box);
    sward_free(pieces.items);
    return is_done;
}

void sward_fragments_truncate(sward_fragments *all, size_t count) {
    while (all->count > count)
        sward_rings_destroy(&all->items[--all->count].shape.rings);
}
