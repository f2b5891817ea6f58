#include "lib/level/edit.h"

#include <string.h>

sward_place sward_spline_nearest_node(const sward_spline *spline, sward_point point,
                                      double within) {
    sward_place best = {SWARD_NONE, 0, within};
    for (uint32_t i = 0; i < spline->nodes.count; i++) {
        const double distance = sward_distance(spline->nodes.items[i].at, point);
        if (distance < best.distance)
            best = (sward_place){i, 0, distance};
    }
    return best;
}

typedef struct edge_search {
    sward_place best;
    int32_t winding;
} edge_search;

static edge_search search_edges(const sward_spline *spline, sward_point point, double within) {
    edge_search search = {{SWARD_NONE, 0, within}, 0};
    const sward_node *nodes = spline->nodes.items;
    for (uint32_t i = 0; i < spline->nodes.count; i++) {
        const uint32_t next = sward_spline_next(spline, i);
        const uint32_t steps = next == SWARD_NONE ? 0 : sward_edge_steps(&nodes[i], &nodes[next]);
        sward_segment piece = {nodes[i].at, nodes[i].at};
        for (uint32_t step = 0; step < steps; step++) {
            piece = (sward_segment){
                piece.to, sward_edge_at(&nodes[i], &nodes[next], (double)(step + 1) / steps)};
            const double share = sward_segment_share(piece, point);
            const double distance =
                sward_distance(sward_between(piece.from, piece.to, share), point);
            search.winding += sward_segment_winding(piece, point);
            if (distance < search.best.distance)
                search.best = (sward_place){i, (step + share) / steps, distance};
        }
    }
    return search;
}

sward_place sward_spline_nearest_edge(const sward_spline *spline, sward_point point,
                                      double within) {
    return search_edges(spline, point, within).best;
}

bool sward_spline_holds(const sward_spline *spline, double skirt, sward_point point) {
    if (!spline->is_open)
        return sward_rule_fills(spline->rule, search_edges(spline, point, 0).winding);
    sward_ring_builder builder = {0};
    sward_rings ring = {0};
    if (skirt > 0)
        sward_spline_flatten_skirted(spline, skirt, &builder);
    const bool holds = sward_ring_finish(&builder, &ring) &&
                       sward_rule_fills(spline->rule, sward_rings_winding(&ring, point));
    sward_rings_destroy(&ring);
    return holds;
}

bool sward_spline_split(sward_spline *spline, uint32_t node, double t) {
    if (!SWARD_RESERVE(spline->nodes, spline->nodes.count + 1))
        return false;
    sward_node *from = &spline->nodes.items[node];
    sward_node *to = &spline->nodes.items[sward_spline_next(spline, node)];
    sward_node fresh = {
        .at = sward_edge_at(from, to, t), .is_overridden = from->is_overridden, .slot = from->slot};
    sward_point *leaving = &from->handles[SWARD_LEAVING];
    sward_point *arriving = &to->handles[SWARD_ARRIVING];
    fresh.is_smooth = sward_length(*leaving) + sward_length(*arriving) > 0;
    if (fresh.is_smooth) { /* de Casteljau's construction */
        const sward_point middle =
            sward_between(sward_add(from->at, *leaving), sward_add(to->at, *arriving), t);
        *leaving = sward_scale(*leaving, t);
        *arriving = sward_scale(*arriving, 1 - t);
        fresh.handles[SWARD_ARRIVING] =
            sward_sub(sward_between(sward_add(from->at, *leaving), middle, t), fresh.at);
        fresh.handles[SWARD_LEAVING] =
            sward_sub(sward_between(middle, sward_add(to->at, *arriving), t), fresh.at);
    }
    for (size_t contour = sward_spline_contour_of(spline, node); contour < spline->ends.count;
         contour++)
        spline->ends.items[contour]++;
    memmove(from + 2, from + 1, (spline->nodes.count++ - node - 1) * sizeof *from);
    from[1] = fresh;
    return true;
}

bool sward_spline_append(sward_spline *spline, sward_point point) {
    if (!SWARD_RESERVE(spline->ends, 1) || !SWARD_PUSH(spline->nodes, (sward_node){.at = point}))
        return false;
    spline->ends.count += !spline->ends.count;
    spline->ends.items[spline->ends.count - 1] = (uint32_t)spline->nodes.count;
    return true;
}

void sward_spline_remove(sward_spline *spline, uint32_t node) {
    const size_t contour = sward_spline_contour_of(spline, node);
    uint32_t *ends = spline->ends.items;
    const uint32_t start = sward_contour_start(spline, contour);
    const bool is_whole = ends[contour] - start <= (spline->is_open ? 2 : 3);
    const uint32_t first = is_whole ? start : node;
    const uint32_t count = is_whole ? ends[contour] - start : 1;
    spline->nodes.count -= count;
    memmove(&spline->nodes.items[first], &spline->nodes.items[first + count],
            (spline->nodes.count - first) * sizeof(sward_node));
    spline->ends.count -= is_whole;
    for (size_t i = contour; i < spline->ends.count; i++)
        ends[i] = ends[i + is_whole] - count;
}

void sward_spline_smooth(sward_spline *spline, uint32_t node, bool is_smooth) {
    sward_node *own = &spline->nodes.items[node];
    const uint32_t around[2] = {sward_spline_before(spline, node), sward_spline_next(spline, node)};
    sward_point neighbours[2];
    for (size_t i = 0; i < 2; i++)
        neighbours[i] = around[i] == SWARD_NONE ? own->at : spline->nodes.items[around[i]].at;
    const sward_point tangent = sward_unit(sward_sub(neighbours[1], neighbours[0]));
    for (size_t i = 0; i < 2; i++) {
        const double length =
            sward_distance(own->at, neighbours[i]) / (i == SWARD_LEAVING ? 3 : -3);
        own->handles[i] = is_smooth ? sward_scale(tangent, length) : (sward_point){0, 0};
    }
    own->is_smooth = is_smooth;
}

void sward_node_move_handle(sward_node *node, int32_t handle, sward_point to) {
    node->handles[handle] = sward_sub(to, node->at);
    if (node->is_smooth && !sward_same(to, node->at))
        node->handles[!handle] =
            sward_scale(sward_unit(node->handles[handle]), -sward_length(node->handles[!handle]));
}

void sward_splines_remove(sward_splines *splines, size_t index) {
    sward_spline *spline = &splines->items[index];
    sward_spline_destroy(spline);
    memmove(spline, spline + 1, (--splines->count - index) * sizeof *spline);
}
