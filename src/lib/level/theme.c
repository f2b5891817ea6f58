#include "lib/level/theme.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/number.h"

#define NEAREST_PARALLAX 0.3 /* where the theme gives none */
#define SMALLEST_SCALE 0.01

enum {
    FILLS = 1 << SWARD_ITEM_FILL,
    STRIPS = 1 << SWARD_ITEM_STRIP,
    DECORATIONS = 1 << SWARD_ITEM_DECORATION,
    BACKDROPS = 1 << SWARD_ITEM_BACKDROP
};

const sward_property sward_item_properties[SWARD_ITEM_PROPERTIES] = {
    [SWARD_ITEM_SLOPES] = {{"slopes", SWARD_VALUE_NUMBER, 2, 0, 180, ""},
                           STRIPS | DECORATIONS,
                           "from and to, in degrees; a wall is 90, and a ceiling 180"},
    [SWARD_ITEM_FACING] = {{"facing", SWARD_VALUE_CHOICE, 1, 0, 2, "left|both|right"},
                           STRIPS,
                           "left, right or both"},
    [SWARD_ITEM_LAYER] = {{"layer", SWARD_VALUE_INTEGER, 1, 1, SWARD_MAX_STRIP_LAYERS, ""},
                          STRIPS,
                          "2 to 4 lie over the first"},
    [SWARD_ITEM_OUTSET] = {{"outset", SWARD_VALUE_NUMBER, 1, 0, 1, ""},
                           STRIPS,
                           "the share of it that lies outside the outline"},
    [SWARD_ITEM_SWAY] = {{"sway", SWARD_VALUE_NUMBER, 1, 0, 4, ""}, STRIPS, "1 bends like grass"},
    [SWARD_ITEM_SCALE] = {{"scale", SWARD_VALUE_NUMBER, 1, 0, 100, ""},
                          FILLS | STRIPS | DECORATIONS,
                          "the size of its texels, over the grass's"},
    [SWARD_ITEM_SPACING] = {{"spacing", SWARD_VALUE_NUMBER, 1, 0, 1e4, ""},
                            DECORATIONS,
                            "in widths of the grass; 0 is only placed by hand"},
    [SWARD_ITEM_POSE] = {{"pose", SWARD_VALUE_CHOICE, 1, 0, 2, SWARD_POSE_NAMES},
                         DECORATIONS,
                         "stands, hangs, or tilts with the ground"},
    [SWARD_ITEM_FRONT] = {{"front", SWARD_VALUE_TOGGLE, 1, 0, 1, ""},
                          DECORATIONS,
                          "true puts it in front of the strips"},
    [SWARD_ITEM_SINK] = {{"sink", SWARD_VALUE_NUMBER, 1, 0, 0.5, ""},
                         DECORATIONS,
                         "the share of its height that is in the ground"},
    [SWARD_ITEM_VARIETY] = {{"variety", SWARD_VALUE_NUMBER, 1, 0, 0.9, ""},
                            DECORATIONS,
                            "the share by which each may be smaller"},
    [SWARD_ITEM_TOP] = {{"top", SWARD_VALUE_NUMBER, 1, -4, 4, ""},
                        BACKDROPS,
                        "in heights of the window, from its top"},
    [SWARD_ITEM_HEIGHT] = {{"height", SWARD_VALUE_NUMBER, 1, 0.01, 8, ""}, BACKDROPS, "likewise"},
    [SWARD_ITEM_WIDTH] = {{"width", SWARD_VALUE_NUMBER, 1, 0.05, 100, ""},
                          BACKDROPS,
                          "of one repeat, likewise"},
    [SWARD_ITEM_PARALLAX] = {{"parallax", SWARD_VALUE_NUMBER, 1, 0, 2, ""},
                             BACKDROPS,
                             "how much of the camera's movement it follows"},
    [SWARD_ITEM_DRIFT] = {{"drift", SWARD_VALUE_NUMBER, 1, -1, 1, ""},
                          BACKDROPS,
                          "heights of the window a second"},
};

static const char *const piece_names[] = {"cap", "cap-left", "outer", "inner"};

sward_name sward_item_file_name(const sward_theme_item *item, uint32_t which) {
    sward_name name;
    if (which >= SWARD_ITEM_CAP)
        snprintf(name.text, sizeof name.text, "%s-%s", item->name,
                 piece_names[which - SWARD_ITEM_CAP]);
    else if (which)
        snprintf(name.text, sizeof name.text, "%s-%d", item->name, (int)which + 1);
    else
        snprintf(name.text, sizeof name.text, "%s", item->name);
    return name;
}

bool sward_item_give(sward_theme_item *item, sward_item_property property, const double value[2],
                     sward_error *error) {
    if (property == SWARD_ITEM_SLOPES && value[0] > value[1])
        return SWARD_FAIL(error, "slopes go from the gentler to the steeper, as in 30, 60");
    if (property == SWARD_ITEM_SCALE && value[0] < SMALLEST_SCALE && item->kind != SWARD_ITEM_FILL)
        return SWARD_FAIL(error, "scale takes a number from 0.01 to 100, not '%s'",
                          sward_number_write(value[0]).text);
    memcpy(item->values[property], value, sizeof item->values[property]);
    item->given |= 1U << property;
    return true;
}

sward_theme_item *sward_theme_find(const sward_theme *t, const char *name) {
    for (sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++)
        if (!strcmp(item->name, name))
            return item;
    return NULL;
}

const double *sward_theme_preset(const sward_theme *t, const char *name) {
    for (size_t i = 0; i < t->presets.count; i++)
        if (!strcmp(t->presets.items[i].name, name))
            return t->presets.items[i].value;
    return NULL;
}

bool sward_theme_is_pixel_art(const sward_theme *t) {
    const double *filter = sward_theme_preset(t, "filter");
    return filter && *filter != 0;
}

sward_theme_item *sward_theme_add_item(sward_theme *t, sward_item_kind kind, const char *name) {
    sward_theme_item *known = sward_theme_find(t, name);
    sward_theme_item fresh = {.kind = kind};
    snprintf(fresh.name, sizeof fresh.name, "%s", name);
    return known ? known : SWARD_PUSH(t->items, fresh) ? &t->items.items[t->items.count - 1] : NULL;
}

bool sward_theme_add_file(sward_theme *t, sward_theme_item *item, uint32_t which,
                          const char *file) {
    if (!SWARD_PUSH(t->files, sward_path_of(file)))
        return false;
    item->files[which] = (uint32_t)t->files.count;
    return true;
}

bool sward_theme_copy(const sward_theme *t, sward_theme *copy) {
    *copy = (sward_theme){t->folder, .is_stock = t->is_stock};
    bool copied = true;
    for (size_t i = 0; i < t->files.count; i++)
        copied = copied && SWARD_PUSH(copy->files, t->files.items[i]);
    for (size_t i = 0; i < t->items.count; i++)
        copied = copied && SWARD_PUSH(copy->items, t->items.items[i]);
    for (size_t i = 0; i < t->presets.count; i++)
        copied = copied && SWARD_PUSH(copy->presets, t->presets.items[i]);
    return copied;
}

void sward_theme_destroy(sward_theme *t) {
    sward_free(t->files.items);
    sward_free(t->items.items);
    sward_free(t->presets.items);
    *t = (sward_theme){0};
}

size_t sward_theme_count(const sward_theme *t, sward_item_kind kind) {
    size_t count = 0;
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++)
        for (size_t i = 0; item->kind == kind && i < SWARD_MAX_VARIANTS; i++)
            count += item->files[i] && (!i || kind == SWARD_ITEM_DECORATION);
    return count;
}

bool sward_theme_check_counts(const sward_theme *t, sward_error *error) {
    static const struct {
        sward_item_kind kind;
        int32_t most;
        const char *noun;
    } limits[] = {{SWARD_ITEM_STRIP, SWARD_MAX_THEME_STRIPS, "strips"},
                  {SWARD_ITEM_DECORATION, SWARD_MAX_DECORATIONS, "images of decorations"},
                  {SWARD_ITEM_BACKDROP, SWARD_MAX_BACKDROPS, "layers of backdrop"}};
    for (size_t i = 0; i < SWARD_COUNT(limits); i++)
        if (sward_theme_count(t, limits[i].kind) > (size_t)limits[i].most)
            return SWARD_FAIL(error, "a theme may have at most %d %s", (int)limits[i].most,
                              limits[i].noun);
    return true;
}

sward_art_backdrop sward_theme_backdrop(const sward_theme *t, const sward_theme_item *item,
                                        const sward_image *image) {
    double before = 0;
    double count = 0;
    for (const sward_theme_item *each = t->items.items; each < SWARD_END(t->items); each++) {
        before += each->kind == SWARD_ITEM_BACKDROP && each < item;
        count += each->kind == SWARD_ITEM_BACKDROP;
    }
    const double height = sward_item_number(item, SWARD_ITEM_HEIGHT, 1);
    const double width = sward_max(height * image->width / image->height, 0.05);
    return (sward_art_backdrop){.top = (float)sward_item_number(item, SWARD_ITEM_TOP, 1 - height),
                                .height = (float)height,
                                .width = (float)sward_item_number(item, SWARD_ITEM_WIDTH, width),
                                .parallax = (float)sward_item_number(
                                    item, SWARD_ITEM_PARALLAX, NEAREST_PARALLAX * before / count),
                                .drift = (float)sward_item_number(item, SWARD_ITEM_DRIFT, 0)};
}
