/* The snow theme: a clear winter sunrise, with rosy light and blue shadows. */
#ifndef DEMO_ART_THEMES_SNOW_PICTURES_H
#define DEMO_ART_THEMES_SNOW_PICTURES_H

#include "demo/art/themes/stroke_brushes.h"

extern const ramp snow_white_shades, snow_ice_shades, snow_rock_shades;

/* The ground. */
painter snow_fill, snow_top, snow_cornice, snow_wall, snow_ceiling, snow_platform;

/* Decorations. */
painter snow_fir, snow_young_fir, snow_berries, snow_reeds, snow_stones, snow_shards;
painter snow_snowman, snow_lantern, snow_icicles;

/* The backdrop. */
painter snow_clouds, snow_peaks, snow_hills, snow_forest;

void snow_icicle(canvas *c, float x, float y, float length, float width);

#endif
