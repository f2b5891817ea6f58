/* Where each texture lies along one ring, with the overlaps, tapers and caps at its ends. */
#ifndef SWARD_TERRAIN_BORDER_COATS_H
#define SWARD_TERRAIN_BORDER_COATS_H

#include "lib/base/alloc.h"
#include "lib/terrain/parts.h"

/* Places are distances walked. */
typedef struct sward_coat {
    sward_part part;
    double from, to;
    double tapers[2]; /* the length of each end's, or 0 */
    double fan;       /* of a run: how much of a corner's fan lies on each side of its end */
    bool is_mirrored; /* a cap on a left-hand end */
} sward_coat;

typedef SWARD_ARRAY(sward_coat) sward_coats;

typedef struct sward_coat_options {
    double width;
    double cap_length; /* 0 if ends taper instead */
    bool is_open;
} sward_coat_options;

/* `runs` meet end to end from 0, and are the parts that the walls wear. Replaces `coats`, none of
 * which is bare. On a closed ring they may reach past both ends. False when memory runs out. */
bool sward_coats_spread(const sward_coats *runs, const sward_coat_options *options,
                        sward_coats *coats);

#endif
