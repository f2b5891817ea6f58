/* What a BVH is made of. Each part holds four of a thing side by side, to be tested at once. */
#ifndef SWARD_MODEL_BVH_TREE_H
#define SWARD_MODEL_BVH_TREE_H

#include "lib/base/alloc.h"
#include "lib/base/lanes.h"
#include "lib/model/bvh.h"

enum { SWARD_BVH_MAX_DEPTH = 48 };

/* A link is the index of a node, or that of a leaf with this bit set. */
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

struct sward_bvh {
    SWARD_ARRAY(sward_bvh_node) nodes;
    SWARD_ARRAY(sward_bvh_leaf) leaves;
    uint32_t root; /* a link, if there are leaves */
};

#endif
