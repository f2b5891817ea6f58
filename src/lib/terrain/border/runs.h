/* Where each texture lies along one ring, with the overlaps, tapers and caps at its ends. */
#ifndef SWARD_TERRAIN_BORDER_RUNS_H
#define SWARD_TERRAIN_BORDER_RUNS_H

#include "lib/base/alloc.h"
#include "lib/terrain/texture_slot.h"

/* Places are distances walked. */
typedef struct sward_run {
    sward_texture_slot slot;
    double from, to;
    double tapers[2]; /* the length of each end's, or 0 */
    double fan;       /* of a run: how much of a corner's fan lies on each side of its end */
    bool is_mirrored; /* a cap on a left-hand end */
} sward_run;

typedef SWARD_ARRAY(sward_run) sward_runs;

typedef struct sward_run_options {
    double width;
    double cap_length; /* 0 if ends taper instead */
    bool is_open;
} sward_run_options;

/* `plain_runs` meet end to end from 0, and are the slots of the edges. Replaces `runs`, none of
 * which is bare. On a closed ring they may reach past both ends. False when memory runs out. */
bool sward_runs_spread(const sward_runs *plain_runs, const sward_run_options *options,
                       sward_runs *runs);

#endif
