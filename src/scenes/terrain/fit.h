/* The border width and fill tile that suit a level. */
#ifndef SCENES_TERRAIN_FIT_H
#define SCENES_TERRAIN_FIT_H

#include "lib/level/style_mesh.h"

typedef struct level_fit {
    sward_box bounds; /* for an empty level, a page to draw on */
    double width, tile;
} level_fit;

sward_box fit_bounds(const sward_ground *ground);

/* Those, grown to show all of each decoration. */
sward_box fit_subject(const sward_ground *ground);

/* False when memory runs out. */
bool fit_measure(const sward_ground *ground, level_fit *fit);

#endif
