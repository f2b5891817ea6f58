/* Art from a theme's folder or from a level's file, through the caller's reader. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/public.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/level/level.h"
#include "lib/formats/level/theme_folder.h"
#include "lib/level/art.h"
#include "lib/level/fit.h"

#define BACKDROP_OF_THEME "theme"
#define NO_BACKDROP "none"

typedef struct art_reader {
    const sward_art_options *options;
    const char *folder, *assets;
    sward_path theme; /* the level's: a stock one's name, or a folder */
    sward_document content;
    sward_art_settings settings;
    double flips, skirt; /* texture.flip and path.skirt */
    sward_level_images images;
    sward_error error;
} art_reader;

static bool is_out_of_memory(const sward_error *error) {
    return !strcmp(error->cause, SWARD_NO_MEMORY);
}

/* Puts a file's name before the error's place and cause, and is false. */
static bool blame(art_reader *r, const char *file, sward_error error) {
    const char first = error.place[0];
    const char *joint = !first ? "" : first >= '0' && first <= '9' ? ":" : ": ";
    return is_out_of_memory(&error)
               ? SWARD_FAIL_MEMORY(&r->error)
               : SWARD_FAIL(&r->error, "%.200s%s%s: %s", file, joint, error.place, error.cause);
}

SWARD_PRINTF(2) static void tell(const art_reader *r, const char *format, ...) {
    char text[2 * SWARD_PATH_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    sward_make_printable(text);
    if (r->options->notice)
        r->options->notice(r->options->user, text);
}

/* Settings */

static uint32_t setting_named(const char *name) {
    uint32_t id = 0;
    while (id < SWARD_ART_SETTINGS && strcmp(sward_art_definitions[id].type.name, name) != 0)
        id++;
    return id;
}

static bool is_uniform(const char *name) {
    return !strncmp(name, "u_", 2);
}

/* A uniform of the game's own shaders has whichever type its text has. */
static bool find_uniform_type(const char *name, const char *text, sward_value_type *type) {
    const sward_value_type *stock = sward_art_uniform_type(name);
    double value[4];
    if (stock) {
        *type = *stock;
        return true;
    }
    for (int32_t count = 1; count <= 4; count++) {
        const bool is_colour = text[0] == '#' && count >= 3;
        *type = (sward_value_type){name,
                                   is_colour ? SWARD_VALUE_COLOR : SWARD_VALUE_NUMBER,
                                   count,
                                   -SWARD_MOST_SIZE,
                                   SWARD_MOST_SIZE,
                                   ""};
        if (sward_value_parse(type, text, value, NULL))
            return true;
    }
    *type = (sward_value_type){name, SWARD_VALUE_TOGGLE, 1, 0, 1, ""};
    return sward_value_parse(type, text, value, NULL);
}

static sward_setting_answer find_setting(void *user, const char *name, const char *text,
                                         sward_value_type *type) {
    const uint32_t id = setting_named(name);
    (void)user;
    if (id < SWARD_ART_SETTINGS)
        *type = sward_art_definitions[id].type;
    return id < SWARD_ART_SETTINGS || (is_uniform(name) && find_uniform_type(name, text, type))
               ? SWARD_THEME_MAY_SET
               : SWARD_NO_SUCH_SETTING;
}

static const char *stored_text(const art_reader *r, const char *name, const char *usual) {
    const char *text = sward_look_find(&r->content.look, name);
    return text ? text : usual;
}

static bool take_stored(const art_reader *r, const sward_value_type *type, double *value,
                        bool *is_given, sward_error *error) {
    const char *text = stored_text(r, type->name, NULL);
    double numbers[4];
    if (text && !sward_value_parse(type, text, numbers, error))
        return false;
    *value = text ? numbers[0] : *value;
    *is_given = text != NULL;
    return true;
}

static bool is_stock(const char *theme) {
    return sward_choice_find(SWARD_STOCK_THEMES, theme) >= 0;
}

/* A folder that is called as a stock theme is keeps its "./". */
static sward_path theme_of_level(const art_reader *r, const char *name) {
    return is_stock(name) ? sward_path_of(name) : sward_path_from(r->folder, name);
}

static bool is_same_file(void *user, const char *a, const char *b) {
    (void)user;
    return !strcmp(sward_path_tidy(a).text, sward_path_tidy(b).text);
}

/* A level's tile was fitted to the fill of the theme that it had then. */
static bool take_settings(art_reader *r) {
    static const sward_value_type flip = {"texture.flip", SWARD_VALUE_TOGGLE, 1, 0, 1, ""};
    const sward_path stored = theme_of_level(r, stored_text(r, "theme", SWARD_DEFAULT_THEME));
    r->theme = r->options->theme ? sward_path_of(r->options->theme) : stored;
    r->settings = sward_art_settings_usual();
    for (uint32_t id = 0; id < SWARD_ART_SETTINGS; id++) {
        sward_art_setting *s = &r->settings.of[id];
        if (!take_stored(r, &sward_art_definitions[id].type, &s->value, &s->is_given, &r->error))
            return false;
    }
    if (!is_same_file(NULL, sward_theme_named(stored.text, r->assets).folder.text,
                      sward_theme_named(r->theme.text, r->assets).folder.text))
        r->settings.of[SWARD_TILE].is_given = false;
    bool is_given = false;
    (void)take_stored(r, &flip, &r->flips, &is_given, NULL);
    return sward_document_skirt(&r->content, &r->skirt, &r->error) &&
           sward_art_settings_take(&r->settings, r->options, &r->error);
}

static bool take_uniforms(const art_reader *r, sward_art *art) {
    const sward_theme *t = &r->images.theme;
    const sward_look *look = &r->content.look;
    for (const sward_preset *each = t->presets.items; each < SWARD_END(t->presets); each++)
        if (is_uniform(each->name) && !sward_art_set_uniform(art, each))
            return false;
    for (const sward_look_setting *s = look->settings.items; s < SWARD_END(look->settings); s++) {
        sward_value_type type;
        sward_preset uniform = {.name = ""};
        sward_error why;
        if (!is_uniform(s->name) || !find_uniform_type(s->name, s->value, &type))
            continue;
        memcpy(uniform.name, s->name, sizeof uniform.name);
        uniform.count = type.count;
        if (!sward_value_parse(&type, s->value, uniform.value, &why))
            tell(r, "passing over a value: %s", why.cause);
        else if (!sward_art_set_uniform(art, &uniform))
            return false;
    }
    return true;
}

/* Files */

static bool pass_read(void *user, const char *file, sward_reply *reply) {
    return sward_reader_read(&((const art_reader *)user)->options->reader, "", file, reply);
}

static bool pass_list(void *user, const char *folder, sward_reply *reply) {
    return sward_reader_list(&((const art_reader *)user)->options->reader,
                             sward_path_tidy(folder).text, reply);
}

static void pass_notice(void *user, const char *text) {
    tell(user, "%s", text);
}

static bool read_folder(art_reader *r, const char *name, bool is_backdrop, sward_theme *t) {
    const sward_theme_host host = {
        {pass_read, pass_list, r}, find_setting, is_same_file, pass_notice, NULL};
    sward_file_error why;
    *t = sward_theme_named(name, r->assets);
    if (t->is_stock && !r->assets)
        return SWARD_FAIL(&r->error, "the %s theme needs the folder of sward's assets", name);
    return sward_theme_read(t, is_backdrop, &host, &why) || blame(r, why.file.text, why.error);
}

static bool read_theme(void *user, const char *name, sward_theme *t) {
    art_reader *r = user;
    const sward_path found = name ? theme_of_level(r, name) : r->theme;
    return read_folder(r, found.text, false, t);
}

static bool read_pixels(art_reader *r, const char *file, sward_image *pixels) {
    sward_reply reply;
    sward_error why;
    const bool is_read = pass_read(r, file, &reply)
                             ? sward_image_read_flipped(reply.content.items, reply.content.count,
                                                        r->flips != 0, pixels, &why)
                             : sward_reply_fail(&reply, "it cannot be read", &why);
    sward_buffer_destroy(&reply.content);
    return is_read || blame(r, sward_path_tidy(file).text, why);
}

static bool read_image(void *user, sward_level_image *image, sward_image_use use,
                       const char *name) {
    art_reader *r = user;
    (void)name;
    if (use == SWARD_IMAGE_OF_STOCK && !r->assets)
        return SWARD_FAIL(&r->error, "the stock %s needs the folder of sward's assets",
                          image->file.text);
    return read_pixels(r, image->file.text, &image->pixels) ||
           (use == SWARD_IMAGE_TO_MEASURE && !is_out_of_memory(&r->error));
}

/* A game may give ground a style that the level does not use, so those are read too, if they can
 * be. */
static bool read_styles(art_reader *r) {
    sward_image_source source = {read_theme, read_image, r, r->folder, .assets = r->assets};
    uint64_t used = 1;
    for (size_t i = 0; i < r->content.splines.count; i++)
        used |= UINT64_C(1) << r->content.splines.items[i].style;
    bool is_read = sward_level_images_begin(&r->images, &source);
    for (uint32_t style = 0; is_read && style < r->content.styles.count; style++) {
        if (sward_level_images_add(&r->images, &source, &r->content, style))
            continue;
        is_read = !(used >> style & 1) && !source.is_out_of_memory && !is_out_of_memory(&r->error);
        if (is_read)
            tell(r, "the unused style '%s' has no art: %s", r->content.styles.items[style].name,
                 r->error.cause);
    }
    if (is_read)
        sward_level_images_end(&r->images, &r->content, used);
    return source.is_out_of_memory ? SWARD_FAIL_MEMORY(&r->error) : is_read;
}

static bool add_layers(art_reader *r, const sward_theme *t, sward_art *art) {
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        sward_image image;
        if (item->kind == SWARD_ITEM_BACKDROP &&
            !(read_pixels(r, sward_item_file(t, item, 0), &image) &&
              (sward_art_add_backdrop(art, t, item, &image) || SWARD_FAIL_MEMORY(&r->error))))
            return false;
    }
    return true;
}

static bool add_backdrop(art_reader *r, sward_art *art) {
    const char *name = stored_text(r, "backdrop", BACKDROP_OF_THEME);
    if (r->options->skips_backdrop || sward_choice_find(NO_BACKDROP, name) == 0)
        return true;
    if (sward_choice_find(BACKDROP_OF_THEME, name) == 0)
        return add_layers(r, &r->images.theme, art);
    const sward_path found = theme_of_level(r, name);
    sward_theme other = {0};
    const bool is_added =
        (sward_path_is_image(name)
             ? sward_theme_of_backdrop(&other, found.text) || SWARD_FAIL_MEMORY(&r->error)
             : read_folder(r, found.text, true, &other)) &&
        add_layers(r, &other, art);
    sward_theme_destroy(&other);
    return is_added;
}

/* The whole */

static bool fit_level(art_reader *r, sward_level_fit *fit) {
    sward_ground *ground = sward_alloc(1, sizeof *ground);
    if (!ground)
        return SWARD_FAIL_MEMORY(&r->error);
    const bool is_fitted =
        sward_ground_shape(ground, &r->content.splines, UINT64_MAX, r->skirt, &r->error) &&
        (sward_fit_measure(ground, fit) || SWARD_FAIL_MEMORY(&r->error));
    sward_ground_destroy(ground);
    sward_free(ground);
    return is_fitted;
}

static bool make_art(art_reader *r, bool has_level, sward_art **art) {
    if (!take_settings(r) || !read_styles(r))
        return false;
    sward_art_settings_preset(&r->settings, &r->images.theme);
    const double width = r->settings.of[SWARD_WIDTH].value;
    sward_level_fit fit = {.width = width, .tile = SWARD_TILE_IN_WIDTHS * width};
    if (has_level && !fit_level(r, &fit))
        return false;
    sward_art_settings_fit(&r->settings, &r->images, fit.width, fit.tile);
    *art = sward_art_lay(&r->images, &r->settings, &r->content);
    if (!*art || !take_uniforms(r, *art))
        return SWARD_FAIL_MEMORY(&r->error);
    sward_art_take_pixels(*art, &r->images);
    return add_backdrop(r, *art);
}

static sward_art *finish(art_reader *r, bool is_made, sward_art *art, sward_error *error) {
    if (!is_made)
        sward_art_destroy(art);
    if (!is_made && error)
        *error = r->error;
    sward_level_images_destroy(&r->images);
    sward_document_destroy(&r->content);
    return is_made ? art : NULL;
}

SWARD_PUBLIC sward_art *sward_art_read_theme(const char *theme, const char *assets,
                                             const sward_art_options *options, sward_error *error) {
    sward_art_options own = options ? *options : sward_art_defaults();
    own.theme = theme;
    art_reader r = {&own, "", .assets = assets};
    sward_art *art = NULL;
    const bool is_made = (sward_document_style(&r.content, SWARD_DEFAULT_STYLE) != SWARD_NONE ||
                          SWARD_FAIL_MEMORY(&r.error)) &&
                         make_art(&r, false, &art);
    return finish(&r, is_made, art, error);
}

SWARD_PUBLIC sward_art *sward_art_read_level(const void *data, size_t size, const char *folder,
                                             const char *assets, const sward_art_options *options,
                                             sward_error *error) {
    const sward_art_options own = options ? *options : sward_art_defaults();
    art_reader r = {&own, folder ? folder : "", .assets = assets};
    const sward_level_options reading = sward_level_defaults();
    const sward_level_host host = {own.reader, .folder = r.folder};
    sward_art *art = NULL;
    const bool is_made =
        sward_document_read_hosted(data, size, &reading, host, &r.content, &r.error) &&
        make_art(&r, true, &art);
    return finish(&r, is_made, art, error);
}
