/* A floating-point picture that wraps round, and the brushes that paint on it. */
#ifndef DEMO_ART_CANVAS_H
#define DEMO_ART_CANVAS_H

#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/texture/image.h"
#include "platform/problem.h"

#define ART_TAU (2 * (float)SWARD_PI)

/* Pictures are painted this many times larger each way, and averaged down. */
enum { CANVAS_OVERSAMPLE = 2 };

#define ART_SHADOW 0x1C1220

/* sRGB, 0 to 1. */
typedef struct colour {
    float r, g, b;
} colour;

/* Four colours from dark to light, as 0xRRGGBB. */
typedef struct ramp {
    uint32_t stops[4];
} ramp;

/* In a sprite `alpha` is coverage, and the colour is premultiplied. In a tile it is height. */
typedef struct texel {
    colour colour;
    float alpha;
} texel;

typedef struct canvas {
    texel *texels;
    int32_t width, height; /* as painted; the brushes' units are these texels */
    bool is_tile;          /* it wraps from top to bottom too, and is opaque */
    uint32_t random;
} canvas;

/* One of the four bytes of a hash, from -0.5 to 0.5. */
static inline float byte_of(uint32_t hash, uint32_t which) {
    return (float)(hash >> 8 * which & 255) / 255 - 0.5F;
}

colour colour_of(uint32_t rgb);
colour colour_mix(colour a, colour b, float share);
colour colour_scale(colour a, float factor);
colour ramp_at(const ramp *shades, float tone);

/* The size is that of the saved picture. */
bool canvas_create(canvas *c, int32_t width, int32_t height, bool is_tile, uint32_t seed,
                   problem *why);

/* Averages it down to its true size. The caller owns `image`. */
bool canvas_resolve(const canvas *c, sward_image *image, problem *why);
bool picture_save(const sward_image *image, const char *name, problem *why);

/* Writes a PNG, and frees the canvas. */
bool canvas_save(canvas *c, const char *name, problem *why);

float canvas_random(canvas *c, float low, float high);

/* Noise that repeats with the canvas, with so many features across it and down it. */
float canvas_noise(const canvas *c, float x, float y, int32_t across, int32_t down, int32_t octaves,
                   uint32_t seed);

/* Null above or below a sprite. */
texel *canvas_at(const canvas *c, int32_t x, int32_t y);

/* Lays paint over a texel. In a tile it also moves the height towards `height`. */
void canvas_dab(canvas *c, int32_t x, int32_t y, colour paint, float opacity, float height);

/* Darkens the paint on a texel, or deepens a shadow there, and leaves the air clear. */
void canvas_shade(canvas *c, int32_t x, int32_t y, float strength);

/* Turns the picture upside down, by half a turn. */
void canvas_turn(canvas *c);

/* A soft-edged ellipse: `softness` is the share of its radius over which it fades. */
typedef struct blot {
    float x, y, x_radius, y_radius, softness, opacity, height;
    colour paint;
} blot;

void canvas_blot(canvas *c, const blot *b);

/* A curved, tapered blade or stalk. Angles are from straight up, clockwise. */
typedef struct blade {
    float x, y, length, width, angle, curl;
    const ramp *shades;
    float root_tone, tip_tone;
} blade;

/* Returns the blade with x and y moved to its tip. */
blade canvas_blade(canvas *c, const blade *b);

/* A lit, lumpy stone with its shadow. */
void canvas_pebble(canvas *c, float x, float y, float radius, const ramp *shades, float tone);
void canvas_flower(canvas *c, float x, float y, float radius, colour petals);

/* An angular stone with flat faces, lit from above. It casts a shadow on the paint behind it. */
typedef struct boulder {
    float x, y, x_radius, y_radius, tilt;
    const ramp *shades;
    float tone;
    float relief;     /* 1 stands out, and 0 is flat */
    float squareness; /* 1 turns its sides towards those of a block */
} boulder;

void canvas_boulder(canvas *c, const boulder *b);

/* These hang from x and y, and wander on the way down. */
void canvas_root(canvas *c, float x, float y, float length, float width, float tone);
void canvas_vine(canvas *c, float x, float y, float length);

/* A root that sags by `depth` from x and y, and goes back in further along. */
void canvas_swag(canvas *c, float x, float y, float depth, float tone);

#endif
