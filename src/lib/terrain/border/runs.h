/* Where each material lies along one ring, with the overlaps, cuts, caps and corners at its ends.
 */
#ifndef SWARD_TERRAIN_BORDER_RUNS_H
#define SWARD_TERRAIN_BORDER_RUNS_H

#include "lib/terrain/border/strip.h"

/* Edges in a row that wear one material. Places are distances walked. */
typedef struct sward_plain_run {
    uint8_t material;
    uint32_t last_edge;
    double from, to;
    double fan; /* how much of a corner's fan lies on each side of its end */
} sward_plain_run;

/* A strip that is yet to be cut into spans, and so counts its places from the ring's start. One
 * that repeats has neither its part nor its u yet, and only a corner has its edge. */
typedef struct sward_run {
    sward_strip strip;
    const sward_edge_material *material;
} sward_run;

typedef SWARD_ARRAY(sward_plain_run) sward_plain_runs;
typedef SWARD_ARRAY(sward_run) sward_runs;

/* `plain` meet end to end from 0. Replaces `runs`, which on a closed ring may reach past both ends.
 * False when memory runs out. */
bool sward_runs_spread(const sward_band *band, const sward_edge_layer *layer,
                       const sward_plain_runs *plain, sward_runs *runs);

#endif
