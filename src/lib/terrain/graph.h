/* Outlines as points and edges, in the order that the sweep meets them. */
#ifndef SWARD_TERRAIN_GRAPH_H
#define SWARD_TERRAIN_GRAPH_H

#include "lib/terrain/rings.h"

typedef struct sward_edge {
    uint32_t from, to;
    int32_t winding; /* what crossing it from its right to its left adds to the winding number */
} sward_edge;

/* Zeroed is empty. */
typedef struct sward_graph {
    SWARD_ARRAY(sward_point) points;
    SWARD_ARRAY(sward_edge) edges;
    sward_fill_rule rule;
} sward_graph;

/* A winding that fills whatever the rule says. Its negative clears. */
enum { SWARD_ALWAYS_FILLED = 1 << 29 };

static inline bool sward_graph_fills(sward_fill_rule rule, int32_t winding) {
    return winding > SWARD_ALWAYS_FILLED / 2 ||
           (winding > -SWARD_ALWAYS_FILLED / 2 && sward_rule_fills(rule, winding));
}

/* These are false when memory runs out. */
bool sward_graph_add_rings(sward_graph *graph, const sward_rings *rings);
bool sward_graph_add_segments(sward_graph *graph, const sward_segment *segments, size_t count,
                              int32_t winding);

/* Afterwards the points are distinct and sorted by x, then y. Each edge runs from an earlier
 * point to a later one, and they are sorted by first point, then from lowest to highest. Equal
 * edges are one, and those that cancel under the rule are gone. */
bool sward_graph_sort(sward_graph *graph);

void sward_graph_destroy(sward_graph *graph);

#endif
