/* A live level's decorations, which are scattered again only as far as a change can reach. */
#ifndef SWARD_LIVE_SCATTER_H
#define SWARD_LIVE_SCATTER_H

#include "lib/live/packer.h"
#include "lib/live/terrain.h"

/* Stages the batches of one layer that have changed. False when memory runs out. */
bool sward_update_decorations(sward_packer *p, const sward_terrain *terrain, uint32_t nth);

/* As sward_decoration_seat(). Null if there is no seat, or no memory. */
const sward_live_layer *sward_terrain_find_seat(const sward_terrain *terrain,
                                                const sward_placement *placement,
                                                sward_decoration *seated);

#endif
