/* The sky, clouds and ridges behind the terrain. */
#ifndef SCENES_TERRAIN_BACKDROP_H
#define SCENES_TERRAIN_BACKDROP_H

#include "core/context.h"
#include "scenes/terrain/cutout.h"

enum { BACKDROP_LAYERS = 4 };

typedef struct backdrop_layer {
    gfx_texture picture;
    cutout shape;
} backdrop_layer;

/* Zeroed is empty. */
typedef struct backdrop {
    gfx_mesh square, grid; /* the sky, which at low quality is coloured at its vertices */
    backdrop_layer layers[BACKDROP_LAYERS];
} backdrop;

extern const shader terrain_sky_shader, backdrop_shader;

/* Changes when the window's height has changed so much that it should be loaded again. */
uint64_t backdrop_key(int32_t window_height);

/* Fills one empty layer, with no GL. `limit` is a texture's longest side. */
bool backdrop_stage(backdrop_layer *layer, size_t index, workspace *ws, int32_t limit,
                    int32_t window_height, problem *why);
bool backdrop_upload(backdrop *b, problem *why);
void backdrop_draw(const backdrop *b, context *c);
void backdrop_destroy(backdrop *b);

#endif
