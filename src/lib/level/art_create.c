/* Art from the caller's own images. Each description becomes a theme, whose files' names are their
 * places in a list of those images. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/public.h"
#include "lib/level/art.h"

enum { LONGEST_DECORATION_NAME = 40 };

typedef struct creator {
    const sward_art_theme *themes;
    const sward_art_options *options;
    SWARD_ARRAY(sward_image) images;
    sward_theme *theme;     /* the one in hand */
    sward_theme_item *item; /* likewise */
    sward_error *error;
} creator;

static bool start_item(creator *c, sward_item_kind kind, const char *name) {
    if (sward_theme_find(c->theme, name))
        return SWARD_FAIL(c->error, "two decorations have the same name");
    c->item = sward_theme_add_item(c->theme, kind, name);
    return c->item || SWARD_FAIL_MEMORY(c->error);
}

static bool is_absent(const sward_image *image) {
    return !image->pixels && !image->width && !image->height;
}

static bool is_same(const sward_image *a, const sward_image *b) {
    return a->pixels == b->pixels && a->width == b->width && a->height == b->height;
}

static bool add_image(creator *c, uint32_t which, const sward_image *image) {
    if (which >= SWARD_ITEM_CAP && is_absent(image))
        return true;
    size_t index = 0;
    while (index < c->images.count && !is_same(&c->images.items[index], image))
        index++;
    sward_name file;
    snprintf(file.text, sizeof file.text, "%zu", index);
    return sward_image_check(image, c->error) &&
           (((index < c->images.count || SWARD_PUSH(c->images, *image)) &&
             sward_theme_add_file(c->theme, c->item, which, file.text)) ||
            SWARD_FAIL_MEMORY(c->error));
}

static bool add_variants(creator *c, const sward_image *first, const sward_image *more,
                         size_t count) {
    if (count >= SWARD_MAX_VARIANTS || (count && !more))
        return SWARD_FAIL(c->error, "its variants must be an array of at most %d",
                          SWARD_MAX_VARIANTS - 1);
    bool added = add_image(c, 0, first);
    for (uint32_t i = 0; added && i < count; i++)
        added = add_image(c, i + 1, &more[i]);
    return added;
}

static bool give(const creator *c, sward_item_property property, double first, double second) {
    const sward_value_type *type = &sward_item_properties[property].type;
    return sward_value_check(type, first, c->error) &&
           (type->count < 2 || sward_value_check(type, second, c->error)) &&
           sward_item_give(c->item, property, (const double[2]){first, second}, c->error);
}

/* 0 is left to the default, so what is negative stands for 0. */
static bool give_number(const creator *c, sward_item_property property, double value) {
    return value == 0 || give(c, property, value < 0 ? 0 : value, 0);
}

static bool give_slopes(const creator *c, const double slopes[2]) {
    return (slopes[0] == 0 && slopes[1] == 0) || give(c, SWARD_ITEM_SLOPES, slopes[0], slopes[1]);
}

/* Puts a word before the error's cause, and is false. */
static bool blame(const creator *c, const char *what) {
    if (c->error && strcmp(c->error->cause, SWARD_NO_MEMORY) != 0) {
        const sward_error cause = *c->error;
        sward_error_set(c->error, "%s: %s", what, cause.cause);
    }
    return false;
}

static bool add_strip(creator *c, const char *name, const sward_art_strip *s) {
    return (start_item(c, SWARD_ITEM_STRIP, name) &&
            add_variants(c, &s->image, s->variants, s->variant_count) &&
            add_image(c, SWARD_ITEM_CAP, &s->cap) &&
            add_image(c, SWARD_ITEM_CAP_LEFT, &s->cap_left) &&
            add_image(c, SWARD_ITEM_OUTER, &s->outer) &&
            add_image(c, SWARD_ITEM_INNER, &s->inner) && give_slopes(c, s->slopes) &&
            give(c, SWARD_ITEM_FACING, s->facing + 1.0, 0) &&
            (s->layer < SWARD_MAX_STRIP_LAYERS ||
             SWARD_FAIL(c->error, "its layer must be under %d", SWARD_MAX_STRIP_LAYERS)) &&
            give(c, SWARD_ITEM_LAYER, s->layer + 1.0, 0) &&
            give_number(c, SWARD_ITEM_OUTSET, s->outset) &&
            give_number(c, SWARD_ITEM_SCALE, s->scale) &&
            give_number(c, SWARD_ITEM_SWAY, s->sway)) ||
           blame(c, name);
}

static bool add_strips(creator *c, const sward_art_theme *from) {
    static const char *const names[] = {"grass", "platform", "rock", "roots"};
    const sward_art_strip *usual[] = {&from->grass, &from->platform, &from->rock, &from->roots};
    for (size_t i = 0; i < SWARD_COUNT(usual); i++)
        if (!is_absent(&usual[i]->image) && !add_strip(c, names[i], usual[i]))
            return false;
    for (size_t i = 0; i < from->strip_count; i++) {
        sward_name name;
        snprintf(name.text, sizeof name.text, "strip %zu", i);
        if (!add_strip(c, name.text, &from->strips[i]))
            return false;
        if (!sward_item_has(c->item, SWARD_ITEM_SLOPES))
            return SWARD_FAIL(c->error, "%s: it needs its slopes", name.text);
    }
    return true;
}

static bool add_decoration(creator *c, const sward_art_decoration *d) {
    if (!d->name || !d->name[0] || strlen(d->name) > LONGEST_DECORATION_NAME)
        return SWARD_FAIL(c->error, "a decoration needs a name of 1 to %d bytes",
                          LONGEST_DECORATION_NAME);
    sward_name name;
    snprintf(name.text, sizeof name.text, "decor-%s", d->name);
    return (start_item(c, SWARD_ITEM_DECORATION, name.text) &&
            add_variants(c, &d->image, d->variants, d->variant_count) &&
            give(c, SWARD_ITEM_POSE, d->pose, 0) && give(c, SWARD_ITEM_FRONT, d->is_in_front, 0) &&
            give_slopes(c, d->slopes) && give_number(c, SWARD_ITEM_SPACING, d->spacing) &&
            give_number(c, SWARD_ITEM_SCALE, d->scale) &&
            give_number(c, SWARD_ITEM_SINK, d->sink) &&
            give_number(c, SWARD_ITEM_VARIETY, d->variety)) ||
           blame(c, d->name);
}

static bool add_items(creator *c, const sward_art_theme *from) {
    if ((from->strip_count && !from->strips) || (from->decoration_count && !from->decorations))
        return SWARD_FAIL(c->error, "it counts strips or decorations, but has no array of them");
    bool added = (start_item(c, SWARD_ITEM_FILL, "fill") && add_image(c, 0, &from->fill) &&
                  give_number(c, SWARD_ITEM_SCALE, from->fill_scale)) ||
                 blame(c, "fill");
    if (added && from->strip_count > SWARD_MAX_THEME_STRIPS)
        return SWARD_FAIL(c->error, "a theme may have at most %d strips", SWARD_MAX_THEME_STRIPS);
    added = added && add_strips(c, from);
    for (size_t i = 0; added && i < from->decoration_count; i++)
        added = add_decoration(c, &from->decorations[i]) &&
                sward_theme_check_counts(c->theme, c->error);
    return added && sward_theme_check_counts(c->theme, c->error);
}

static bool read_theme(void *user, const char *name, sward_theme *t) {
    creator *c = user;
    const sward_art_filter filter = c->options->filter;
    const sward_preset preset = {"filter", {filter == SWARD_ART_NEAREST}, 1};
    *t = (sward_theme){.folder = sward_path_of(name ? name : "0")};
    c->theme = t;
    return add_items(c, &c->themes[strtoul(t->folder.text, NULL, 10)]) &&
           (!filter || SWARD_PUSH(t->presets, preset) || SWARD_FAIL_MEMORY(c->error));
}

static bool read_image(void *user, sward_level_image *image, sward_image_use use,
                       const char *name) {
    const creator *c = user;
    (void)use;
    (void)name;
    return sward_image_copy(&c->images.items[strtoul(image->named.text, NULL, 10)], &image->pixels,
                            c->error);
}

/* Each has a theme of its own, which its number names. */
static bool add_style(const creator *c, sward_document *content, uint32_t index) {
    const sward_art_theme *from = &c->themes[index];
    sward_name number;
    snprintf(number.text, sizeof number.text, "%u", (unsigned)index);
    const char *name = from->name ? from->name : index ? number.text : SWARD_DEFAULT_STYLE;
    if (strlen(name) >= SWARD_NAME_SIZE)
        return SWARD_FAIL(c->error, "its name must be under %d bytes", SWARD_NAME_SIZE);
    if (from->width != 0 &&
        !sward_value_check(&sward_art_definitions[SWARD_WIDTH].type, from->width, c->error))
        return false;
    const uint32_t style = sward_document_style(content, name);
    if (style < index)
        return SWARD_FAIL(c->error, "another has the name '%s'", name);
    if (style == SWARD_NONE ||
        !sward_style_set_file(&content->styles.items[style], SWARD_TEXTURE_SLOTS, number.text))
        return SWARD_FAIL_MEMORY(c->error);
    content->styles.items[style].measures[SWARD_WIDTH] = from->width != 0 ? from->width : -1;
    content->styles.items[style].measures[SWARD_TILE] = c->options->tile;
    return true;
}

static bool add_styles(creator *c, size_t count, sward_document *content,
                       sward_level_images *images) {
    sward_image_source source = {read_theme, read_image, c, .folder = "", .assets = ""};
    for (uint32_t i = 0; i < count; i++) {
        if (add_style(c, content, i) && (i || sward_level_images_begin(images, &source)) &&
            sward_level_images_add(images, &source, content, i))
            continue;
        sward_name which;
        snprintf(which.text, sizeof which.text, "theme %u", (unsigned)i);
        return source.is_out_of_memory ? SWARD_FAIL_MEMORY(c->error) : blame(c, which.text);
    }
    sward_level_images_end(images, content, UINT64_MAX);
    return true;
}

SWARD_PUBLIC sward_art *sward_art_create(const sward_art_theme *themes, size_t count,
                                         const sward_art_options *options, sward_error *error) {
    const sward_art_options defaults = sward_art_defaults();
    creator c = {themes, options ? options : &defaults, .error = error};
    sward_art_settings all = sward_art_settings_usual();
    sward_document content = {0};
    sward_level_images images = {0};
    sward_art *art = NULL;
    if (!themes || !count || count > SWARD_MAX_STYLES) {
        sward_error_set(error, "art takes 1 to %d themes", SWARD_MAX_STYLES);
    } else if (sward_art_settings_take(&all, c.options, error) &&
               add_styles(&c, count, &content, &images)) {
        const double width = all.of[SWARD_WIDTH].value;
        sward_art_settings_preset(&all, &images.theme);
        sward_art_settings_fit(&all, &images, width, SWARD_TILE_IN_WIDTHS * width);
        art = sward_art_lay(&images, &all, &content);
        if (art)
            sward_art_take_pixels(art, &images);
        else
            sward_error_set(error, SWARD_NO_MEMORY);
    }
    sward_level_images_destroy(&images);
    sward_document_destroy(&content);
    sward_free(c.images.items);
    return art;
}
