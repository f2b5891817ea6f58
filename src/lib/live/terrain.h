/* What is inside a sward_terrain. */
#ifndef SWARD_LIVE_TERRAIN_H
#define SWARD_LIVE_TERRAIN_H

#include "lib/live/layer.h"
#include "lib/live/store.h"

typedef SWARD_ARRAY(sward_terrain_fragment) sward_fragments;

struct sward_terrain {
    sward_terrain_options options;
    SWARD_ARRAY(sward_live_layer *) layers; /* in the order that they are drawn */
    sward_store store;

    sward_placements placements;
    double largest;        /* of any that there has been; 0 with none */
    sward_boxes replanted; /* where they have changed since the last update */

    sward_fragments loose, given; /* since the last update, and by it */
    sward_document source;        /* that it was loaded from, or zeroed */
    double skirt;                 /* of that one's paths */
};

/* Null if there is none. */
const sward_live_layer *sward_terrain_find(const sward_terrain *terrain, sward_terrain_layer name);

/* As sward_terrain_set(), from a group's outline, paths and overrides. */
bool sward_terrain_set_group(sward_terrain *terrain, uint32_t group, const sward_style_mesh *shape,
                             sward_error *error);

#endif
