/* The sky, clouds and ridges behind the terrain. */
#ifndef SCENES_TERRAIN_SCENERY_H
#define SCENES_TERRAIN_SCENERY_H

#include "scenes/stage.h"
#include "scenes/terrain/cutout.h"

enum { SCENERY_LAYERS = 4 };

typedef struct scenery_layer {
    gfx_texture picture;
    cutout shape;
    int32_t rows, level; /* of the whole picture, and which of its mips this is */
} scenery_layer;

/* Zeroed is empty. */
typedef struct scenery {
    gfx_mesh square, grid; /* the sky, which at low quality is coloured at its vertices */
    scenery_layer layers[SCENERY_LAYERS];
} scenery;

/* False once the window's height has changed so much that it should be loaded again. */
bool scenery_suits(const scenery *backdrop, const stage *s);
bool scenery_load(scenery *backdrop, stage *s, problem *why);
void scenery_draw(const scenery *backdrop, stage *s);
void scenery_destroy(scenery *backdrop);

#endif
