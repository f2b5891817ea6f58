/* A theme: which image is what, and what is said of each. docs/themes.md describes it. */
#ifndef SWARD_LEVEL_THEME_H
#define SWARD_LEVEL_THEME_H

#include "lib/base/limits.h"
#include "lib/base/name.h"
#include "lib/base/path.h"
#include "lib/base/value.h"
#include "lib/level/sprite.h"

#define SWARD_DEFAULT_THEME "meadow"
#define SWARD_STOCK_THEMES SWARD_DEFAULT_THEME "|snow|desert|cave|pixel"

typedef enum sward_item_kind {
    SWARD_ITEM_FILL,
    SWARD_ITEM_STRIP,
    SWARD_ITEM_DECORATION,
    SWARD_ITEM_BACKDROP
} sward_item_kind;

/* An item's files are its variants, and then these. */
enum {
    SWARD_ITEM_CAP = SWARD_MAX_VARIANTS,
    SWARD_ITEM_CAP_LEFT,
    SWARD_ITEM_OUTER,
    SWARD_ITEM_INNER,
    SWARD_ITEM_FILES
};

typedef enum sward_item_property {
    SWARD_ITEM_SLOPES,
    SWARD_ITEM_FACING,
    SWARD_ITEM_LAYER,
    SWARD_ITEM_OUTSET,
    SWARD_ITEM_SWAY,
    SWARD_ITEM_SCALE,
    SWARD_ITEM_SPACING,
    SWARD_ITEM_POSE,
    SWARD_ITEM_FRONT,
    SWARD_ITEM_SINK,
    SWARD_ITEM_VARIETY,
    SWARD_ITEM_TOP,
    SWARD_ITEM_HEIGHT,
    SWARD_ITEM_WIDTH,
    SWARD_ITEM_PARALLAX,
    SWARD_ITEM_DRIFT,
    SWARD_ITEM_PROPERTIES
} sward_item_property;

typedef struct sward_property {
    sward_value_type type;
    uint32_t kinds; /* a bit for each kind of item that has it */
    const char *meaning;
} sward_property;

extern const sward_property sward_item_properties[SWARD_ITEM_PROPERTIES];

enum { SWARD_ITEM_NAME_SIZE = 48 };

typedef struct sward_theme_item {
    sward_item_kind kind;
    char name[SWARD_ITEM_NAME_SIZE];  /* as in "grass", "decor-tree" and "backdrop-2" */
    uint32_t files[SWARD_ITEM_FILES]; /* 1 + an index in the theme's, or 0; variants have no gaps */
    double values[SWARD_ITEM_PROPERTIES][2];
    uint32_t given; /* a bit for each property */
} sward_theme_item;

/* A value for a setting or a uniform. */
typedef struct sward_preset {
    char name[SWARD_SETTING_NAME_SIZE];
    double value[4];
    int32_t count; /* of those numbers */
} sward_preset;

/* Zeroed is empty. Items are in order of their kinds, and then of their names. */
typedef struct sward_theme {
    sward_path folder;
    bool is_stock;
    SWARD_ARRAY(sward_path) files;
    SWARD_ARRAY(sward_theme_item) items;
    SWARD_ARRAY(sward_preset) presets;
} sward_theme;

/* False when memory runs out. Destroy the copy either way. */
bool sward_theme_copy(const sward_theme *t, sward_theme *copy);
void sward_theme_destroy(sward_theme *t);

/* Null if there is none. */
sward_theme_item *sward_theme_find(const sward_theme *t, const char *name);
const double *sward_theme_preset(const sward_theme *t, const char *name);

/* Whether its `filter` is nearest. */
bool sward_theme_is_pixel_art(const sward_theme *t);

/* Null when memory runs out. It lasts until the next is added. */
sward_theme_item *sward_theme_add_item(sward_theme *t, sward_item_kind kind, const char *name);
bool sward_theme_add_file(sward_theme *t, sward_theme_item *item, uint32_t which, const char *file);

/* Refuses one with too many of a kind of item. */
bool sward_theme_check_counts(const sward_theme *t, sward_error *error);
size_t sward_theme_count(const sward_theme *t, sward_item_kind kind);

/* Where a layer of the backdrop goes. Its image is left as 0. */
sward_art_backdrop sward_theme_backdrop(const sward_theme *t, const sward_theme_item *item,
                                        const sward_image *image);

/* Gives a property a value that its type allows. Refuses one that does not suit the item. */
bool sward_item_give(sward_theme_item *item, sward_item_property property, const double value[2],
                     sward_error *error);

/* What an item's file is called, less its extension. */
sward_name sward_item_file_name(const sward_theme_item *item, uint32_t which);

static inline const char *sward_item_file(const sward_theme *t, const sward_theme_item *item,
                                          uint32_t which) {
    return item->files[which] ? t->files.items[item->files[which] - 1].text : NULL;
}

static inline bool sward_item_has(const sward_theme_item *item, sward_item_property property) {
    return item->given >> property & 1;
}

static inline double sward_item_number(const sward_theme_item *item, sward_item_property property,
                                       double usual) {
    return sward_item_has(item, property) ? item->values[property][0] : usual;
}

static inline sward_pose sward_item_pose(const sward_theme_item *item) {
    return (sward_pose)sward_item_number(item, SWARD_ITEM_POSE,
                                         item->name[0] == 'h' ? SWARD_HANGS : SWARD_STANDS);
}

#endif
