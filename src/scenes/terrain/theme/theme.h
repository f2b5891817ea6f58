/* A theme's folder: which image is what, and what its text file says. docs/themes.md describes it.
 */
#ifndef SCENES_TERRAIN_THEME_THEME_H
#define SCENES_TERRAIN_THEME_THEME_H

#include "core/workspace.h"
#include "lib/base/limits.h"
#include "lib/base/name.h"
#include "lib/level/sprite.h"

#define THEME_TEXT "theme.txt"

typedef enum item_kind { ITEM_FILL, ITEM_STRIP, ITEM_DECORATION, ITEM_BACKDROP } item_kind;

/* An item's files are its variants, and then these. */
enum { ITEM_CAP = SWARD_MAX_VARIANTS, ITEM_CAP_LEFT, ITEM_OUTER, ITEM_INNER, ITEM_FILES };

typedef enum item_property {
    ITEM_SLOPES,
    ITEM_FACING,
    ITEM_LAYER,
    ITEM_OUTSET,
    ITEM_SWAY,
    ITEM_SCALE,
    ITEM_SPACING,
    ITEM_POSE,
    ITEM_FRONT,
    ITEM_SINK,
    ITEM_VARIETY,
    ITEM_TOP,
    ITEM_HEIGHT,
    ITEM_WIDTH,
    ITEM_PARALLAX,
    ITEM_DRIFT,
    ITEM_PROPERTIES
} item_property;

/* Each one's `scenes` has a bit for each kind of item that has it. */
extern const setting item_properties[ITEM_PROPERTIES];

enum { ITEM_NAME_SIZE = 48 };

typedef struct theme_item {
    item_kind kind;
    char name[ITEM_NAME_SIZE];  /* as in "grass", "decor-tree" and "backdrop-2" */
    uint32_t files[ITEM_FILES]; /* 1 + an index in the theme's, or 0; variants have no gaps */
    double values[ITEM_PROPERTIES][2];
    uint32_t given; /* a bit for each property */
} theme_item;

typedef struct theme_preset {
    char name[64];
    setting_value value;
} theme_preset;

/* Zeroed is empty. Items are in order of their kinds, and then of their names. */
typedef struct theme {
    path folder;
    bool is_stock;
    path_list files;
    SWARD_ARRAY(theme_item) items;
    SWARD_ARRAY(theme_preset) presets;
} theme;

/* The folder of a stock theme, or else the name as it is. */
path theme_folder(const workspace *ws, const char *name);

/* Reads no image. With `is_backdrop`, a folder that names no backdrop is all backdrop, and so is a
 * single image. Destroy it either way. */
bool theme_read(workspace *ws, const char *name, bool is_backdrop, theme *t, problem *why);

/* False when memory runs out. Destroy the copy either way. */
bool theme_copy(const theme *t, theme *copy);
void theme_destroy(theme *t);

/* Null if there is none. */
theme_item *theme_find(const theme *t, const char *name);
const setting_value *theme_preset_of(const theme *t, const setting *s);

/* Null when memory runs out. It lasts until the next is added. */
theme_item *theme_add_item(theme *t, item_kind kind, const char *name);
bool theme_add_file(theme *t, theme_item *item, uint32_t which, const char *file);

/* Whether a theme may give this setting a value. */
bool theme_may_preset(const setting *s, const settings *all);

/* What an item's file is called, less its extension. */
sward_name item_file_name(const theme_item *item, uint32_t which);

static inline const char *item_file(const theme *t, const theme_item *item, uint32_t which) {
    return item->files[which] ? t->files.items[item->files[which] - 1].text : NULL;
}

static inline bool item_has(const theme_item *item, item_property property) {
    return item->given >> property & 1;
}

static inline double item_number(const theme_item *item, item_property property, double usual) {
    return item_has(item, property) ? item->values[property][0] : usual;
}

static inline sward_pose item_pose(const theme_item *item) {
    return (sward_pose)item_number(item, ITEM_POSE,
                                   item->name[0] == 'h' ? SWARD_HANGS : SWARD_STANDS);
}

#endif
