#include "lib/terrain/lanes.h"

#include <math.h>

#include "lib/base/scalar.h"

enum { MOST_WITHOUT_TREE = 48 };

bool sward_lanes_create(sward_lanes *lanes) {
    *lanes = (sward_lanes){0};
    return SWARD_PUSH(lanes->all,
                      (sward_lane){.to = SWARD_NONE, .lowest = HUGE_VAL, .highest = -HUGE_VAL});
}

static uint32_t side_of(const sward_lane *all, uint32_t lane) {
    return all[all[lane].parent].child[1] == lane;
}

static void attach(sward_lane *all, uint32_t parent, uint32_t side, uint32_t child) {
    all[parent].child[side] = child;
    if (child)
        all[child].parent = parent;
}

static void rotate_up(sward_lane *all, uint32_t lane) {
    const uint32_t parent = all[lane].parent;
    const uint32_t side = side_of(all, lane);
    attach(all, all[parent].parent, side_of(all, parent), lane);
    attach(all, parent, side, all[lane].child[!side]);
    attach(all, lane, !side, parent);
}

static void add_to_tree(sward_lane *all, uint32_t lane) {
    /* Of two neighbours in order, one always has the facing child free. */
    if (all[all[lane].below].child[1])
        attach(all, all[lane].above, 0, lane);
    else
        attach(all, all[lane].below, 1, lane);
    while (all[lane].parent && sward_hash(lane) > sward_hash(all[lane].parent))
        rotate_up(all, lane);
}

uint32_t sward_lanes_insert(sward_lanes *lanes, uint32_t below) {
    uint32_t lane = lanes->unused;
    if (lane)
        lanes->unused = lanes->all.items[lane].above;
    else if (SWARD_PUSH(lanes->all, (sward_lane){0}))
        lane = (uint32_t)lanes->all.count - 1;
    else
        return SWARD_FLOOR;

    sward_lane *all = lanes->all.items;
    const uint32_t above = all[below].above;
    all[lane] = (sward_lane){.below = below, .above = above};
    all[below].above = all[above].below = lane;
    if (lanes->has_tree) {
        add_to_tree(all, lane);
    } else if (lanes->all.count > MOST_WITHOUT_TREE) {
        lanes->has_tree = true;
        for (uint32_t each = all[SWARD_FLOOR].above; each; each = all[each].above)
            add_to_tree(all, each);
    }
    return lane;
}

void sward_lanes_remove(sward_lanes *lanes, uint32_t lane) {
    sward_lane *all = lanes->all.items;
    const uint32_t *child = all[lane].child;
    while (child[0] && child[1])
        rotate_up(all, child[sward_hash(child[1]) > sward_hash(child[0])]);
    if (lanes->has_tree)
        attach(all, all[lane].parent, side_of(all, lane), child[0] ? child[0] : child[1]);
    all[all[lane].below].above = all[lane].above;
    all[all[lane].above].below = all[lane].below;
    all[lane].above = lanes->unused;
    lanes->unused = lane;
}
