/* The images of a level's styles, measured. Each is read once, however many styles share it. */
#ifndef SWARD_LEVEL_LEVEL_IMAGES_H
#define SWARD_LEVEL_LEVEL_IMAGES_H

#include "lib/base/buffer.h"
#include "lib/level/theme.h"
#include "lib/texture/sprite_sheet.h"

#define SWARD_STONE_STYLE "stone"

/* A style that has a theme of its own has that one's filter too. */
typedef enum sward_image_filter {
    SWARD_FILTER_OF_LEVEL,
    SWARD_FILTER_OF_PAINTING,
    SWARD_FILTER_OF_PIXEL_ART
} sward_image_filter;

typedef struct sward_level_image {
    sward_path named; /* as the level has it */
    sward_path file;  /* that, or what was found in its place */
    sward_wrap wrap;  /* a fill repeats both ways, and a strip along u */
    sward_image_filter filter;
    sward_image pixels;
    bool is_unseen;  /* it is only measured, or packed into a sheet */
    bool is_sheet;   /* of decorations, and so has no file */
    double solid[2]; /* of a strip: the v from and to which it is mostly opaque */

    /* These are for the source to keep. */
    sward_buffer compressed;   /* a fill's file, if that is a PVR or KTX */
    bool was_read, has_failed; /* ever; the last time */
} sward_level_image;

typedef struct sward_style_sprite {
    uint32_t item, which, image;
    sward_sheet_place place;
    double foot[2]; /* as a sward_sprite's */
} sward_style_sprite;

typedef struct sward_style_images {
    /* Its own or the level's, with the style's images in place of those that they replace. */
    sward_theme theme;
    size_t first_own_file; /* in that; those before are the theme's */
    bool has_own_theme;
    bool scatters;

    uint32_t (*images)[SWARD_ITEM_FILES]; /* by item: 1 + an index in the level's, or 0 */
    double texels[2]; /* down the grass: the theme's, and the style's own if it has one */

    uint32_t sheet;                                    /* as those */
    sward_style_sprite sprites[SWARD_MAX_DECORATIONS]; /* the tallest first */
    uint32_t sprite_count;
} sward_style_images;

/* Zeroed is empty. */
typedef struct sward_level_images {
    sward_theme theme; /* the level's */
    SWARD_ARRAY(sward_level_image) list;
    sward_style_images *styles[SWARD_MAX_STYLES]; /* null for those that were not read */
} sward_level_images;

/* Why an image is asked for. */
typedef enum sward_image_use {
    SWARD_IMAGE_OF_LEVEL_THEME,
    SWARD_IMAGE_OF_STYLE_THEME,
    SWARD_IMAGE_OF_LEVEL, /* a style names it */
    SWARD_IMAGE_OF_STOCK,
    SWARD_IMAGE_TO_MEASURE /* for its height, before it is read in earnest; it may be left empty */
} sward_image_use;

/* Where a level's themes and images come from. A callback that fails keeps the cause itself. */
typedef struct sward_image_source {
    /* `name` is as a style has it, or null for the level's. It is destroyed either way. */
    bool (*read_theme)(void *user, const char *name, sward_theme *t);
    /* Gives it its pixels. `name` is the level's own for it, or null. */
    bool (*read_image)(void *user, sward_level_image *image, sward_image_use use, const char *name);
    void *user;
    const char *folder, *assets; /* where the level's names start from, and the stock images lie */
    bool only_fits;              /* of a stock theme, read only what sizes are fitted to */
    bool is_out_of_memory;       /* set where that, and no callback, was why it failed */
} sward_image_source;

/* Call these in order. The first reads the level's theme into an empty one. The second adds a
 * style, and on failure leaves none of it. The third takes a bit for each style that is in use. */
bool sward_level_images_begin(sward_level_images *all, sward_image_source *source);
bool sward_level_images_add(sward_level_images *all, sward_image_source *source,
                            const sward_document *content, uint32_t style);
void sward_level_images_end(sward_level_images *all, const sward_document *content, uint64_t used);

void sward_level_images_destroy(sward_level_images *all);

/* The one that has the same name and is used alike, or null. `all` may be null. */
const sward_level_image *sward_level_images_like(const sward_level_images *all,
                                                 const sward_level_image *like);

/* Null if that style has no such item, or the item no such file. */
const sward_level_image *sward_level_images_find(const sward_level_images *all, uint32_t style,
                                                 const char *item, uint32_t which);

/* Where a style's slot is in a theme. */
const char *sward_slot_item(sward_texture_slot slot, uint32_t *which);

static inline bool sward_style_owns(const sward_style_images *art, const sward_theme_item *item,
                                    uint32_t which) {
    return item->files[which] > art->first_own_file;
}

#endif
