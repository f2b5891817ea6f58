/* The settings that lay a level's images on the ground, given to the library and taken from it. */
#ifndef SCENES_TERRAIN_LAYOUT_H
#define SCENES_TERRAIN_LAYOUT_H

#include "lib/level/art.h"
#include "lib/mesh/flat_mesh.h"
#include "scenes/terrain/images.h"

typedef sward_style_part style_part;
typedef sward_style_parts style_parts;

/* The art of the styles that were read, as the settings lay it now. It borrows the images' pixels,
 * so hold those for as long. Null when memory runs out. */
sward_art *layout_art(const level_images *images, const settings *all,
                      const sward_document *content);

/* The style must be one of those that were read. */
static inline void layout_parts(const level_images *images, uint32_t style, style_parts *parts) {
    sward_layout_parts(images, style, parts);
}
void layout_params(const level_images *images, const settings *all, const sward_document *content,
                   uint32_t style, sward_style_params *params);

/* Gives each group its params. One whose style was not read is left with none, and so is bare. */
void layout_ground(const level_images *images, const settings *all, const sward_document *content,
                   sward_ground *ground);

bool level_image_is_nearest(const level_image *image, const settings *all);

/* As exports and the editor call it. */
sward_name style_part_name(const style_part *part);

void layout_apply_presets(const sward_theme *t, settings *all);

/* Does that for the level's theme, and gives the defaults that suit its images and a level that
 * wants this width and tile. */
void layout_suggest(const level_images *images, double width, double tile, settings *all);

#endif
