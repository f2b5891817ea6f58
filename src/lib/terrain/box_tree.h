/* A static tree of boxes, for finding the segments near a point or another segment. */
#ifndef SWARD_TERRAIN_BOX_TREE_H
#define SWARD_TERRAIN_BOX_TREE_H

#include "lib/terrain/capsule.h"
#include "lib/terrain/tilted_box.h"

enum { SWARD_BOX_TREE_DEPTH = 34, SWARD_LEAF_ITEMS = 4 };

/* A complete binary tree: node n has children 2n and 2n + 1, and the root is 1. */
typedef struct sward_box_tree {
    sward_box *nodes;
    uint32_t *items; /* in Morton order; each leaf holds a few consecutive ones */
    uint32_t item_count, first_leaf;
    sward_tilted_box *tilted; /* for each node too, if the items' boxes overlap much; else null */
} sward_box_tree;

/* False if nothing in the box can matter. */
typedef bool sward_box_filter(void *user, const sward_tilted_box *box);

/* A search in progress. Its capsule may be shrunk, and a filter given, between steps. */
typedef struct sward_box_search {
    sward_capsule capsule;
    sward_point focus; /* what is near this comes first; it starts as the capsule's a */
    sward_box_filter *filter;
    void *user;
    const sward_box_tree *tree;
    uint32_t pending[SWARD_BOX_TREE_DEPTH], pending_count;
    uint32_t at, end;
} sward_box_search;

typedef sward_segment sward_segment_of(const void *user, uint32_t item);

/* Lists the items along a Z curve. False when memory runs out. */
bool sward_morton_order(sward_segment_of *segment_of, const void *user, uint32_t count,
                        uint32_t *items);

/* False when memory runs out. */
bool sward_box_tree_build(sward_segment_of *segment_of, const void *user, uint32_t count,
                          sward_box_tree *tree);
void sward_box_tree_destroy(sward_box_tree *tree);

/* Lists the items that may overlap the box, and returns how many: over `room` if they do not fit.
 */
uint32_t sward_box_tree_list(const sward_box_tree *tree, sward_box box, uint32_t *items,
                             uint32_t room);

void sward_box_search_start(sward_box_search *search, const sward_box_tree *tree,
                            sward_capsule capsule);

/* The next item that may touch the capsule, or SWARD_NONE. */
uint32_t sward_box_search_next(sward_box_search *search);

#endif
