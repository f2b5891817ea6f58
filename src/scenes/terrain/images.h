/* The images of a level's styles, from the user's files, with stand-ins for those that are missing.
 */
#ifndef SCENES_TERRAIN_IMAGES_H
#define SCENES_TERRAIN_IMAGES_H

#include "core/texture.h"
#include "lib/level/level_images.h"
#include "scenes/terrain/theme/theme.h"

typedef sward_level_image level_image; /* a checker, if its file has never been read */
typedef sward_style_images style_art;

/* They never change once they are read, so jobs may share them. Only the main thread counts their
 * holders. */
typedef sward_level_images level_images;

/* Reads those of the styles that have a bit in `wanted`. Their names start from the file `base`,
 * and one that has moved is looked for. One that the level names and that cannot be read is as in
 * `earlier`, which may be null, and is only a warning. Null, with `why` set, for any other failure.
 */
level_images *level_images_read(workspace *ws, const sward_document *content, const char *base,
                                uint64_t wanted, const level_images *earlier, problem *warning,
                                problem *why);

/* Both take null. */
level_images *level_images_hold(level_images *all);
void level_images_release(level_images *all);

/* Of a theme for which the stock one stands in; otherwise it is empty. */
const problem *level_images_missing(const level_images *all);

/* The file that was found in place of this one, or null. */
const char *level_images_stand_in(const level_images *all, const char *named);

static inline texture_kind level_image_kind(const level_image *image) {
    return image->wrap.repeats_v   ? TEXTURE_TILE
           : image->wrap.repeats_u ? TEXTURE_STRIP
                                   : TEXTURE_SPRITE;
}

#endif
