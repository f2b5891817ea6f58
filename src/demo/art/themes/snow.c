#include "demo/art/themes/snow_pictures.h"

const ramp snow_white_shades = {{0x6F8AD0, 0xA6BEEC, 0xE2ECFB, 0xFFFFFF}};
const ramp snow_ice_shades = {{0x2F6BBE, 0x5DB2E6, 0xAEE9F8, 0xFFFFFF}};
const ramp snow_rock_shades = {{0x1A2148, 0x34497F, 0x6184B8, 0xB4D2EC}};

const picture snow_pictures[] = {
    {"themes/snow/fill.png", 512, 512, OPAQUE_TILE, snow_fill},
    {"themes/snow/grass.png", 1024, 256, SPRITE, snow_top},
    {"themes/snow/grass-cap.png", 128, 256, SPRITE, snow_cornice},
    {"themes/snow/rock.png", 1024, 256, SPRITE, snow_wall},
    {"themes/snow/roots.png", 1024, 256, SPRITE, snow_ceiling},
    {"themes/snow/platform.png", 1024, 256, SPRITE, snow_platform},
    {"themes/snow/decor-fir.png", 256, 512, SPRITE, snow_fir},
    {"themes/snow/decor-fir-2.png", 256, 256, SPRITE, snow_young_fir},
    {"themes/snow/decor-berries.png", 256, 256, SPRITE, snow_berries},
    {"themes/snow/decor-reeds.png", 128, 128, SPRITE, snow_reeds},
    {"themes/snow/decor-stones.png", 256, 128, SPRITE, snow_stones},
    {"themes/snow/decor-shards.png", 256, 256, SPRITE, snow_shards},
    {"themes/snow/decor-snowman.png", 256, 256, SPRITE, snow_snowman},
    {"themes/snow/decor-lantern.png", 256, 256, SPRITE, snow_lantern},
    {"themes/snow/hang-icicles.png", 128, 256, SPRITE, snow_icicles},
    {"themes/snow/hang-icicles-2.png", 64, 256, SPRITE, snow_icicles},
    {"themes/snow/hang-icicles-3.png", 64, 128, SPRITE, snow_icicles},
    {"themes/snow/backdrop-1.png", 1024, 256, SPRITE, snow_clouds},
    {"themes/snow/backdrop-2.png", 2048, 512, SPRITE, snow_peaks},
    {"themes/snow/backdrop-3.png", 2048, 256, SPRITE, snow_hills},
    {"themes/snow/backdrop-4.png", 2048, 256, SPRITE, snow_forest},
    {NULL},
};
