#include "lib/terrain/border/nearby.h"

enum { LONGEST_RUN = 16 };

void sward_nearby_move(sward_nearby *nearby, const sward_walls *walls, uint32_t wall,
                       double reach) {
    if (wall >= nearby->run[0] && wall < nearby->run[1])
        return;
    sward_box box = sward_wall_box(&walls->items[wall]);
    uint32_t end = wall + 1;
    for (double length = walls->items[wall].length;
         end < wall + LONGEST_RUN && walls->items[end - 1].next == end &&
         (length += walls->items[end].length) < 2 * reach;
         end++)
        box = sward_box_with(box, walls->items[end].to);
    nearby->run[0] = wall;
    nearby->run[1] = end;
    nearby->count = sward_box_tree_list(&walls->tree, sward_box_grow(box, reach), nearby->walls,
                                        SWARD_NEARBY_MOST);
    nearby->is_crowded = nearby->count > SWARD_NEARBY_MOST;
    for (uint32_t i = 0; i < nearby->count && !nearby->is_crowded; i++) {
        const sward_wall *other = &walls->items[nearby->walls[i]];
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
        found[count] = nearby->walls[i];
        count += beyond * beyond + across * across <= within * within;
    }
    return count;
}
