/* The art of a level's styles. Each image is read once, however many styles share it. */
#ifndef SCENES_TERRAIN_IMAGES_H
#define SCENES_TERRAIN_IMAGES_H

#include "core/texture.h"
#include "lib/level/document.h"
#include "lib/texture/sprite_sheet.h"
#include "scenes/terrain/theme/theme.h"

#define STONE_STYLE "stone"

/* A style that has a theme of its own has that one's filter too. */
typedef enum image_filter { FILTER_OF_LEVEL, FILTER_OF_PAINTING, FILTER_OF_PIXEL_ART } image_filter;

typedef struct level_image {
    path named; /* as the level has it */
    path file;  /* that, or what was found in its place */
    texture_kind kind;
    image_filter filter;
    sward_image pixels;        /* a checker, if the file has never been read */
    sward_buffer compressed;   /* a tile's file, if that is a PVR or KTX */
    bool was_read, has_failed; /* ever; the last time */
    bool is_unseen;            /* it is only measured, or packed into a sheet */
    bool is_sheet;             /* of decorations, and so has no file */
    double solid[2];           /* of a strip: the v from and to which it is mostly opaque */
} level_image;

typedef struct style_sprite {
    uint32_t item, which, image;
    sward_sheet_place place;
    double foot[2]; /* as a sward_sprite's */
} style_sprite;

typedef struct style_art {
    /* Its own or the level's, with the style's images in place of those that they replace. */
    theme theme;
    size_t first_own_file; /* in that; those before are the theme's */
    bool has_own_theme;
    bool scatters;

    uint32_t (*images)[ITEM_FILES]; /* by item: 1 + an index in the level's, or 0 */
    double texels[2]; /* down the grass: the theme's, and the style's own if it has one */

    uint32_t sheet;                              /* as those */
    style_sprite sprites[SWARD_MAX_DECORATIONS]; /* the tallest first */
    uint32_t sprite_count;
} style_art;

/* It never changes once it is read, so jobs may share it. Only the main thread counts them. */
typedef struct level_images {
    int32_t holders;
    theme theme;     /* the level's */
    problem missing; /* a theme, for which the stock one stands in */
    SWARD_ARRAY(level_image) list;
    style_art *styles[SWARD_MAX_STYLES]; /* null for those that were not wanted */
} level_images;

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

/* Null if that style has no such item, or the item no such file. */
const level_image *level_images_find(const level_images *all, uint32_t style, const char *item,
                                     uint32_t which);

/* The file that was found in place of this one, or null. */
const char *level_images_stand_in(const level_images *all, const char *named);

bool level_image_is_nearest(const level_image *image, const settings *all);

/* Where a style's slot is in a theme. */
const char *slot_item(sward_texture_slot slot, uint32_t *which);

static inline bool style_art_is_own(const style_art *art, const theme_item *item, uint32_t which) {
    return item->files[which] > art->first_own_file;
}

#endif
