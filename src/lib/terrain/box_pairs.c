#include "lib/terrain/box_pairs.h"

#include "lib/base/alloc.h"

enum { MOST_ABREAST = 64 }; /* on average; with more boxes above one another, a tree is quicker */

typedef struct pairing {
    const sward_box_tree *tree;
    const sward_box *boxes; /* in the tree's order, if there is one */
    double margin;
    sward_box_pair *take;
    void *user;
} pairing;

static bool pair_leaves(const pairing *p, uint32_t a, uint32_t b) {
    const sward_box_tree *tree = p->tree;
    const uint32_t starts[2] = {(a - tree->first_leaf) * SWARD_LEAF_ITEMS,
                                (b - tree->first_leaf) * SWARD_LEAF_ITEMS};
    for (uint32_t i = starts[0]; i < starts[0] + SWARD_LEAF_ITEMS && i < tree->item_count; i++) {
        const sward_box box = sward_box_grow(p->boxes[i], p->margin);
        if (!sward_box_overlaps(box, tree->nodes[b]))
            continue;
        for (uint32_t k = a == b ? i + 1 : starts[1];
             k < starts[1] + SWARD_LEAF_ITEMS && k < tree->item_count; k++)
            if (sward_box_overlaps(box, p->boxes[k]) &&
                !p->take(p->user, tree->items[i], tree->items[k]))
                return false;
    }
    return true;
}

/* The nodes are on one level, and `a` is not after `b`. */
static bool pair_nodes(const pairing *p, uint32_t a, uint32_t b) {
    if (!sward_box_overlaps(sward_box_grow(p->tree->nodes[a], p->margin), p->tree->nodes[b]))
        return true;
    const sward_tilted_box *tilted = p->tree->tilted;
    if (tilted && !(sward_tilted_may_touch(&tilted[a], &tilted[b], 2 * p->margin) &&
                    sward_tilted_may_touch(&tilted[b], &tilted[a], 2 * p->margin)))
        return true;
    if (a >= p->tree->first_leaf)
        return pair_leaves(p, a, b);
    return pair_nodes(p, 2 * a, 2 * b) && pair_nodes(p, 2 * a, 2 * b + 1) &&
           (a == b || pair_nodes(p, 2 * a + 1, 2 * b)) && pair_nodes(p, 2 * a + 1, 2 * b + 1);
}

static bool can_scan(const sward_box *boxes, uint32_t count, double margin) {
    double widths = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i && boxes[i].min.x < boxes[i - 1].min.x)
            return false;
        uint32_t stride = 1; /* under twice the number that it must be compared with */
        while (i + stride < count && boxes[i + stride].min.x <= boxes[i].max.x + margin)
            stride *= 2;
        widths += stride;
    }
    return widths <= (double)MOST_ABREAST * count;
}

static bool scan(const pairing *p, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const sward_box box = sward_box_grow(p->boxes[i], p->margin);
        for (uint32_t k = i + 1; k < count && p->boxes[k].min.x <= box.max.x; k++)
            if (sward_box_overlaps(box, p->boxes[k]) && !p->take(p->user, i, k))
                return false;
    }
    return true;
}

bool sward_box_pairs(sward_segment_of *segment_of, uint32_t count, double margin,
                     sward_box_pair *take, void *user) {
    sward_box_tree tree = {0};
    sward_box *boxes = sward_alloc_raw(count, sizeof *boxes);
    if (!boxes)
        return false;
    const pairing p = {&tree, boxes, margin, take, user};
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = sward_segment_box(segment_of(user, i));
    bool paired = false;
    if (can_scan(boxes, count, margin)) {
        paired = scan(&p, count);
    } else if (sward_box_tree_build(segment_of, user, count, &tree)) {
        for (uint32_t i = 0; i < count; i++)
            boxes[i] = sward_segment_box(segment_of(user, tree.items[i]));
        paired = pair_nodes(&p, 1, 1);
    }
    sward_box_tree_destroy(&tree);
    sward_free(boxes);
    return paired;
}
