#include "lib/terrain/border/nearby.h"

enum { LONGEST_RUN = 16 };

void sward_nearby_move(sward_nearby *nearby, const sward_border_edges *edges, uint32_t edge,
                       double reach) {
    if (edge >= nearby->run[0] && edge < nearby->run[1])
        return;
    sward_box box = sward_border_edge_box(&edges->items[edge]);
    uint32_t end = edge + 1;
    for (double length = edges->items[edge].length;
         end < edge + LONGEST_RUN && edges->items[end - 1].next == end &&
         (length += edges->items[end].length) < 2 * reach;
         end++)
        box = sward_box_with(box, edges->items[end].to);
    nearby->run[0] = edge;
    nearby->run[1] = end;
    nearby->count = sward_box_tree_list(&edges->tree, sward_box_grow(box, reach), nearby->edges,
                                        SWARD_NEARBY_MOST);
    nearby->is_crowded = nearby->count > SWARD_NEARBY_MOST;
    for (uint32_t i = 0; i < nearby->count && !nearby->is_crowded; i++) {
        const sward_border_edge *other = &edges->items[nearby->edges[i]];
        nearby->middles[i] = sward_between(other->from, other->to, 0.5);
        nearby->radii[i] = other->length / 2;
    }
}

uint32_t sward_nearby_sift(const sward_nearby *nearby, sward_point middle, sward_point direction,
                           double half_length, double radius, uint32_t found[SWARD_NEARBY_MOST]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) { /* with no branch to mispredict */
        const sward_point offset = sward_sub(nearby->middles[i], middle);
        const double along = fabs(sward_dot(offset, direction)) - half_length;
        const double beyond = (along + fabs(along)) / 2;
        const double across = sward_cross(offset, direction);
        const double within = radius + nearby->radii[i];
        found[count] = nearby->edges[i];
        count += beyond * beyond + across * across <= within * within;
    }
    return count;
}
