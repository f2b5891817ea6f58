/* What the sky and the sea are drawn with. */
#ifndef SCENES_VOXEL_WEATHER_H
#define SCENES_VOXEL_WEATHER_H

#include "gfx/mesh.h"
#include "scenes/stage.h"

/* Zeroed is empty. */
typedef struct weather {
    bool is_low; /* the quality that it was last loaded for */
    gfx_texture clouds, ripples;
    gfx_mesh square;
    gfx_mesh disc; /* for low quality: x is the turn, and y runs from 0 at the middle to 1 */
} weather;

bool weather_load(weather *w, stage *s, problem *why);
void weather_destroy(weather *w);

#endif
