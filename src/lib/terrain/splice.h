/* Carves a shape out of an outline, or adds one, by replacing only the edges that it comes near.
 *
 * Those edges and the brush's are split where they meet, each piece is kept or dropped by the
 * winding numbers beside it, and what is kept is linked to the rest. */
#ifndef SWARD_TERRAIN_SPLICE_H
#define SWARD_TERRAIN_SPLICE_H

#include "lib/terrain/outline.h"

/* An edge that stays, and that led into one which goes, or out of it. */
typedef struct sward_stub {
    uint32_t edge, neighbour;
    bool leads_out;
} sward_stub;

/* A change that has been linked in but is not yet in the tree. Zeroed is none. */
typedef struct sward_splice {
    sward_edge_list removed, added;
    sward_edge_list cut; /* of those added, the ones that are the brush's own */
    SWARD_ARRAY(sward_stub) stubs;
} sward_splice;

/* `brush` is a fill's outline. New edges are cut to `longest`. If nothing would change, or on
 * failure, the splice is empty. Otherwise keep it or undo it before anything else is done. */
bool sward_splice_begin(sward_splice *splice, sward_outline *outline, const sward_rings *brush,
                        bool adds, double longest, sward_error *error);

/* Neither can fail, and both free the splice. `removed` may by then have more edges, even some that
 * were added. */
void sward_splice_keep(sward_splice *splice, sward_outline *outline);
void sward_splice_undo(sward_splice *splice, sward_outline *outline);

#endif
