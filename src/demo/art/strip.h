/* What the border strips share. Heights are shares of the canvas, from its top. */
#ifndef DEMO_ART_STRIP_H
#define DEMO_ART_STRIP_H

#include "demo/art/pictures.h"

/* Where the outline runs: the default of border.outset. */
#define GROUND_LINE 0.4F

/* Somewhere in the `index`th of `count` equal lengths of the strip. */
float strip_place(canvas *c, int32_t index, int32_t count);

/* The shadow on the fill, from the outline inwards. */
void strip_shadow(canvas *c, float fade_from);

/* Opaque paint between two heights, each of which wavers by `waver`. */
void strip_band(canvas *c, float top, float bottom, float waver, colour paint);

/* Stones along the strip, whose middles are near `level`. */
typedef struct course {
    int32_t count;
    float level, scatter;
    float radius, stretch; /* the largest, upright; and how much wider than tall they are */
    const ramp *shades;
    float tone, relief;
} course;

void strip_course(canvas *c, const course *row);

/* Grass whose turf is shallow enough to show a ledge under it. */
void strip_thin_turf(canvas *c);

#endif
