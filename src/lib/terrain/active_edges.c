#include "lib/terrain/active_edges.h"

#include <math.h>

#include "lib/base/scalar.h"

enum { MOST_WITHOUT_TREE = 48 };

bool sward_active_edges_create(sward_active_edges *actives) {
    *actives = (sward_active_edges){0};
    return SWARD_PUSH(
        actives->all,
        (sward_active_edge){.to = SWARD_NONE, .lowest = HUGE_VAL, .highest = -HUGE_VAL});
}

static uint32_t side_of(const sward_active_edge *all, uint32_t active) {
    return all[all[active].parent].child[1] == active;
}

static void attach(sward_active_edge *all, uint32_t parent, uint32_t side, uint32_t child) {
    all[parent].child[side] = child;
    if (child)
        all[child].parent = parent;
}

static void rotate_up(sward_active_edge *all, uint32_t active) {
    const uint32_t parent = all[active].parent;
    const uint32_t side = side_of(all, active);
    attach(all, all[parent].parent, side_of(all, parent), active);
    attach(all, parent, side, all[active].child[!side]);
    attach(all, active, !side, parent);
}

static void add_to_tree(sward_active_edge *all, uint32_t active) {
    /* Of two neighbours in order, one always has the facing child free. */
    if (all[all[active].below].child[1])
        attach(all, all[active].above, 0, active);
    else
        attach(all, all[active].below, 1, active);
    while (all[active].parent && sward_hash(active) > sward_hash(all[active].parent))
        rotate_up(all, active);
}

uint32_t sward_active_edges_insert(sward_active_edges *actives, uint32_t below) {
    uint32_t active = actives->unused;
    if (active)
        actives->unused = actives->all.items[active].above;
    else if (SWARD_PUSH(actives->all, (sward_active_edge){0}))
        active = (uint32_t)actives->all.count - 1;
    else
        return SWARD_FLOOR;

    sward_active_edge *all = actives->all.items;
    const uint32_t above = all[below].above;
    all[active] = (sward_active_edge){.below = below, .above = above};
    all[below].above = all[above].below = active;
    if (actives->has_tree) {
        add_to_tree(all, active);
    } else if (actives->all.count > MOST_WITHOUT_TREE) {
        actives->has_tree = true;
        for (uint32_t each = all[SWARD_FLOOR].above; each; each = all[each].above)
            add_to_tree(all, each);
    }
    return active;
}

void sward_active_edges_remove(sward_active_edges *actives, uint32_t active) {
    sward_active_edge *all = actives->all.items;
    const uint32_t *child = all[active].child;
    while (child[0] && child[1])
        rotate_up(all, child[sward_hash(child[1]) > sward_hash(child[0])]);
    if (actives->has_tree)
        attach(all, all[active].parent, side_of(all, active), child[0] ? child[0] : child[1]);
    all[all[active].below].above = all[active].above;
    all[all[active].above].below = all[active].below;
    all[active].above = actives->unused;
    actives->unused = active;
}
