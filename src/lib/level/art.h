/* What the library and the program do with a sward_art, beyond sward/art.h. */
#ifndef SWARD_LEVEL_ART_H
#define SWARD_LEVEL_ART_H

#include "lib/level/art_layout.h"

/* Null if it has no such style, or that style has no art. `art` may be null. */
const sward_style_params *sward_art_params(const sward_art *art, uint32_t style);

/* Null if there is no such part. */
const sward_art_image *sward_art_part_image(const sward_art *art, uint32_t style, uint32_t part);

/* Lays every style that was read. It borrows the pixels, and nothing else. Null when memory runs
 * out. */
sward_art *sward_art_lay(const sward_level_images *images, const sward_art_settings *all,
                         const sward_document *content);

/* These are for making one. The first takes the pixels that it has borrowed out of `images`. The
 * second takes those of `image`, even if it fails, and must come after that. The third replaces
 * any value of the same name. They are false when memory runs out. */
void sward_art_take_pixels(sward_art *art, sward_level_images *images);
bool sward_art_add_backdrop(sward_art *art, const sward_theme *t, const sward_theme_item *item,
                            sward_image *image);
bool sward_art_set_uniform(sward_art *art, const sward_preset *uniform);

/* Gives the settings what the options give. Refuses a value that is out of range. */
bool sward_art_settings_take(sward_art_settings *all, const sward_art_options *options,
                             sward_error *error);

/* A uniform of the stock shaders that a theme or a level may set, or null. */
const sward_value_type *sward_art_uniform_type(const char *name);

#endif
