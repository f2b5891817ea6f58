/* A strip that goes straight on past a corner leaves its own cell. This finds what else of its
 * material is in the way there. */
#ifndef SWARD_TERRAIN_BORDER_LEEWAY_H
#define SWARD_TERRAIN_BORDER_LEEWAY_H

#include "lib/terrain/border/band.h"

typedef struct sward_overrun {
    uint32_t edge;
    int32_t end, side;
    uint32_t material;
    double depths[SWARD_SIDES]; /* of the material */
    double length;
} sward_overrun;

/* The least distance past the corner, and the least depth, at which something is in the way.
 * Infinite if nothing is. */
sward_point sward_leeway(const sward_band *band, const sward_overrun *overrun);

#endif
