#include "lib/terrain/outline.h"

#include <assert.h>
#include <stdlib.h>

#include "lib/terrain/orient.h"

/* Edges */

static sward_segment segment_of(const void *outline, uint32_t edge) {
    return sward_outline_segment(outline, edge);
}

static void apply_override(sward_outline *outline, const sward_override *override) {
    const sward_segment line = override->edge;
    const sward_capsule near = {line.from, line.to, sward_segment_doubt(line)};
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &outline->tree);
    for (uint32_t i; (i = sward_dynamic_search_capsule(&search, &near)) != SWARD_NONE;)
        if (sward_segment_holds(line, sward_outline_segment(outline, i)))
            outline->tags.items[i].slot = (uint8_t) override->slot;
}

void sward_outline_give_slots(sward_outline *outline, const sward_overrides *overrides) {
    for (size_t i = 0; i < overrides->count; i++)
        apply_override(outline, &overrides->items[i]);
}

bool sward_outline_build(sward_outline *outline, const sward_rings *rings, bool are_open,
                         const sward_overrides *overrides) {
    *outline = (sward_outline){0};
    const size_t room = rings->point_count + rings->point_count / 16;
    if (!SWARD_RESERVE(outline->edges, room) || !SWARD_RESERVE(outline->tags, room))
        return false;
    sward_border_edges linked = {.items = outline->edges.items, .are_open = are_open};
    sward_border_edges_link(&linked, rings);
    outline->edges.count = outline->tags.count = linked.count;
    for (uint32_t i = 0; i < linked.count; i++) {
        outline->tags.items[i] = (sward_edge_tag){i + 1, .slot = SWARD_NO_SLOT};
        outline->length += outline->edges.items[i].length;
    }
    if (!sward_dynamic_tree_build(&outline->tree, segment_of, outline, linked.count))
        return false;
    sward_outline_give_slots(outline, overrides);
    return true;
}

void sward_outline_destroy(sward_outline *outline) {
    sward_free(outline->edges.items);
    sward_free(outline->tags.items);
    sward_free(outline->spare.items);
    sward_free(outline->tree.nodes.items);
    *outline = (sward_outline){0};
}

bool sward_outline_reserve(sward_outline *outline, size_t added) {
    const size_t total =
        outline->edges.count + (added > outline->spare.count ? added - outline->spare.count : 0);
    return sward_dynamic_tree_reserve(&outline->tree, added) &&
           SWARD_RESERVE(outline->edges, total) && SWARD_RESERVE(outline->tags, total) &&
           SWARD_RESERVE(outline->spare, total);
}

uint32_t sward_outline_add(sward_outline *outline, sward_segment segment, uint8_t slot) {
    const uint32_t edge = outline->spare.count ? outline->spare.items[--outline->spare.count]
                                               : (uint32_t)outline->edges.count++;
    assert(edge < outline->edges.capacity);
    outline->tags.count = outline->edges.count;
    outline->edges.items[edge] = sward_border_edge_of(segment, SWARD_NONE, SWARD_NONE);
    outline->tags.items[edge] = (sward_edge_tag){.slot = slot};
    return edge;
}

void sward_outline_show(sward_outline *outline, uint32_t edge) {
    const sward_border_edge *own = &outline->edges.items[edge];
    outline->length += own->length;
    outline->tags.items[edge].leaf =
        sward_dynamic_tree_insert(&outline->tree, sward_border_edge_box(own), edge);
}

void sward_outline_remove(sward_outline *outline, uint32_t edge) {
    sward_edge_tag *tag = &outline->tags.items[edge];
    if (tag->leaf) {
        outline->length -= outline->edges.items[edge].length;
        sward_dynamic_tree_remove(&outline->tree, tag->leaf);
    }
    tag->leaf = 0;
    outline->spare.items[outline->spare.count++] = edge;
}

uint32_t sward_outline_stamps(sward_outline *outline, uint32_t count) {
    if (outline->stamp > UINT32_MAX - count) {
        for (size_t i = 0; i < outline->tags.count; i++)
            outline->tags.items[i].stamp = 0;
        outline->stamp = 0;
    }
    outline->stamp += count;
    return outline->stamp - count + 1;
}

bool sward_outline_list(const sward_outline *outline, sward_box box, sward_edge_list *list) {
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &outline->tree);
    for (uint32_t i; (i = sward_dynamic_search_box(&search, &box)) != SWARD_NONE;)
        if (!SWARD_PUSH(*list, i))
            return false;
    return true;
}

static bool has_ends(const sward_outline *outline, uint32_t edge, sward_segment ends) {
    return sward_same(outline->edges.items[edge].from, ends.from) &&
           sward_same(outline->edges.items[edge].to, ends.to);
}

uint32_t sward_outline_find(const sward_outline *outline, sward_segment segment, uint32_t guess) {
    if (guess < outline->edges.count && outline->tags.items[guess].leaf &&
        has_ends(outline, guess, segment))
        return guess;
    const sward_box start = {segment.from, segment.from};
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &outline->tree);
    uint32_t found = sward_dynamic_search_box(&search, &start);
    while (found != SWARD_NONE && !has_ends(outline, found, segment))
        found = sward_dynamic_search_box(&search, &start);
    return found;
}

/* Inside and outside */

int32_t sward_segment_winding_exact(sward_segment s, sward_point point) {
    const int32_t way = (s.to.x > point.x) - (s.from.x > point.x);
    return way && way * sward_orient(s.from, s.to, point) >= 0 ? way : 0;
}

/* Windings are 0 or 1, so a difference between two points tells both. The other point goes further
 * and further up, which in the end is outside. */
bool sward_outline_holds(const sward_outline *outline, sward_point point) {
    const sward_box bounds = sward_dynamic_tree_bounds(&outline->tree);
    if (!sward_box_has(bounds, point))
        return false;
    double step = sward_max(8 * outline->length / (double)outline->tree.leaf_count,
                            0x1p-40 * sward_box_furthest(bounds));
    int32_t difference = 0;
    while (!difference && point.y >= bounds.min.y) {
        const sward_box line = {{point.x, point.y - step}, point};
        sward_dynamic_search search;
        sward_dynamic_search_start(&search, &outline->tree);
        for (uint32_t i; (i = sward_dynamic_search_box(&search, &line)) != SWARD_NONE;)
            difference += sward_segment_winding_exact(sward_outline_segment(outline, i), point) -
                          sward_segment_winding_exact(sward_outline_segment(outline, i), line.min);
        point = line.min;
        step *= 2;
    }
    return difference > 0;
}

/* Clipping. The edges are cut at the box, and their loose ends joined round its sides. */

typedef struct loose_end {
    sward_point at;
    int32_t side, arrivals;
    double along;
} loose_end;

typedef SWARD_ARRAY(loose_end) loose_ends;

/* The sides count round the box with the inside on their left. Each has the corner at its start. */
static bool note_end(loose_ends *ends, sward_box box, sward_point at, int32_t arrivals) {
    const int32_t side = at.y == box.min.y && at.x < box.max.x   ? 0
                         : at.x == box.max.x && at.y < box.max.y ? 1
                         : at.y == box.max.y && at.x > box.min.x ? 2
                         : at.x == box.min.x                     ? 3
                                                                 : -1;
    const double along = (side % 2 ? at.y : at.x) * (side < 2 ? 1 : -1);
    return side < 0 || SWARD_PUSH(*ends, (loose_end){at, side, arrivals, along});
}

static int compare_ends(const void *first, const void *second) {
    const loose_end *a = first;
    const loose_end *b = second;
    return a->side != b->side ? a->side - b->side : (a->along > b->along) - (a->along < b->along);
}

/* Each crossing is of the whole edge, so the box next door has the same one. */
static bool clip_edge(sward_segment edge, sward_box box, sward_segment *kept) {
    const double lines[4] = {box.min.x, box.min.y, box.max.x, box.max.y};
    double shares[2] = {-1, 2};
    *kept = edge;
    for (size_t i = 0; i < 4; i++) {
        const double inward = i < 2 ? 1 : -1;
        const double from = ((i % 2 ? edge.from.y : edge.from.x) - lines[i]) * inward;
        const double to = ((i % 2 ? edge.to.y : edge.to.x) - lines[i]) * inward;
        if (from <= 0 && to <= 0)
            return false;
        const bool leaves = to < 0;
        const double share = from < 0 || leaves ? from / (from - to) : NAN;
        if (!(leaves ? share < shares[1] : share > shares[0]))
            continue;
        sward_point *end = leaves ? &kept->to : &kept->from;
        *end = sward_between(edge.from, edge.to, shares[leaves] = share);
        *end = (sward_point){i % 2 ? sward_clamp(end->x, box.min.x, box.max.x) : lines[i],
                             i % 2 ? lines[i] : sward_clamp(end->y, box.min.y, box.max.y)};
    }
    return shares[0] < shares[1] && !sward_same(kept->from, kept->to);
}

/* `flow` is how many times the boundary runs along the box's side before the first end. */
static bool join_ends(const loose_ends *ends, int32_t flow, sward_segments *region) {
    for (size_t i = 0; i < ends->count; i++) {
        const sward_point a = ends->items[i].at;
        const sward_point b = ends->items[(i + 1) % ends->count].at;
        flow += ends->items[i].arrivals;
        for (int32_t k = 0; k < abs(flow) && !sward_same(a, b); k++)
            if (!SWARD_PUSH(*region, flow > 0 ? (sward_segment){a, b} : (sward_segment){b, a}))
                return false;
    }
    return true;
}

bool sward_outline_clip(const sward_outline *outline, sward_box box, sward_segments *region) {
    const sward_point corners[] = {
        box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    const size_t first = region->count;
    loose_ends ends = {0};
    bool is_done = true;
    for (size_t i = 0; i < SWARD_COUNT(corners); i++)
        is_done = is_done && note_end(&ends, box, corners[i], 0);
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &outline->tree);
    for (uint32_t i; is_done && (i = sward_dynamic_search_box(&search, &box)) != SWARD_NONE;) {
        sward_segment kept;
        is_done = !clip_edge(sward_outline_segment(outline, i), box, &kept) ||
                  (SWARD_PUSH(*region, kept) && note_end(&ends, box, kept.from, -1) &&
                   note_end(&ends, box, kept.to, 1));
    }
    const size_t end = region->count;
    if (is_done)
        qsort(ends.items, ends.count, sizeof *ends.items, compare_ends);
    is_done = is_done && join_ends(&ends, 0, region);

    /* That may be out by a whole turn round the box. No drawn line is likely to pass this point. */
    const sward_point probe =
        sward_add(box.min, sward_times(sward_sub(box.max, box.min),
                                       (sward_point){0.4142135624, 0.6180339887}));
    int32_t missing = is_done && sward_outline_holds(outline, probe);
    for (size_t i = first; is_done && i < region->count; i++)
        missing -= sward_segment_winding_exact(region->items[i], probe);
    if (missing) {
        region->count = end;
        is_done = join_ends(&ends, missing, region);
    }
    sward_free(ends.items);
    return is_done;
}

/* Rings */

uint32_t sward_outline_ring_start(const sward_outline *outline, uint32_t edge) {
    const sward_border_edge *edges = outline->edges.items;
    uint32_t least = edge;
    for (uint32_t i = edges[edge].next; i != edge; i = edges[i].next) {
        const int order = sward_point_compare(edges[i].from, edges[least].from);
        if (order < 0 || (!order && sward_orient(edges[i].from, edges[i].to, edges[least].to) > 0))
            least = i;
    }
    const sward_border_edge *before = &edges[edges[least].before];
    return sward_orient(before->from, before->to, edges[least].to) > 0 ? least
                                                                       : edges[least].before;
}

void sward_outline_add_ring(const sward_outline *outline, uint32_t first,
                            sward_ring_builder *builder) {
    uint32_t i = first;
    do
        sward_ring_add(builder, outline->edges.items[i].from);
    while ((i = outline->edges.items[i].next) != first);
    sward_ring_close(builder);
}

typedef struct ring_start {
    sward_segment segment;
    uint32_t edge;
} ring_start;

static int compare_starts(const void *first, const void *second) {
    return sward_segment_compare(((const ring_start *)first)->segment,
                                 ((const ring_start *)second)->segment);
}

bool sward_outline_rings(const sward_outline *outline, sward_rings *rings) {
    const sward_border_edge *all = outline->edges.items;
    SWARD_ARRAY(ring_start) starts = {0};
    bool *is_seen = sward_alloc(outline->edges.count, sizeof *is_seen);
    sward_ring_builder builder = {.failed = !is_seen};
    for (uint32_t first = 0; !builder.failed && first < outline->edges.count; first++) {
        if (is_seen[first] || !outline->tags.items[first].leaf)
            continue;
        for (uint32_t i = first; !is_seen[i]; i = all[i].next)
            is_seen[i] = true;
        const uint32_t start = sward_outline_ring_start(outline, first);
        builder.failed =
            !SWARD_PUSH(starts, (ring_start){sward_outline_segment(outline, start), start});
    }
    if (starts.count)
        qsort(starts.items, starts.count, sizeof *starts.items, compare_starts);
    for (const ring_start *start = starts.items; start < SWARD_END(starts); start++) {
        sward_outline_add_ring(outline, start->edge, &builder);
    }
    sward_free(starts.items);
    sward_free(is_seen);
    return sward_ring_finish(&builder, rings);
}
