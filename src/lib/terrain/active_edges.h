/* The edges under the sweep line, from lowest to highest: a linked list with a treap over it.
 * The order is the caller's, who inserts by position and walks the tree to search. */
#ifndef SWARD_TERRAIN_ACTIVE_EDGES_H
#define SWARD_TERRAIN_ACTIVE_EDGES_H

#include <stdint.h>

#include "lib/base/alloc.h"
#include "lib/terrain/chain.h"

/* An edge, and the gap above it. */
typedef struct sward_active_edge {
    uint32_t edge;
    uint32_t to;            /* the edge's last point */
    double lowest, highest; /* its y */
    int32_t winding;        /* in the gap */
    bool is_filled;
    sward_chain chain; /* meaningful when the gap is filled */
    uint32_t below, above;
    uint32_t parent, child[2]; /* child[1] is the higher */
} sward_active_edge;

/* Active edge 0 is the floor: no edge, below all others, and winding 0. The list is a ring through
 * it, the tree hangs from its child[1], and a child of 0 is no child. */
enum { SWARD_FLOOR = 0 };

typedef struct sward_active_edges {
    SWARD_ARRAY(sward_active_edge) all;
    uint32_t unused; /* a list through `above` */
    bool
        has_tree; /* not until there are enough active edges for it to beat a walk along the list */
} sward_active_edges;

bool sward_active_edges_create(sward_active_edges *actives);

/* A new active edge just above `below`, or SWARD_FLOOR when memory runs out. Moves the array. */
uint32_t sward_active_edges_insert(sward_active_edges *actives, uint32_t below);
void sward_active_edges_remove(sward_active_edges *actives, uint32_t active);

#endif
