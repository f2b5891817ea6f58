/* A level as it is shown: the sward_terrain that a game would have, which follows the document. */
#ifndef SCENES_TERRAIN_LIVE_H
#define SCENES_TERRAIN_LIVE_H

#include "lib/level/style_mesh.h"
#include "scenes/terrain/images.h"

/* Zeroed is none. */
typedef struct live_level {
    level_images *images; /* whose pixels the art has borrowed */
    sward_art *art;
    sward_terrain *terrain;
    SWARD_ARRAY(const sward_terrain_chunk *) chunks; /* all of them, in the order to draw them */
} live_level;

/* It has no ground yet. False when memory runs out; destroy it either way. */
bool live_create(live_level *live, level_images *images, const settings *all,
                 const sward_document *content);
void live_destroy(live_level *live);

/* Gives it one group of the ground. One whose style has no art is left out. */
bool live_follow(live_level *live, const sward_ground *ground, uint32_t nth, sward_error *error);

/* Updates the terrain, and lists its chunks. */
bool live_update(live_level *live, const sward_placements *placements, sward_error *error);

/* Null if it has no art. */
const sward_art_style *live_style(const live_level *live, uint32_t style);

/* Grows a box to show all of each decoration. */
sward_box live_with_decorations(const live_level *live, sward_box box);

#endif
