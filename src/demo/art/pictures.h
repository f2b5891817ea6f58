/* The pictures in assets/. Each function paints a whole, blank canvas. The numbers in them are
 * brushwork, chosen by eye. */
#ifndef DEMO_ART_PICTURES_H
#define DEMO_ART_PICTURES_H

#include "demo/art/canvas.h"

typedef void painter(canvas *c);

typedef enum picture_kind { SPRITE, TILE, OPAQUE_TILE } picture_kind;

typedef struct picture {
    const char *name;      /* from assets/ */
    int32_t width, height; /* powers of two */
    picture_kind kind;
    painter *paint;
} picture;

/* The themes', in themes/. Each list ends with a null name. */
extern const picture meadow_pictures[], snow_pictures[], desert_pictures[], cave_pictures[],
    pixel_pictures[];

extern const ramp grass_shades, dirt_shades, rock_shades, root_shades, crag_shades;

/* The terrain scene. */
painter paint_grass_edge, paint_rock_edge, paint_roots_edge, paint_platform;
painter paint_soil, paint_bedrock;
painter paint_clouds, paint_far_ridge, paint_middle_ridge, paint_near_ridge;

/* Voxel tiles. */
painter paint_grass, paint_meadow, paint_straw, paint_moss, paint_heather;
painter paint_dirt, paint_sand, paint_snow, paint_gravel, paint_mud;
painter paint_rock, paint_sandstone, paint_basalt, paint_clay, paint_cobbles, paint_ice;

/* Data, not colour: the slope of ripples in red and green, and broad patches in blue. */
painter paint_ripples;

/* For the materials that look different from above and from the side. */
painter paint_dirt_side, paint_sandstone_top, paint_basalt_top;

/* The model scene. */
painter paint_grid, paint_bricks, paint_limestone, paint_pot, paint_toadstool;
painter paint_split_leaf, paint_fern, paint_ivy, paint_tuft, paint_daisies, paint_lupins;

/* Writes the six faces of its sky box. */
bool paint_sky(const char *folder, problem *why);

#endif
