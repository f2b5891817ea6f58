/* How far the border can reach from one edge or one corner: its Voronoi cell, cut off at the
 * band's depth. So the cells of an outline together cover the band exactly once.
 *
 * A cross-section stands square on an edge, or fans round a corner. It ends at the centre of the
 * largest empty disc that touches the outline at its foot. Only edges that share a material are
 * rivals in that way. Any other is a wall, which a cross-section goes right up to. */
#ifndef SWARD_TERRAIN_BORDER_CELL_H
#define SWARD_TERRAIN_BORDER_CELL_H

#include "lib/base/alloc.h"
#include "lib/terrain/border/nearby.h"

/* A point at which the cell's far boundary bends. Lengths are shares of the band's depth. */
typedef struct sward_offset_sample {
    double at; /* the distance along the edge, or the corner's t */
    double depth;
} sward_offset_sample;

typedef SWARD_ARRAY(sward_offset_sample) sward_offset_samples;

typedef struct sward_site {
    const sward_border_edges *edges;
    const sward_nearby *nearby; /* moved to this edge */
    uint32_t edge;
    uint32_t rivals[2]; /* only the edges from the first up to the second can be in the way */
    const sward_corner *corner; /* the one at the edge's end, or null for the edge itself */
    double side;                /* 1 in the ground, -1 outside it */
    double depth;               /* to trace it to */
    double reach;               /* that, over the band's depth on this side */
    uint32_t covers;            /* its materials */
} sward_site;

/* Appends the site's samples in order, at least the two at its ends. False when memory runs out. */
bool sward_cell_trace(const sward_site *site, sward_offset_samples *samples);

#endif
