/* How far the border can reach from each place on an outline.
 *
 * A rib stands square on an edge, or fans round a corner. It ends at the band's depth, or sooner
 * at the medial axis, where another part of the outline is as near as its own foot. So the ribs of
 * all rings together cover the band once. Only those ribs are kept where the line of tips bends. */
#ifndef SWARD_TERRAIN_RIBS_H
#define SWARD_TERRAIN_RIBS_H

#include "lib/base/alloc.h"
#include "lib/terrain/box_tree.h"

typedef struct sward_wall {
    sward_point from, to, direction;
    double length;
} sward_wall;

/* One side of an outline. */
typedef struct sward_band {
    const sward_wall *walls;    /* every edge of every ring */
    const sward_box_tree *tree; /* over the walls */
    double side;                /* 1 in the ground, -1 outside it */
    double depth;
} sward_band;

/* Where ribs stand: an edge has two feet and one direction, a slice of a fan the reverse. */
typedef struct sward_site {
    sward_point feet[2], directions[2];
} sward_site;

typedef struct sward_rib {
    sward_point foot, direction;
    double depth;
    double at; /* 0 to 1 along the site */
} sward_rib;

typedef SWARD_ARRAY(sward_rib) sward_ribs;

static inline sward_point sward_rib_tip(const sward_rib *rib) {
    return sward_along(rib->foot, rib->direction, rib->depth);
}

/* Appends the site's ribs in order, at least the two at its ends. False when memory runs out. */
bool sward_ribs_trace(const sward_band *band, const sward_site *site, sward_ribs *ribs);

#endif
