/* The sky, clouds and ridges behind the terrain. */
#ifndef SCENES_TERRAIN_SCENERY_H
#define SCENES_TERRAIN_SCENERY_H

#include "gfx/mesh.h"
#include "scenes/stage.h"

enum { SCENERY_LAYERS = 4 };

/* Zeroed is empty. */
typedef struct scenery {
    gfx_mesh square;
    gfx_texture pictures[SCENERY_LAYERS];
} scenery;

bool scenery_load(scenery *backdrop, stage *s, problem *why);
void scenery_draw(const scenery *backdrop, stage *s);
void scenery_destroy(scenery *backdrop);

#endif
