/* The ribs along which the texture is laid: a band's reaches, placed, with gentle corners bent. */
#ifndef SWARD_TERRAIN_BORDER_RIBS_H
#define SWARD_TERRAIN_BORDER_RIBS_H

#include "lib/terrain/border/band.h"

typedef struct sward_rib {
    sward_point foot, direction; /* a slanting rib's direction is longer than 1 */
    double depth;                /* the tip's distance from the outline */
    double walked;               /* how far the texture has moved on since the wall began */
} sward_rib;

/* Running out of memory sets `failed`. */
typedef struct sward_ribs {
    sward_rib *items;
    size_t count, capacity;
    bool failed;
} sward_ribs;

static inline sward_point sward_rib_tip(const sward_rib *rib) {
    return sward_along(rib->foot, rib->direction, rib->depth);
}

/* How far the texture moves on along a wall and round its corner: the length of the longest rail.
 */
double sward_stretch_length(const sward_band *band, uint32_t wall);

/* Replaces `ribs` with those of a wall and its corner, on a side that has some depth. */
void sward_ribs_place(const sward_band *band, uint32_t wall, int32_t side, sward_ribs *ribs);

#endif
