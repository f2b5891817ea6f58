#include "scenes/terrain/document.h"

#include <string.h>
#ifdef SWARD_HAS_ZSTD
#include <zstd.h>
#endif

#include "import/side_files.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/level/level.h"
#include "lib/formats/level/sward_file.h"
#include "platform/references.h"
#include "scenes/terrain/layout.h"

#define DEMO_WIDTH 68
#define DEMO_TILE 480
#define BRUSH_IN_WIDTHS 0.75

/* Reading */

static bool opens(sward_content found, const sward_buffer *content) {
    (void)content;
    return found.kind == SWARD_CONTENT_XML || found.kind == SWARD_CONTENT_JSON ||
           found.kind == SWARD_CONTENT_GZIP;
}

static void pass_on_notice(void *file, const char *text) {
    notice("%s: %s", (const char *)file, text);
}

typedef struct side_reader {
    const char *level;
    workspace *workspace;
    folder_index folders;
    bool failed;
} side_reader;

/* One that is missing is watched for where the map expects it. */
static bool read_side_file(void *user, const char *name, sward_reply *reply) {
    side_reader *r = user;
    const path found = side_file_find(&r->folders, r->level, name);
    const path place = found.text[0] ? found : reference_path(r->level, name);
    dependencies_add(&r->workspace->read, place.text);
    problem why = {0};
    const bool is_read = found.text[0] && file_read(found.text, &reply->content, &why);
    r->failed |= strstr(why.text, SWARD_NO_MEMORY) != NULL;
    return is_read;
}

#ifdef SWARD_HAS_ZSTD
static bool unpack_zstd(const sward_buffer *packed, void *bytes, size_t size) {
    return ZSTD_decompress(bytes, size, packed->items, packed->count) == size;
}
#else
#define unpack_zstd NULL
#endif

static bool read_mask(level *l, const document_reading *reading, problem *why) {
    const settings *all = &reading->workspace->settings;
    const char *file = l->base.file.name.text;
    sward_raster picture;
    sward_error error;
    const bool is_read = sward_raster_read(reading->content->items, reading->content->count,
                                           settings_flip(all), &picture, &error) &&
                         ((sward_mask_create(&picture, &l->mask) &&
                           sward_document_style(&l->content, SWARD_DEFAULT_STYLE) != SWARD_NONE) ||
                          SWARD_FAIL_MEMORY(&error));
    sward_raster_destroy(&picture);
    if (is_read && !l->mask.is_from_alpha && !settings_index(all, &SET_MASK_INVERT) &&
        sward_mask_is_upside_down(&l->mask))
        notice(
            "%s: took the dark part, at the top, as the ground; --set mask.invert=true takes the "
            "light part",
            file);
    l->edited = EVERY_STYLE;
    return is_read || PROBLEM_IN_FILE(why, file, &error);
}

bool level_parse(const char *file, const sward_buffer *content, const char *const *layers,
                 workspace *ws, sward_document *out, problem *why) {
    path name = path_of(file);
    sward_level_options options = sward_level_defaults();
    options.layers = layers;
    options.notice = pass_on_notice;
    options.user = name.text;
    while (layers[options.layer_count])
        options.layer_count++;
    side_reader finder = {.level = file, .workspace = ws};
    const sward_level_host host = {{read_side_file, .user = &finder}, NULL, unpack_zstd};
    sward_error error;
    const bool is_read =
        sward_document_read_hosted(content->items, content->count, &options, host, out, &error) &&
        (!finder.failed || SWARD_FAIL_MEMORY(&error));
    folder_index_destroy(&finder.folders);
    return is_read || PROBLEM_IN_FILE(why, file, &error);
}

/* With the layers that were ticked, if it still has them; or else the command line's. */
static bool parse_layers(level *l, const sward_buffer *content, workspace *ws, problem *why) {
    const arguments *given = ws->arguments;
    const char *file = l->base.file.name.text;
    const char **layers =
        (const char **)sward_alloc(given->count + ws->layers.count + 1, sizeof *layers);
    if (!layers)
        return PROBLEM(why, "%s: " SWARD_NO_MEMORY, file);
    const size_t ticked = file_is_same(file, ws->layers.file.text) ? ws->layers.count : 0;
    for (size_t i = 0; i < ticked; i++)
        layers[i] = i ? layers[i - 1] + strlen(layers[i - 1]) + 1 : ws->layers.names;
    const bool is_as_ticked = ticked && level_parse(file, content, layers, ws, &l->content, why);
    bool is_read = is_as_ticked;
    if (!is_read) {
        size_t count = 0;
        while ((!given->file || file_is_same(file, given->file)) &&
               (layers[count] = argument_nth(given, &OPT_LAYER, count)))
            count++;
        layers[count] = NULL;
        sward_document_destroy(&l->content);
        is_read = level_parse(file, content, layers, ws, &l->content, why);
    }
    sward_free((void *)layers);
    return is_read && (layer_history_begin(&l->layers, &l->content, file, is_as_ticked) ||
                       PROBLEM(why, "%s: " SWARD_NO_MEMORY, file));
}

static bool read_level(document *d, const document_reading *reading, problem *why) {
    level *l = (level *)d;
    const sward_content found = sward_sniff(reading->content->items, reading->content->count);
    if (found.kind == SWARD_CONTENT_IMAGE || found.kind == SWARD_CONTENT_TEXTURE)
        return read_mask(l, reading, why);
    const bool is_read = parse_layers(l, reading->content, reading->workspace, why);
    l->was_demo = d->file.is_demo;
    l->edited = EVERY_STYLE;
    d->file.is_native = l->content.is_native;
    SWARD_SWAP(d->look.stored, l->content.look);
    return is_read;
}

static bool write_blank(sward_buffer *content) {
    sward_document blank = {0};
    const bool has_style = sward_document_style(&blank, SWARD_DEFAULT_STYLE) != SWARD_NONE;
    if (has_style)
        sward_document_write(&blank, content);
    sward_document_destroy(&blank);
    return has_style && !content->failed;
}

static sward_trace_options trace_options(const settings *all) {
    return (sward_trace_options){settings_index(all, &SET_FILTER) == FILTER_NEAREST,
                                 settings_index(all, &SET_MASK_INVERT)};
}

static uint64_t trace_key(const level *l, const settings *all) {
    const sward_trace_options options = trace_options(all);
    return l->mask.cover && !l->history.latest && !l->base.file.is_native
               ? 4U + 2U * options.keeps_steps + options.is_inverted
               : l->traced_key;
}

static bool trace_mask(level *l, const settings *all, problem *why) {
    sward_splines traced = {0};
    sward_error error;
    l->traced_key = trace_key(l, all);
    const bool is_traced = sward_mask_trace(&l->mask, trace_options(all), &traced, &error);
    if (is_traced)
        SWARD_SWAP(l->content.splines, traced);
    l->edited = is_traced ? EVERY_STYLE : l->edited;
    sward_splines_destroy(&traced);
    return is_traced || PROBLEM_IN_FILE(why, l->base.file.name.text, &error);
}

static bool make_outlines(level *l, const settings *all, problem *why) {
    if (l->traced_key != trace_key(l, all) && !trace_mask(l, all, why))
        return false;
    const double skirt = settings_number(all, &SET_PATH_SKIRT);
    const uint64_t styles = skirt == l->skirt ? l->edited : EVERY_STYLE;
    l->skirt = skirt;
    l->edited = 0;
    l->reshaped |= styles;
    l->used_styles |= style_bit(0);
    for (size_t i = 0; i < l->content.splines.count; i++)
        l->used_styles |= style_bit(l->content.splines.items[i].style);
    sward_error error;
    return sward_ground_shape(&l->ground, &l->content.splines, styles, skirt, &error) ||
           PROBLEM_IN_FILE(why, l->base.file.name.text, &error);
}

void level_update_outlines(level *l, const settings *all) {
    problem why;
    if (l->edited || l->traced_key != trace_key(l, all) ||
        l->skirt != settings_number(all, &SET_PATH_SKIRT))
        resource_settle(&l->outlines, make_outlines(l, all, &why), &why);
}

/* A mask is traced by the filter, which its theme may give. */
static bool apply_theme(const level *l, workspace *ws, problem *why) {
    problem ignored = {0}; /* until the styles' images are read */
    level_images *images = level_images_read(ws, &l->content, "", 0, NULL, &ignored, why);
    if (images)
        layout_apply_presets(&images->theme, &ws->settings);
    level_images_release(images);
    return images != NULL;
}

bool level_measure(level *l, workspace *ws, problem *why) {
    if ((l->mask.cover && !apply_theme(l, ws, why)) || !make_outlines(l, &ws->settings, why))
        return false;
    if (!sward_fit_measure(&l->ground, &l->fit))
        return PROBLEM_MEMORY(why);
    l->framed = l->fit.bounds;
    const sward_box bounds = sward_ground_bounds(&l->ground);
    if (bounds.min.x > bounds.max.x && (l->content.splines.count || !l->content.is_native))
        notice("%s: %s", l->base.file.name.text,
               l->mask.cover ? "nothing is painted on it" : "the outlines enclose no area");
    if (l->was_demo)
        l->fit = (sward_level_fit){l->fit.bounds, DEMO_WIDTH, DEMO_TILE};
    return true;
}

/* The command line's images replace the default style's. */
static bool take_given_images(level *l, const workspace *ws) {
    for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++) {
        const char *given = argument_of(ws->arguments, terrain_options[slot]);
        if (!given)
            continue;
        const path name = reference_to(l->base.look.base.text, given);
        if (!sward_style_set_file(l->content.styles.items, slot, name.text))
            return false;
    }
    return true;
}

uint64_t level_images_key(const level *l, const settings *all) {
    uint64_t key = sward_mix_key(sward_mix_key(0, l->used_styles), settings_flip(all));
    for (uint32_t i = 0; i < l->content.styles.count; i++)
        for (uint32_t which = 0; l->used_styles & style_bit(i) && which < SWARD_STYLE_FILES;
             which++)
            key = sward_mix_text(key, *sward_style_file(&l->content.styles.items[i], which));
    return sward_mix_text(key, settings_text(all, &SET_THEME));
}

static step_result complete(document *d, workspace *ws, problem *why) {
    level *l = (level *)d;
    if (l->edited)
        return level_measure(l, ws, why) ? STEP_AGAIN : STEP_FAILED;
    problem warning = {0};
    if (!take_given_images(l, ws))
        return step_done_if(PROBLEM_MEMORY(why));
    l->images =
        level_images_read(ws, &l->content, d->look.base.text, l->used_styles, NULL, &warning, why);
    resource_adopt(&l->images_resource, &d->resources, level_images_key(l, &ws->settings), ws);
    resource_warn(&l->images_resource, &warning);
    resource_list(&l->outlines, &d->resources);
    return step_done_if(l->images != NULL);
}

/* A level's tile was fitted to the fill of the theme that it had then. */
static void refit_for_theme(const level *l, settings *all) {
    setting_value stored = SET_THEME.initial;
    look_stored_value(&l->base.look, &SET_THEME, &stored);
    const char *now = settings_text(all, &SET_THEME);
    const bool is_same = !strcmp(stored.text, now) ||
                         (setting_names_path(&SET_THEME, now) && file_is_same(stored.text, now));
    setting *tile = settings_at(all, &SET_FILL_TILE);
    tile->is_in_document = is_same && look_stored_value(&l->base.look, tile, &tile->document_value);
}

static void suggest(const document *d, settings *all) {
    const level *l = (const level *)d;
    refit_for_theme(l, all);
    layout_suggest(l->images, l->fit.width, l->fit.tile, all);
    settings_suggest(all, &SET_EDIT_BRUSH, (setting_value){{BRUSH_IN_WIDTHS * l->fit.width}});
    settings_suggest(all, &SET_EDIT_GRID, (setting_value){{exp2(round(log2(l->fit.width / 2)))}});
}

/* Editing */

bool level_begin_change(level *l, workspace *ws) {
    sward_document_destroy(&l->before);
    l->has_before = sward_history_prepare(&l->history, &l->content, &l->before);
    if (!l->has_before)
        workspace_tell(ws, true, "sward: there is no memory for this change");
    return l->has_before;
}

void level_changed(level *l, uint64_t styles) {
    if (!styles)
        return;
    layer_history_cut(&l->layers, l->history.revision);
    if (l->has_before)
        sward_history_keep(&l->history, &l->before);
    else
        sward_history_touch(&l->history);
    l->has_before = false;
    l->edited |= styles;
}

bool level_undo(level *l, bool forwards) {
    l->has_before = false;
    const bool moved =
        (forwards ? sward_history_redo : sward_history_undo)(&l->history, &l->content);
    l->edited |= moved ? EVERY_STYLE : 0;
    return moved;
}

static revision revision_of(const document *d) {
    const sward_history *history = &((const level *)d)->history;
    return (revision){history->revision, history->latest};
}

/* Snapshots */

path level_theme_name(const char *folder) {
    return path_join(setting_names_path(&SET_THEME, folder) ? "" : ".", folder);
}

static bool rename_images(const level *l, const char *file, sward_style *style) {
    const char *base = l->base.look.base.text;
    for (uint32_t which = 0; which < SWARD_STYLE_FILES; which++) {
        const char *name = *sward_style_file(style, which);
        const bool is_theme = which == SWARD_TEXTURE_SLOTS;
        if (!name || (is_theme && !setting_names_path(&SET_THEME, name)))
            continue;
        const path named = reference_path(base, name);
        const path moved =
            reference_moved(base, name, level_images_stand_in(l->images, named.text), file);
        const path kept = is_theme ? level_theme_name(moved.text) : moved;
        if (!sward_style_set_file(style, which, kept.text))
            return false;
    }
    return true;
}

/* Opened again, a level is framed by its bounds as they are then. */
static bool is_framed_otherwise(const level *l) {
    const sward_box bounds = level_subject(l);
    return l->was_demo || !sward_same(bounds.min, l->framed.min) ||
           !sward_same(bounds.max, l->framed.max);
}

static step_result write_copy(void *data, sward_buffer *out, progress_meter *progress,
                              sward_error *error) {
    (void)progress;
    const sward_document *copy = data;
    for (size_t i = 0; i < copy->splines.count; i++)
        if (!sward_spline_in_range(&copy->splines.items[i]))
            return step_done_if(
                SWARD_FAIL(error, "shape %zu is over %g from zero; undo its move, and save again",
                           i + 1, SWARD_COORDINATE_LIMIT));
    sward_document_write(copy, out);
    return step_done_if(!out->failed || SWARD_FAIL_MEMORY(error));
}

static void destroy_copy(void *data) {
    sward_document_destroy(data);
    sward_free(data);
}

/* Sizes that were fitted to a stand-in would not suit the theme that the file names. */
static void drop_stand_in_sizes(const level *l, const workspace *ws, sward_look *look) {
    const path wanted = theme_folder(ws, settings_text(&ws->settings, &SET_THEME));
    if (!l->images || !level_images_missing(l->images)->text[0] ||
        file_is_same(wanted.text, l->images->theme.folder.text))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < look->settings.count; i++) {
        const setting *s = settings_find(&ws->settings, look->settings.items[i].name);
        const bool is_fitted = s && (s->definition == &SET_FILL_TILE ||
                                     (s->definition == &SET_BORDER_WIDTH && !l->was_demo));
        if (!is_fitted || setting_is_given(s))
            look->settings.items[kept++] = look->settings.items[i];
    }
    look->settings.count = kept;
}

static bool take_snapshot(document *d, const workspace *ws, const char *file, bool is_recovery,
                          snapshot *out) {
    const level *l = (const level *)d;
    (void)is_recovery;
    sward_document *copy = sward_alloc(1, sizeof *copy);
    bool made = copy && look_store(&d->look, ws, file, is_framed_otherwise(l), &copy->look) &&
                sward_document_copy_content(&l->content, copy);
    if (made)
        drop_stand_in_sizes(l, ws, &copy->look);
    for (size_t i = 0; made && i < copy->styles.count; i++)
        made = rename_images(l, file, &copy->styles.items[i]);
    if (made)
        *out = (snapshot){copy, write_copy, destroy_copy, NULL};
    else if (copy)
        destroy_copy(copy);
    return made;
}

/* With those of styles that are unused, which have not been read, and the folders of themes. */
static void list_images(const document *d, const workspace *ws, path_list *images) {
    static const setting_id art[] = {&SET_THEME, &SET_BACKDROP, &SET_REFERENCE};
    const level *l = (const level *)d;
    for (size_t i = 0; i < SWARD_COUNT(art); i++) {
        const char *name = settings_text(&ws->settings, art[i]);
        if (setting_names_path(art[i], name))
            (void)SWARD_PUSH(*images, theme_folder(ws, name));
    }
    for (size_t i = 0; i < l->content.styles.count * SWARD_STYLE_FILES; i++) {
        const uint32_t which = (uint32_t)(i % SWARD_STYLE_FILES);
        const char *name =
            *sward_style_file(&l->content.styles.items[i / SWARD_STYLE_FILES], which);
        if (!name || (which == SWARD_TEXTURE_SLOTS && !setting_names_path(&SET_THEME, name)))
            continue;
        const path named = reference_path(d->look.base.text, name);
        (void)SWARD_PUSH(*images, named);
        if (l->images) /* the page first asks before they are read */
            (void)SWARD_PUSH(*images, path_of(level_images_stand_in(l->images, named.text)));
    }
}

static void destroy(document *d) {
    level *l = (level *)d;
    sward_document_destroy(&l->content);
    sward_history_destroy(&l->history);
    sward_document_destroy(&l->before);
    level_images_release(l->images);
    sward_ground_destroy(&l->ground);
    live_destroy(&l->live);
    sward_mask_destroy(&l->mask);
    layer_history_destroy(&l->layers);
}

const document_type level_document = {
    .size = sizeof(level),
    .extension = LEVEL_EXTENSION,
    .demo_stem = "level",
    .demo = "demo.svg",
    .stores_look = true,
    .opens_what = "a level (SVG, Tiled, JSON rings or .sward)",
    .opens = opens,
    .traces_images = true,
    .write_blank = write_blank,
    .noun = "level",
    .first_tool = "Draw",
    .read = read_level,
    .complete = complete,
    .suggest = suggest,
    .revision = revision_of,
    .snapshot = take_snapshot,
    .list_images = list_images,
    .destroy = destroy,
};
