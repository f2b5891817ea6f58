/* A bounding volume hierarchy whose nodes have 16 children, side by side to be tested at once.
 * Its leaves are its owner's: the triangles of a mesh, or the instances of a scene. */
#ifndef SWARD_MODEL_BVH_H
#define SWARD_MODEL_BVH_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#include "lib/base/space.h"

enum { SWARD_BVH_WIDTH = 16, SWARD_BVH_MAX_DEPTH = 64, SWARD_BVH_MAX_ITEMS = 1 << 27 };

/* A link is where a node or a leaf starts, in steps of this many bytes from the root. */
enum { SWARD_BVH_STEP = 8 };

/* A ray asks ahead for this many bytes at a link, so there is as much room past the last. */
enum { SWARD_BVH_FETCHED = 448 };

/* More than the tests of a box and of a triangle can move a point between them by rounding, as a
 * share of its largest coordinate plus the largest of the ray's origin. Boxes are grown by the
 * first part when they are stored, and rays thickened by the second. */
#define SWARD_BVH_ROUNDING (8 * FLT_EPSILON)

/* Eight cache lines. A spare lane has the link 0, and an inside-out box that no ray enters. */
typedef struct sward_bvh_node {
    float planes[3][2][SWARD_BVH_WIDTH]; /* by axis, the low and the high */
    uint32_t links[SWARD_BVH_WIDTH];
    uint32_t slot; /* in its parent: that node's link plus the lane */
    uint32_t padding[SWARD_BVH_WIDTH - 1];
} sward_bvh_node;

typedef struct sward_bvh {
    sward_bvh_node *nodes; /* the root first, and a parent before its children */
    void *leaves;
    size_t leaf_count;
    uint32_t first_leaf; /* as a link; all before it are nodes */
    void *block;         /* holds both, aligned to a cache line */
} sward_bvh;

static inline void *sward_bvh_follow(const sward_bvh *bvh, uint32_t link) {
    return (char *)bvh->nodes + (size_t)link * SWARD_BVH_STEP;
}

/* A thing to be put in a leaf. */
typedef struct sward_bvh_item {
    float corners[7]; /* the low and the high, finite, and a 0 so that either loads as four */
    uint32_t index;
} sward_bvh_item;

static inline sward_bvh_item sward_bvh_item_of(sward_bounds b, size_t index) {
    return (sward_bvh_item){{b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z, 0},
                            (uint32_t)index};
}

/* Shapes the tree, and shuffles `items`. Each leaf is whole steps long, and starts with the indices
 * of `leaf_width` items, where SWARD_NONE fills spare places. The rest of it, and the boxes, are
 * left for sward_bvh_refit(). False when memory runs out. */
bool sward_bvh_build(sward_bvh_item *items, size_t count, size_t leaf_width, size_t leaf_bytes,
                     sward_bvh *bvh);

/* Brings a leaf up to date, and gives its box, which may be empty. `slot` is as for a node. */
typedef sward_bounds sward_bvh_fitter(void *user, void *leaf, uint32_t slot);

void sward_bvh_refit(sward_bvh *bvh, sward_bvh_fitter *fit, void *user);

/* Changes the box of one leaf, and those above it. */
void sward_bvh_move(sward_bvh *bvh, uint32_t slot, sward_bounds bounds);

sward_bounds sward_bvh_bounds(const sward_bvh *bvh);

/* Safe on a zeroed one. */
void sward_bvh_destroy(sward_bvh *bvh);

#endif
