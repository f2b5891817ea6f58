/* The pixel theme. Its units are whole pixels of the saved picture, and its colours are letters:
 *
 *   k ink      a-e earth    f-i leaves    l-n stone    w white, r red, y yellow, p pink
 *   S-V sky    M-O mountains    A-D hills    o the darker beds of the fill
 *
 * Each run goes from dark to light. Any other character paints nothing. */
#ifndef DEMO_ART_THEMES_PIXEL_H
#define DEMO_ART_THEMES_PIXEL_H

#include "demo/art/pictures.h"
#include "lib/base/alloc.h"

int32_t pixel_width(const canvas *c);
int32_t pixel_height(const canvas *c);

/* From `low` to `high`, both included. */
int32_t pixel_random(canvas *c, int32_t low, int32_t high);

/* An ordered dither: true for about `share` of the pixels. */
bool pixel_dither(int32_t x, int32_t y, float share);

void pixel_put(canvas *c, int32_t x, int32_t y, char ink);
void pixel_box(canvas *c, int32_t x, int32_t y, int32_t width, int32_t height, char ink);
void pixel_disc(canvas *c, int32_t x, int32_t y, int32_t radius, char ink);

/* `rows` is a drawing in letters, each of whose rows ends in a newline. */
void pixel_stamp(canvas *c, int32_t x, int32_t y, const char *rows);

/* Inks the clear pixels that touch paint, in the rows from `top` to just above `end`. */
void pixel_outline(canvas *c, int32_t top, int32_t end, char ink);

painter pixel_fill, pixel_grass, pixel_long_grass, pixel_flowering_grass, pixel_grass_cap;
painter pixel_rock, pixel_roots, pixel_platform, pixel_platform_cap;
painter pixel_grass_outer, pixel_grass_inner, pixel_roots_outer, pixel_roots_inner;
painter pixel_oak, pixel_fir, pixel_bush, pixel_tulip, pixel_daisy, pixel_toadstool, pixel_stone;
painter pixel_signpost, pixel_vine, pixel_short_vine;
painter pixel_sky, pixel_clouds, pixel_mountains, pixel_hills;

#endif
