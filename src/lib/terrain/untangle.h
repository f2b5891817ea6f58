/* Splits a graph's edges where they cross or touch. */
#ifndef SWARD_TERRAIN_UNTANGLE_H
#define SWARD_TERRAIN_UNTANGLE_H

#include "lib/terrain/graph.h"
#include "sward/error.h"

enum { SWARD_UNTANGLE_ROUNDS = 24 };

/* A crossing is rounded to a point that doubles can hold, which bends both edges and may make new
 * crossings. So sort and sweep again, and call this with the next `round` while any remain: each
 * round snaps to a coarser grid, starting a few bits above the precision of the coordinates. */
bool sward_untangle(sward_graph *graph, uint32_t round, sward_error *error);

/* A first round for a graph that is known to cross in this box, which spares a sweep. */
bool sward_untangle_within(sward_graph *graph, sward_box box, sward_error *error);

/* Several rounds, with no sweep, that move none of the graph's own points and leave it sorted. What
 * is within 2^coarseness steps of the finest grid touches. A crossing may be left. */
bool sward_untangle_in_place(sward_graph *graph, uint32_t coarseness, sward_error *error);

#endif
