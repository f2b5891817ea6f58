/* The edges round a short run of the outline. Sifting this list for each cell in the run is much
 * quicker than searching the tree each time. */
#ifndef SWARD_TERRAIN_BORDER_NEARBY_H
#define SWARD_TERRAIN_BORDER_NEARBY_H

#include "lib/terrain/border/edges.h"

enum { SWARD_NEARBY_MOST = 128 };

/* Zeroed is ready. Each edge is held as the circle round it. */
typedef struct sward_nearby {
    uint32_t run[2]; /* the list serves the edges from the first up to the second */
    bool is_crowded; /* there are too many to list, so use the tree */
    uint32_t count;
    uint32_t edges[SWARD_NEARBY_MOST];
    sward_point middles[SWARD_NEARBY_MOST];
    double radii[SWARD_NEARBY_MOST];
} sward_nearby;

/* Sees that the list has every edge within `reach` of this one. */
void sward_nearby_move(sward_nearby *nearby, const sward_border_edges *edges, uint32_t edge,
                       double reach);

/* Those that may be within `radius` of the segment that runs `half_length` each way from `middle`.
 * Returns how many. */
uint32_t sward_nearby_sift(const sward_nearby *nearby, sward_point middle, sward_point direction,
                           double half_length, double radius, uint32_t found[SWARD_NEARBY_MOST]);

#endif
