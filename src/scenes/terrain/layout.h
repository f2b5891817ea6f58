/* How the settings, a style's measures and its theme lay its images on the ground. */
#ifndef SCENES_TERRAIN_LAYOUT_H
#define SCENES_TERRAIN_LAYOUT_H

#include "lib/level/style_mesh.h"
#include "lib/mesh/flat_mesh.h"
#include "scenes/terrain/images.h"

/* One image in one role. */
typedef struct style_part {
    const level_image *image;
    sward_flat_role role;
    sward_texture_slot slot; /* that it is most like; SWARD_TEXTURE_SLOTS for decorations */
    const char *item;
    uint32_t which;
    float sway;
} style_part;

enum { MOST_PARTS = 3 + SWARD_MAX_STRIPS * ITEM_FILES };

/* In the order that they are drawn. They point into the level's images. */
typedef struct style_parts {
    style_part items[MOST_PARTS];
    uint32_t count;
} style_parts;

/* The style must be one of those that were read. */
void layout_parts(const level_images *images, uint32_t style, style_parts *parts);
void layout_params(const level_images *images, const settings *all, const sward_document *content,
                   uint32_t style, sward_style_params *params);

/* Gives each group its params. One whose style was not read is left with none, and so is bare. */
void layout_ground(const level_images *images, const settings *all, const sward_document *content,
                   sward_ground *ground);

/* As exports and the editor call it. */
sward_name style_part_name(const style_part *part);

void layout_apply_presets(const theme *t, settings *all);

/* Does that for the level's theme, and gives the defaults that suit its images and a level that
 * wants this width and tile. */
void layout_suggest(const level_images *images, double width, double tile, settings *all);

#endif
