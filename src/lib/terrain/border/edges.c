#include "lib/terrain/border/edges.h"

#include "lib/terrain/orient.h"
#include "lib/terrain/rings.h"

static void add_ring(sward_border_edges *edges, const sward_point *points, uint32_t count) {
    const uint32_t first = edges->count;
    for (uint32_t i = 0; i + edges->are_open < count; i++) {
        const uint32_t at = edges->count;
        const sward_segment ends = {points[i], points[i + 1 < count ? i + 1 : 0]};
        edges->items[at] = sward_border_edge_of(ends, at - 1, at + 1);
        edges->count += edges->items[at].length > 0;
    }
    if (edges->count == first)
        return;
    edges->items[first].before = edges->are_open ? SWARD_NONE : edges->count - 1;
    edges->items[edges->count - 1].next = edges->are_open ? SWARD_NONE : first;
    if (edges->ends)
        edges->ends[edges->ring_count++] = edges->count;
}

void sward_border_edges_link(sward_border_edges *edges, const sward_rings *rings) {
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t start = sward_ring_start(rings, ring);
        if (edges->are_open || sward_ring_area(rings, ring) != 0)
            add_ring(edges, rings->points + start, rings->ends[ring] - start);
    }
}

static sward_segment segment_of(const void *edges, uint32_t item) {
    const sward_border_edge *edge = (const sward_border_edge *)edges + item;
    return (sward_segment){edge->from, edge->to};
}

bool sward_border_edges_build(const sward_rings *rings, bool are_open, sward_border_edges *edges) {
    *edges =
        (sward_border_edges){.items = sward_alloc_raw(rings->point_count, sizeof *edges->items),
                             .ends = sward_alloc(rings->ring_count, sizeof *edges->ends),
                             .are_open = are_open};
    if (!edges->items || !edges->ends)
        return false;
    sward_border_edges_link(edges, rings);
    return sward_border_edges_index(edges);
}

bool sward_border_edges_index(sward_border_edges *edges) {
    return sward_box_tree_build(segment_of, edges->items, edges->count, &edges->tree);
}

void sward_border_edges_destroy(sward_border_edges *edges) {
    sward_free(edges->items);
    sward_free(edges->marks);
    sward_free(edges->ends);
    sward_box_tree_destroy(&edges->tree);
    *edges = (sward_border_edges){0};
}

uint32_t sward_border_edges_cast(const sward_border_edges *edges, sward_segment *ray) {
    const sward_point way = sward_sub(ray->to, ray->from);
    const double least = sward_max(1e-9, sward_segment_doubt(*ray) / 1e3 / sward_length(way));
    double nearest = 1;
    uint32_t hit = SWARD_NONE;
    sward_box_search search;
    sward_box_search_start(&search, &edges->tree, (sward_capsule){ray->from, ray->to, 0});
    for (uint32_t i; edges->count && (i = sward_box_search_next(&search)) != SWARD_NONE;) {
        const sward_point from = sward_sub(edges->items[i].from, ray->from);
        const sward_point to = sward_sub(edges->items[i].to, ray->from);
        if ((sward_cross(way, from) > 0) == (sward_cross(way, to) > 0))
            continue;
        const double share = sward_cross(from, to) / sward_cross(way, sward_sub(to, from));
        if (share > least && (share < nearest || (share == nearest && i < hit))) {
            nearest = share;
            hit = i;
            search.capsule.b = ray->to = sward_along(ray->from, way, share);
        }
    }
    return hit;
}

sward_corner sward_corner_between(const sward_border_edge *edge, const sward_border_edge *next) {
    const sward_point sum = sward_add(edge->direction, next->direction);
    const sward_point change = sward_sub(edge->direction, next->direction);
    sward_corner corner = {.cosine = sward_length(sum) / 2,
                           .sine = sward_length(change) / 2,
                           .side = sward_orient(edge->from, edge->to, next->to) < 0 ? 1 : -1};
    if (corner.cosine > corner.sine) { /* the longer vector has the surer direction */
        corner.forward = sward_scale(sum, 0.5 / corner.cosine);
        corner.middle = sward_scale(sward_left(corner.forward), corner.side);
    } else {
        corner.middle = sward_scale(change, 0.5 / corner.sine);
        corner.forward = sward_scale(sward_left(corner.middle), -corner.side);
    }
    return corner;
}
