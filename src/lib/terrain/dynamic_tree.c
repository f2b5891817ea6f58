#include "lib/terrain/dynamic_tree.h"

#include <assert.h>

static double girth(sward_box box) {
    return box.max.x - box.min.x + (box.max.y - box.min.y);
}

static uint32_t take_node(sward_dynamic_tree *tree) {
    const uint32_t node = tree->spare;
    if (node)
        tree->spare = tree->nodes.items[node].parent;
    assert(node || tree->nodes.count < tree->nodes.capacity);
    return node ? node : (uint32_t)tree->nodes.count++;
}

static void give_node(sward_dynamic_tree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->spare;
    tree->spare = node;
}

static void adopt(sward_dynamic_node *nodes, uint32_t node, uint32_t first, uint32_t second) {
    const uint32_t heights[2] = {nodes[first].height, nodes[second].height};
    nodes[node].box = sward_box_join(nodes[first].box, nodes[second].box);
    nodes[node].children[0] = first;
    nodes[node].children[1] = second;
    nodes[node].height = 1 + heights[heights[1] > heights[0]];
    nodes[first].parent = nodes[second].parent = node;
}

bool sward_dynamic_tree_reserve(sward_dynamic_tree *tree, size_t more) {
    const size_t total = 2 * (tree->leaf_count + more) + 1;
    if (total > UINT32_MAX || !SWARD_RESERVE(tree->nodes, total))
        return false;
    tree->nodes.count += !tree->nodes.count;
    return true;
}

static uint32_t join_range(sward_dynamic_tree *tree, const uint32_t *items, uint32_t count) {
    if (count == 1)
        return items[0] + 1;
    const uint32_t node = take_node(tree);
    const uint32_t first = join_range(tree, items, count / 2);
    adopt(tree->nodes.items, node, first, join_range(tree, items + count / 2, count - count / 2));
    return node;
}

bool sward_dynamic_tree_build(sward_dynamic_tree *tree, sward_segment_of *segment_of,
                              const void *user, uint32_t count) {
    uint32_t *items = sward_alloc_raw(count, sizeof *items);
    const bool is_built = items && sward_dynamic_tree_reserve(tree, count + count / 16) &&
                          sward_morton_order(segment_of, user, count, items);
    if (is_built && count) {
        for (uint32_t i = 0; i < count; i++)
            tree->nodes.items[tree->nodes.count++] =
                (sward_dynamic_node){sward_segment_box(segment_of(user, i)), 0, {i, 0}, 0};
        tree->leaf_count = count;
        tree->root = join_range(tree, items, count);
        tree->nodes.items[tree->root].parent = 0;
    }
    sward_free(items);
    return is_built;
}

static void replace_child(sward_dynamic_tree *tree, uint32_t old, uint32_t fresh) {
    sward_dynamic_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[fresh].parent = nodes[old].parent;
    *(parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root) = fresh;
}

/* A child that is too short changes places with the taller of its sibling's children. */
static void rebalance_from(sward_dynamic_node *nodes, uint32_t node) {
    for (; node; node = nodes[node].parent) {
        const uint32_t *pair = nodes[node].children;
        const bool is_second = nodes[pair[1]].height > nodes[pair[0]].height;
        const uint32_t tall = pair[is_second];
        uint32_t other = pair[!is_second];
        if (nodes[tall].height > nodes[other].height + 1) {
            const sward_dynamic_node *a = &nodes[nodes[tall].children[0]];
            const sward_dynamic_node *b = &nodes[nodes[tall].children[1]];
            const bool lifts_second = a->height != b->height
                                          ? b->height > a->height
                                          : girth(sward_box_join(a->box, nodes[other].box)) <
                                                girth(sward_box_join(b->box, nodes[other].box));
            const uint32_t lifted = nodes[tall].children[lifts_second];
            adopt(nodes, tall, nodes[tall].children[!lifts_second], other);
            other = lifted;
        }
        adopt(nodes, node, tall, other);
    }
}

/* The child that would grow least; of two that hold it already, the smaller. */
static uint32_t choose_child(const sward_dynamic_node *nodes, uint32_t node, sward_box box) {
    double growth[2];
    double sizes[2];
    for (size_t i = 0; i < 2; i++) {
        const sward_box own = nodes[nodes[node].children[i]].box;
        sizes[i] = girth(own);
        growth[i] = girth(sward_box_join(own, box)) - sizes[i];
    }
    return nodes[node]
        .children[growth[0] != growth[1] ? growth[1] < growth[0] : sizes[1] < sizes[0]];
}

uint32_t sward_dynamic_tree_insert(sward_dynamic_tree *tree, sward_box box, uint32_t item) {
    sward_dynamic_node *nodes = tree->nodes.items;
    const uint32_t leaf = take_node(tree);
    nodes[leaf] = (sward_dynamic_node){box, 0, {item, 0}, 0};
    if (!tree->leaf_count++)
        return tree->root = leaf;
    uint32_t sibling = tree->root;
    while (nodes[sibling].height)
        sibling = choose_child(nodes, sibling, box);
    const uint32_t parent = take_node(tree);
    replace_child(tree, sibling, parent);
    adopt(nodes, parent, sibling, leaf);
    rebalance_from(nodes, nodes[parent].parent);
    return leaf;
}

void sward_dynamic_tree_remove(sward_dynamic_tree *tree, uint32_t leaf) {
    sward_dynamic_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[leaf].parent;
    tree->leaf_count--;
    give_node(tree, leaf);
    if (!parent) {
        tree->root = 0;
        return;
    }
    const uint32_t sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
    replace_child(tree, parent, sibling);
    give_node(tree, parent);
    rebalance_from(nodes, nodes[sibling].parent);
}

uint32_t sward_dynamic_search_box(sward_dynamic_search *search, const sward_box *box) {
    while (search->pending_count) {
        const sward_dynamic_node *node = &search->nodes[search->pending[--search->pending_count]];
        if (!sward_box_overlaps(node->box, *box))
            continue;
        if (!node->height)
            return node->children[0];
        search->pending[search->pending_count++] = node->children[1];
        search->pending[search->pending_count++] = node->children[0];
    }
    return SWARD_NONE;
}

uint32_t sward_dynamic_search_capsule(sward_dynamic_search *search, const sward_capsule *capsule) {
    const sward_dynamic_node *nodes = search->nodes;
    while (search->pending_count) {
        const sward_dynamic_node *node = &nodes[search->pending[--search->pending_count]];
        if (!sward_capsule_may_touch(&node->box, capsule))
            continue;
        if (!node->height)
            return node->children[0];
        const bool nearer =
            sward_box_gap_squared(&nodes[node->children[1]].box, capsule->a, capsule->a) <
            sward_box_gap_squared(&nodes[node->children[0]].box, capsule->a, capsule->a);
        search->pending[search->pending_count++] = node->children[!nearer];
        search->pending[search->pending_count++] = node->children[nearer];
    }
    return SWARD_NONE;
}
