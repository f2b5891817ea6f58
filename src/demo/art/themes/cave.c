#include "demo/art/themes/cave_pictures.h"

const ramp cave_rock_shades = {{0x140E26, 0x352650, 0x66508A, 0xB2A0D0}};
const ramp cave_moss_shades = {{0x0E2A44, 0x12686C, 0x2CBC96, 0xC4FFC8}};
const ramp cave_amethyst_shades = {{0x3E1678, 0x9A32C8, 0xF472E2, 0xFFEAFA}};
const ramp cave_aqua_shades = {{0x16308A, 0x1C8CDC, 0x5CE6F6, 0xF0FFFF}};
const ramp cave_amber_shades = {{0x6A1840, 0xD8462E, 0xFFA23A, 0xFFF6C0}};

const picture cave_pictures[] = {
    {"themes/cave/fill.png", 512, 512, OPAQUE_TILE, cave_fill},
    {"themes/cave/grass.png", 1024, 256, SPRITE, cave_top},
    {"themes/cave/grass-2.png", 1024, 256, SPRITE, cave_top_sprouting},
    {"themes/cave/rock.png", 1024, 256, SPRITE, cave_wall},
    {"themes/cave/roots.png", 1024, 256, SPRITE, cave_ceiling},
    {"themes/cave/platform.png", 1024, 256, SPRITE, cave_platform},
    {"themes/cave/seam.png", 1024, 256, SPRITE, cave_seam},
    {"themes/cave/decor-crystals.png", 256, 256, SPRITE, cave_amethyst},
    {"themes/cave/decor-crystals-2.png", 256, 256, SPRITE, cave_aquamarine},
    {"themes/cave/decor-toadstools.png", 256, 256, SPRITE, cave_toadstools},
    {"themes/cave/decor-parasol.png", 256, 256, SPRITE, cave_parasol},
    {"themes/cave/decor-bonnets.png", 128, 128, SPRITE, cave_bonnets},
    {"themes/cave/decor-ferns.png", 256, 256, SPRITE, cave_ferns},
    {"themes/cave/decor-stalagmites.png", 256, 256, SPRITE, cave_stalagmites},
    {"themes/cave/hang-stalactites.png", 128, 256, SPRITE, cave_stalactites},
    {"themes/cave/hang-worms.png", 128, 256, SPRITE, cave_glow_worms},
    {"themes/cave/backdrop-1.png", 2048, 512, SPRITE, cave_depths},
    {"themes/cave/backdrop-2.png", 2048, 512, SPRITE, cave_grove},
    {"themes/cave/backdrop-3.png", 2048, 256, SPRITE, cave_ridge},
    {"themes/cave/grass-outer.png", 256, 256, SPRITE, cave_cornerstone},
    {NULL},
};
