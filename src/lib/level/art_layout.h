/* How the settings, a style's measures and its theme lay its images on the ground. */
#ifndef SWARD_LEVEL_ART_LAYOUT_H
#define SWARD_LEVEL_ART_LAYOUT_H

#include "lib/level/level_images.h"
#include "lib/level/style_mesh.h"

/* The least, the most and the usual value of those settings that are numbers. */
#define SWARD_LEAST_SIZE 1e-15
#define SWARD_MOST_SIZE 1e15
#define SWARD_WIDTH_RANGE SWARD_LEAST_SIZE, SWARD_MOST_SIZE, 16
#define SWARD_REPEAT_RANGE SWARD_LEAST_SIZE, SWARD_MOST_SIZE, 64
#define SWARD_OUTSET_RANGE 0, 1, 0.4
#define SWARD_TILE_RANGE SWARD_LEAST_SIZE, SWARD_MOST_SIZE, 128
#define SWARD_DEPTH_RANGE SWARD_LEAST_SIZE, SWARD_MOST_SIZE, 64
#define SWARD_ROCK_FROM_RANGE 0, 180, 56
#define SWARD_ROOTS_FROM_RANGE 0, 180, 122
#define SWARD_SEED_RANGE 0, 9999, 0
#define SWARD_DENSITY_RANGE 0, 4, 1

#define SWARD_TILE_IN_WIDTHS 6 /* where nothing else decides */

/* The settings that lay the art are a style's measures, and then these. */
enum {
    SWARD_DEPTH = SWARD_MEASURES,
    SWARD_BY_SLOPE,
    SWARD_ROCK_FROM,
    SWARD_ROOTS_FROM,
    SWARD_SEED,
    SWARD_DENSITY,
    SWARD_IS_NEAREST, /* `filter` */
    SWARD_ART_SETTINGS
};

typedef struct sward_art_definition {
    sward_value_type type;
    double usual;
} sward_art_definition;

extern const sward_art_definition sward_art_definitions[SWARD_ART_SETTINGS];

typedef struct sward_art_setting {
    double value;    /* as it was given, or else as the level's theme has it, or else `initial` */
    double initial;  /* the default, which may have been fitted to the level */
    bool is_given;   /* by the user or the level */
    bool has_preset; /* from the level's theme */
} sward_art_setting;

typedef struct sward_art_settings {
    sward_art_setting of[SWARD_ART_SETTINGS];
} sward_art_settings;

/* None is given. */
sward_art_settings sward_art_settings_usual(void);

/* Takes a theme's values for those that are not given. */
void sward_art_settings_preset(sward_art_settings *all, const sward_theme *t);

/* After that, gives the defaults that suit the images, and a level that wants this width and tile.
 */
void sward_art_settings_fit(sward_art_settings *all, const sward_level_images *images, double width,
                            double tile);

/* One image in one role. */
typedef struct sward_style_part {
    const sward_level_image *image;
    sward_art_role role;
    const char *item;
    uint32_t which;
    float sway;
} sward_style_part;

enum { SWARD_MOST_PARTS = 3 + SWARD_MAX_STRIPS * SWARD_ITEM_FILES };

/* In the order that they are drawn. They point into the level's images. */
typedef struct sward_style_parts {
    sward_style_part items[SWARD_MOST_PARTS];
    uint32_t count;
} sward_style_parts;

/* The style must be one of those that were read. */
void sward_layout_parts(const sward_level_images *images, uint32_t style, sward_style_parts *parts);
void sward_layout_params(const sward_level_images *images, const sward_art_settings *all,
                         const sward_document *content, uint32_t style, sward_style_params *params);

bool sward_level_image_is_nearest(const sward_level_image *image, const sward_art_settings *all);

#endif
