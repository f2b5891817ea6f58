/* The border width and fill tile that suit a level. */
#ifndef SWARD_LEVEL_FIT_H
#define SWARD_LEVEL_FIT_H

#include "lib/level/style_mesh.h"

typedef struct sward_level_fit {
    sward_box bounds; /* for an empty level, a page to draw on */
    double width, tile;
} sward_level_fit;

sward_box sward_fit_bounds(const sward_ground *ground);

/* False when memory runs out. */
bool sward_fit_measure(const sward_ground *ground, sward_level_fit *fit);

#endif
