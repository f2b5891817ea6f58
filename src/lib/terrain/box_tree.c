#include "lib/terrain/box_tree.h"

#include "lib/base/alloc.h"
#include "lib/base/sort.h"

/* Upright boxes serve until those of the leaves cover the whole this many times over. */
#define MOST_COVER 16

#define TILT_ROUNDING 0x1p-46 /* of the furthest coordinate */

/* Moves bit k of a 16-bit number to bit 2k. */
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

bool sward_morton_order(sward_segment_of *segment_of, const void *user, uint32_t count,
                        uint32_t *items) {
    sward_keyed *keys = sward_alloc_raw(count, sizeof *keys);
    if (!keys)
        return false;
    sward_box all = sward_box_empty();
    for (uint32_t i = 0; i < count; i++)
        all = sward_box_join(all, sward_segment_box(segment_of(user, i)));
    const double size = sward_max(all.max.x - all.min.x, all.max.y - all.min.y);
    const uint32_t bits =
        count < 1 << 16 ? 11 : 16; /* on each axis; the sort keeps ties in order */
    const double scale = size > 0 ? ((1 << bits) - 1) / size : 0;
    for (uint32_t i = 0; i < count; i++) {
        const sward_box box = sward_segment_box(segment_of(user, i));
        const sward_point middle = sward_between(box.min, box.max, 0.5);
        const sward_point cell = sward_scale(sward_sub(middle, all.min), scale);
        keys[i] =
            (sward_keyed){spread_bits((uint32_t)cell.x) | spread_bits((uint32_t)cell.y) << 1, i};
    }
    const bool sorted = sward_sort_keyed(keys, count, 2 * bits);
    for (uint32_t i = 0; i < count; i++)
        items[i] = keys[i].id;
    sward_free(keys);
    return sorted;
}

static double area_of(sward_box box) {
    return box.min.x < box.max.x ? (box.max.x - box.min.x) * (box.max.y - box.min.y) : 0;
}

/* Along its longest segment. */
static sward_tilted_box tilt_leaf(const sward_box_tree *tree, uint32_t leaf,
                                  sward_segment_of *segment_of, const void *user) {
    sward_segment segments[SWARD_LEAF_ITEMS];
    sward_tilted_box box = {{1, 0}, sward_box_empty()};
    size_t count = 0;
    double longest = 1e-100; /* the direction of anything shorter may not be a unit vector */
    for (uint32_t i = leaf * SWARD_LEAF_ITEMS; count < SWARD_LEAF_ITEMS && i < tree->item_count;
         i++) {
        const sward_segment s = segments[count++] = segment_of(user, tree->items[i]);
        const double length = sward_distance(s.from, s.to);
        if (length > longest)
            box.direction = sward_scale(sward_sub(s.to, s.from), 1 / (longest = length));
    }
    while (count--)
        box.extent =
            sward_box_join(box.extent, sward_tilted_segment(box.direction, segments[count]));
    return box;
}

static sward_tilted_box join_tilted(const sward_tilted_box pair[2]) {
    const bool second =
        pair[1].extent.max.x - pair[1].extent.min.x > pair[0].extent.max.x - pair[0].extent.min.x;
    const sward_point direction = pair[second].direction;
    return (sward_tilted_box){
        direction,
        sward_box_join(pair[second].extent, sward_tilted_extent(direction, &pair[!second]))};
}

/* Hatching would otherwise put every segment near every other. False when memory runs out. */
static bool tilt_if_crowded(sward_box_tree *tree, sward_segment_of *segment_of, const void *user) {
    const uint32_t leaves = tree->first_leaf;
    double cover = 0;
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        cover += area_of(tree->nodes[leaves + leaf]);
    if (cover <= MOST_COVER * area_of(tree->nodes[1]))
        return true;
    sward_tilted_box *tilted = tree->tilted = sward_alloc_raw(2 * (size_t)leaves, sizeof *tilted);
    const double rounding = TILT_ROUNDING * sward_box_furthest(tree->nodes[1]);
    for (size_t node = 2 * (size_t)leaves - 1; tilted && node > 0; node--) {
        tilted[node] = node >= leaves ? tilt_leaf(tree, (uint32_t)node - leaves, segment_of, user)
                                      : join_tilted(&tilted[2 * node]);
        tilted[node].extent = sward_box_grow(tilted[node].extent, rounding);
    }
    return tilted != NULL;
}

bool sward_box_tree_build(sward_segment_of *segment_of, const void *user, uint32_t count,
                          sward_box_tree *tree) {
    uint32_t leaves = 1;
    while (leaves * SWARD_LEAF_ITEMS < count)
        leaves *= 2;
    *tree = (sward_box_tree){sward_alloc_raw(2 * (size_t)leaves, sizeof *tree->nodes),
                             sward_alloc(count, sizeof *tree->items), count, leaves, NULL};
    if (!tree->nodes || !tree->items || !sward_morton_order(segment_of, user, count, tree->items)) {
        sward_box_tree_destroy(tree);
        return false;
    }
    sward_box *nodes = tree->nodes;
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        nodes[leaves + leaf] = sward_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        sward_box *leaf = &nodes[leaves + i / SWARD_LEAF_ITEMS];
        *leaf = sward_box_join(*leaf, sward_segment_box(segment_of(user, tree->items[i])));
    }
    for (size_t node = leaves - 1; node > 0; node--)
        nodes[node] = sward_box_join(nodes[2 * node], nodes[2 * node + 1]);
    if (tilt_if_crowded(tree, segment_of, user))
        return true;
    sward_box_tree_destroy(tree);
    return false;
}

void sward_box_tree_destroy(sward_box_tree *tree) {
    sward_free(tree->nodes);
    sward_free(tree->items);
    sward_free(tree->tilted);
    *tree = (sward_box_tree){0};
}

uint32_t sward_box_tree_list(const sward_box_tree *tree, sward_box box, uint32_t *items,
                             uint32_t room) {
    uint32_t pending[SWARD_BOX_TREE_DEPTH] = {1};
    uint32_t count = 0;
    for (uint32_t waiting = 1; waiting;) {
        const uint32_t node = pending[--waiting];
        if (node < tree->first_leaf) {
            for (uint32_t child = 2 * node; child <= 2 * node + 1; child++) {
                pending[waiting] = child;
                waiting += sward_box_overlaps(tree->nodes[child], box);
            }
            continue;
        }
        const uint32_t start = (node - tree->first_leaf) * SWARD_LEAF_ITEMS;
        for (uint32_t i = start; i < start + SWARD_LEAF_ITEMS && i < tree->item_count; i++) {
            if (count == room)
                return room + 1;
            items[count++] = tree->items[i];
        }
    }
    return count;
}

void sward_box_search_start(sward_box_search *search, const sward_box_tree *tree,
                            sward_capsule capsule) {
    search->capsule = capsule;
    search->focus = capsule.a;
    search->filter = NULL;
    search->tree = tree;
    search->pending[0] = 1;
    search->pending_count = 1;
    search->at = search->end = 0;
}

static bool may_touch_tilted(const sward_tilted_box *box, const sward_capsule *capsule) {
    return sward_box_overlaps(
        sward_box_grow(box->extent, capsule->radius),
        sward_tilted_segment(box->direction, (sward_segment){capsule->a, capsule->b}));
}

uint32_t sward_box_search_next(sward_box_search *search) {
    const sward_box_tree *tree = search->tree;
    while (search->at >= search->end) {
        if (!search->pending_count)
            return SWARD_NONE;
        const uint32_t node = search->pending[--search->pending_count];
        if (!sward_capsule_may_touch(&tree->nodes[node], &search->capsule) ||
            (tree->tilted && !may_touch_tilted(&tree->tilted[node], &search->capsule)))
            continue;
        if (search->filter &&
            (!search->filter(search->user, &(sward_tilted_box){{1, 0}, tree->nodes[node]}) ||
             (tree->tilted && !search->filter(search->user, &tree->tilted[node]))))
            continue;
        if (node < tree->first_leaf) {
            const sward_box *children = &tree->nodes[2 * (size_t)node];
            const uint32_t nearer =
                sward_box_gap_squared(&children[1], search->focus, search->focus) <
                sward_box_gap_squared(&children[0], search->focus, search->focus);
            search->pending[search->pending_count++] = 2 * node + !nearer;
            search->pending[search->pending_count++] = 2 * node + nearer;
        } else {
            search->at = (node - tree->first_leaf) * SWARD_LEAF_ITEMS;
            search->end = search->at + SWARD_LEAF_ITEMS < tree->item_count
                              ? search->at + SWARD_LEAF_ITEMS
                              : tree->item_count;
        }
    }
    return tree->items[search->at++];
}
