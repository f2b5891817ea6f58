/* How far the border can reach from one wall or one corner: its Voronoi cell, cut off at the
 * band's depth. So the cells of an outline together cover the band exactly once.
 *
 * A rib stands square on a wall, or fans round a corner. It ends at the centre of the largest
 * empty disc that touches the outline at its foot. */
#ifndef SWARD_TERRAIN_BORDER_CELL_H
#define SWARD_TERRAIN_BORDER_CELL_H

#include "lib/base/alloc.h"
#include "lib/terrain/border/nearby.h"

/* A rib at which the line of tips bends. Lengths are shares of the band's depth. */
typedef struct sward_reach {
    double at; /* the distance along the wall, or the corner's t */
    double depth;
} sward_reach;

typedef SWARD_ARRAY(sward_reach) sward_reaches;

typedef struct sward_site {
    const sward_walls *walls;
    const sward_nearby *nearby; /* moved to this wall */
    uint32_t wall;
    uint32_t rivals[2]; /* only the walls from the first up to the second can be in the way */
    const sward_corner *corner; /* the one at the wall's end, or null for the wall itself */
    double side;                /* 1 in the ground, -1 outside it */
    double depth;               /* of the band on that side */
} sward_site;

/* Appends the site's reaches in order, at least the two at its ends. False when memory runs out. */
bool sward_cell_trace(const sward_site *site, sward_reaches *reaches);

#endif
