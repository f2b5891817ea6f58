#include "demo/art/themes/desert.h"

const ramp desert_sand_shades = {{0x9A5638, 0xD6965A, 0xF0C688, 0xFFF2CE}};
const ramp desert_stone_shades = {{0x42202F, 0x8A3F32, 0xC66F41, 0xF0B377}};
const ramp desert_pale_shades = {{0x4A2836, 0x99583F, 0xD79A62, 0xFADCA6}};

const picture desert_pictures[] = {
    {"themes/desert/fill.png", 512, 512, OPAQUE_TILE, desert_fill},
    {"themes/desert/grass.png", 1024, 256, SPRITE, desert_sand},
    {"themes/desert/grass-cap.png", 128, 256, SPRITE, desert_sand_cap},
    {"themes/desert/scree.png", 1024, 256, SPRITE, desert_scree},
    {"themes/desert/rock.png", 1024, 256, SPRITE, desert_cliff},
    {"themes/desert/roots.png", 1024, 256, SPRITE, desert_ceiling},
    {"themes/desert/platform.png", 1024, 256, SPRITE, desert_ledge},
    {"themes/desert/platform-cap.png", 128, 256, SPRITE, desert_ledge_cap},
    {"themes/desert/decor-saguaro.png", 256, 512, SPRITE, desert_saguaro},
    {"themes/desert/decor-saguaro-2.png", 256, 512, SPRITE, desert_old_saguaro},
    {"themes/desert/decor-cactus.png", 128, 128, SPRITE, desert_barrels},
    {"themes/desert/decor-cactus-2.png", 256, 256, SPRITE, desert_prickly_pear},
    {"themes/desert/decor-cactus-3.png", 256, 128, SPRITE, desert_agave},
    {"themes/desert/decor-tuft.png", 128, 128, SPRITE, desert_dry_grass},
    {"themes/desert/decor-stone.png", 256, 128, SPRITE, desert_boulders},
    {"themes/desert/decor-hoodoo.png", 256, 256, SPRITE, desert_hoodoo},
    {"themes/desert/decor-skull.png", 128, 128, SPRITE, desert_skull},
    {"themes/desert/hang-root.png", 128, 256, SPRITE, desert_dry_roots},
    {"themes/desert/backdrop-1.png", 1024, 256, SPRITE, desert_clouds},
    {"themes/desert/backdrop-2.png", 2048, 256, SPRITE, desert_far_mesas},
    {"themes/desert/backdrop-3.png", 2048, 512, SPRITE, desert_buttes},
    {"themes/desert/backdrop-4.png", 2048, 512, SPRITE, desert_dunes},
    {NULL},
};
