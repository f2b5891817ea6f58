/* The desert theme: sand over layered sandstone, with cacti, and mesas behind. */
#ifndef DEMO_ART_THEMES_DESERT_H
#define DEMO_ART_THEMES_DESERT_H

#include "demo/art/strip.h"
#include "lib/base/alloc.h"

extern const ramp desert_sand_shades, desert_stone_shades, desert_pale_shades;

painter desert_fill, desert_sand, desert_sand_cap, desert_scree, desert_cliff, desert_ceiling;
painter desert_ledge, desert_ledge_cap;
painter desert_saguaro, desert_old_saguaro, desert_barrels, desert_prickly_pear, desert_agave;
painter desert_dry_grass, desert_boulders, desert_hoodoo, desert_skull, desert_dry_roots;
painter desert_clouds, desert_far_mesas, desert_buttes, desert_dunes;

#endif
