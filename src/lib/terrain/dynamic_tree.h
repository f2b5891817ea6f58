/* A tree of boxes that come and go, kept balanced as an AVL tree is. */
#ifndef SWARD_TERRAIN_DYNAMIC_TREE_H
#define SWARD_TERRAIN_DYNAMIC_TREE_H

#include "lib/base/alloc.h"
#include "lib/terrain/box_tree.h"

typedef struct sward_dynamic_node {
    sward_box box;
    uint32_t parent;      /* 0 for none; of a spare node, the next spare one */
    uint32_t children[2]; /* a leaf has its item in the first */
    uint32_t height;      /* 0 for a leaf */
} sward_dynamic_node;

/* Zeroed is empty. Node 0 stands for none. */
typedef struct sward_dynamic_tree {
    SWARD_ARRAY(sward_dynamic_node) nodes;
    uint32_t root, spare;
    size_t leaf_count;
} sward_dynamic_tree;

/* Fills an empty one, in which item i then has leaf i + 1. False when memory runs out. */
bool sward_dynamic_tree_build(sward_dynamic_tree *tree, sward_segment_of *segment_of,
                              const void *user, uint32_t count);

/* Makes room for `more` insertions, which then cannot fail. False when memory runs out. */
bool sward_dynamic_tree_reserve(sward_dynamic_tree *tree, size_t more);

/* Returns its leaf. */
uint32_t sward_dynamic_tree_insert(sward_dynamic_tree *tree, sward_box box, uint32_t item);
void sward_dynamic_tree_remove(sward_dynamic_tree *tree, uint32_t leaf);

static inline sward_box sward_dynamic_tree_bounds(const sward_dynamic_tree *tree) {
    return tree->root ? tree->nodes.items[tree->root].box : sward_box_empty();
}

/* A search in progress. */
typedef struct sward_dynamic_search {
    const sward_dynamic_node *nodes;
    uint32_t pending[64], pending_count;
} sward_dynamic_search;

static inline void sward_dynamic_search_start(sward_dynamic_search *search,
                                              const sward_dynamic_tree *tree) {
    search->nodes = tree->nodes.items;
    search->pending[0] = tree->root;
    search->pending_count = tree->root != 0;
}

/* The next item whose box overlaps this one, or SWARD_NONE. */
uint32_t sward_dynamic_search_box(sward_dynamic_search *search, const sward_box *box);

/* The same for a capsule, which may shrink between steps. What is near its `a` comes first. */
uint32_t sward_dynamic_search_capsule(sward_dynamic_search *search, const sward_capsule *capsule);

#endif
