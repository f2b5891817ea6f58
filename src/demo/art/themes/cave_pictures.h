/* The cave theme: plum rock against a blue haze, lit by moss, crystals and fungi. */
#ifndef DEMO_ART_THEMES_CAVE_PICTURES_H
#define DEMO_ART_THEMES_CAVE_PICTURES_H

#include "demo/art/themes/stroke_brushes.h"

extern const ramp cave_rock_shades, cave_moss_shades, cave_amethyst_shades, cave_aqua_shades,
    cave_amber_shades;

/* The ground. */
painter cave_fill, cave_top, cave_top_sprouting, cave_wall, cave_ceiling, cave_platform, cave_seam;
painter cave_cornerstone;

/* Decorations. */
painter cave_amethyst, cave_aquamarine, cave_toadstools, cave_parasol, cave_bonnets, cave_ferns;
painter cave_stalagmites, cave_stalactites, cave_glow_worms;

/* The backdrop. */
painter cave_depths, cave_grove, cave_ridge;

/* A glowing mushroom, from its foot to the middle of its cap's rim. */
typedef struct mushroom {
    float x, y, height, lean;
    float radius, dome; /* of the cap, and its height over that */
    const ramp *cap_shades, *stalk_shades;
    float glow;
} mushroom;

void cave_mushroom(canvas *c, const mushroom *m);

#endif
