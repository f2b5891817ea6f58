/* What a BVH is made of. Each part holds four of a thing side by side, to be tested at once. */
#ifndef SWARD_MODEL_BVH_TREE_H
#define SWARD_MODEL_BVH_TREE_H

#include "lib/base/alloc.h"
#include "lib/base/simd.h"
#include "lib/model/bvh.h"

enum { SWARD_BVH_MAX_DEPTH = 48 };

/* A ray asks ahead for this much of a node's children, so there is as much room past the last. */
enum { SWARD_BVH_FETCHED_ROWS = 32 };

/* A link is the row at which a node starts, or at which a leaf does with this bit set. */
#define SWARD_BVH_LEAF (UINT32_C(1) << 31)

/* A spare lane has an inside-out box, which no ray enters. */
typedef struct sward_bvh_node {
    float planes[3][2][SWARD_LANES]; /* by axis, the low and the high */
    uint32_t links[SWARD_LANES];
} sward_bvh_node;

/* A spare lane has the triangle SWARD_NONE, and a copy of the first lane's corners. */
typedef struct sward_bvh_leaf {
    float corners[3][3][SWARD_LANES]; /* by axis, then by corner */
    uint32_t triangles[SWARD_LANES];
} sward_bvh_leaf;

typedef struct sward_bvh_row {
    float lanes[SWARD_LANES];
} sward_bvh_row;

/* The children of a node lie one after another, so that they can be fetched together. */
struct sward_bvh {
    SWARD_ARRAY(sward_bvh_row) rows;
    uint32_t root; /* a link, if there are rows */
};

static inline void *sward_bvh_follow(const sward_bvh *bvh, uint32_t link) {
    return bvh->rows.items + (link & ~SWARD_BVH_LEAF);
}

#endif
