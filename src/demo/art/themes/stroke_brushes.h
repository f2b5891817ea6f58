/* The brushes that the snow and the cave share. Lengths are in the canvas's texels, angles are from
 * straight up and clockwise, and the light comes from the upper left. */
#ifndef DEMO_ART_THEMES_STROKE_BRUSHES_H
#define DEMO_ART_THEMES_STROKE_BRUSHES_H

#include "demo/art/pictures.h"
#include "lib/base/alloc.h"

typedef struct lump {
    float x, y, x_radius, y_radius, tilt;
} lump;

/* Something soft, such as snow or moss. */
typedef struct padding {
    const ramp *shades;
    float tone, relief;
    float blend;  /* the distance over which lumps melt into each other */
    float ragged; /* how far the outline wanders */
    float shadow; /* how strongly it darkens the paint beneath it */
} padding;

void stroke_heap(canvas *c, const padding *p, const lump *lumps, size_t count);

/* An icicle, a stalactite or, if its length is negative, a stalagmite. */
typedef struct spike {
    float x, y, length, width;
    const ramp *shades;
    float root_tone, tip_tone, relief;
    float knobbly; /* 0 is smooth, and 1 is ringed like dripstone */
} spike;

void stroke_spike(canvas *c, const spike *s);

/* A round stem on a quadratic curve from the first point to the last. */
typedef struct limb {
    float x[3], y[3], widths[2];
    const ramp *shades;
    float tones[2];
} limb;

void stroke_limb(canvas *c, const limb *l);

/* A pointed prism that grows from x and y. */
typedef struct crystal {
    float x, y, length, width, angle;
    const ramp *shades;
    float tone;
} crystal;

void stroke_crystal(canvas *c, const crystal *k);

/* A fan of crystals round `tallest`, with `pairs` of ever smaller ones beside it. */
void stroke_cluster(canvas *c, const crystal *tallest, int32_t pairs);

/* Light that brightens the paint and hangs in the air. */
void stroke_glow(canvas *c, float x, float y, float radius, uint32_t rgb, float strength);
void stroke_glint(canvas *c, float x, float y, float radius, uint32_t rgb);

/* Tints the paint, by nothing at `from` and by `strength` at `to`: shares of the height. */
void stroke_haze(canvas *c, uint32_t rgb, float from, float to, float strength);

/* The stone at a place in a mosaic that repeats with the canvas. */
typedef struct mosaic_stone {
    uint32_t hash;
    float offset[2]; /* from its middle, in cells */
    float inset;     /* from its nearest joint, likewise */
    float facing;    /* 1 if that side faces the light, and -1 if it faces away */
} mosaic_stone;

mosaic_stone stroke_mosaic(const canvas *c, float x, float y, int32_t across, int32_t down,
                           uint32_t seed);

#endif
