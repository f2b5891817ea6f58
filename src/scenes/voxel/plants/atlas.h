/* The stock plants' one texture, which is painted at start-up. Leaves, bark and stone are painted
 * about a middle grey, for a plant's own colour to be multiplied by. */
#ifndef SCENES_VOXEL_PLANTS_ATLAS_H
#define SCENES_VOXEL_PLANTS_ATLAS_H

#include "lib/texture/image.h"

typedef enum plant_sprite {
    SPRITE_LEAVES,
    SPRITE_FIR_TIER,
    SPRITE_GRASS,
    SPRITE_FIR_BOUGH,
    SPRITE_TALL_GRASS,
    SPRITE_FROND,
    SPRITE_DAISY,
    SPRITE_BUTTERCUP,
    SPRITE_POPPY,
    SPRITE_LUPIN,
    SPRITE_BARK,
    SPRITE_STONE,
    SPRITE_CACTUS,
    SPRITE_CROWN,
    PLANT_SPRITES,
} plant_sprite;

/* The image is twice as wide as `height`, which is a power of two. False when memory runs out. */
bool plant_atlas_paint(int32_t height, sward_image *image);

/* From a place on a sprite, where x runs from 0 to 1 rightwards and y upwards. */
void plant_atlas_uv(plant_sprite sprite, float x, float y, float uv[2]);

#endif
