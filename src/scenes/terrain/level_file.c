#include "scenes/terrain/level_file.h"

#include <stdio.h>
#include <string.h>

#include "io/names.h"
#include "lib/formats/level.h"
#include "lib/formats/sward_file.h"
#include "scenes/terrain/level_settings.h"

#define DEMO_WIDTH 68
#define DEMO_TILE 480

static uint64_t key_of(const sward_buffer *content) {
    uint64_t key = 0;
    for (size_t i = 0; i < content->count; i++)
        key = sward_mix_key(key, (uint8_t)content->items[i]);
    return key;
}

static void pass_on_notice(void *file, const char *text) {
    notice("%s: %s", (const char *)file, text);
}

/* The level names its images from its own folder, and the command line's replace the default's. */
static bool find_images(ground *g, const stage *s) {
    const path folder = path_folder(g->file.text);
    bool found = true;
    for (size_t i = 0; i < g->document.styles.count; i++) {
        sward_style *style = &g->document.styles.items[i];
        for (sward_part part = 0; found && part < SWARD_PARTS; part++) {
            const char *name = style->images[part];
            const path joined = path_join(folder.text, name ? name : "");
            if (i == 0 && s->inputs.images[part])
                found = sward_style_set_image(style, part, s->inputs.images[part]);
            else if (name && name[0] != '/' && strchr(g->file.text, '/'))
                found = sward_style_set_image(style, part, joined.text);
        }
    }
    return found;
}

static bool read_level(ground *g, stage *s, const sward_buffer *content, problem *why) {
    const char *file = g->file.text;
    sward_level_options options = sward_level_defaults();
    options.layers = s->inputs.layers;
    if (!s->inputs.layered_file || file_is_same(file, s->inputs.layered_file))
        options.layer_count = s->inputs.layer_count;
    options.notice = pass_on_notice;
    options.user = g->file.text;
    sward_error error;
    g->unshaped = EVERY_STYLE;
    if (!sward_document_read(content->items, content->count, &options, &g->document, &error) ||
        !level_settings_take(&s->settings, &g->document, file, &error) ||
        !ground_shape(g, &s->settings, &error))
        return PROBLEM_IN_FILE(why, file, &error);
    if (!find_images(g, s) || !fit_measure(g->plots, g->document.styles.count, &g->fit))
        return PROBLEM_MEMORY(why);
    bool has_ground = !g->document.figures.count && g->document.is_native;
    for (size_t i = 0; i < g->document.styles.count; i++)
        has_ground |= g->plots[i].outline.ring_count || g->plots[i].paths.ring_count;
    if (!has_ground)
        notice("%s: the outlines enclose no area", file);
    const path demo = path_join(s->assets.text, DEMO_LEVEL);
    g->is_demo = file_is_same(file, demo.text);
    if (g->is_demo)
        g->fit = (ground_fit){g->fit.bounds, DEMO_WIDTH, DEMO_TILE};
    g->content_key = key_of(content);
    return true;
}

static void mark_saved(ground *g, const stage *s) {
    g->settings_key = level_settings_key(&s->settings);
    g->saved_state = ground_state(g);
}

bool level_open(ground *g, stage *s, const char *file, const sward_buffer *content, problem *why) {
    ground *fresh = sward_alloc(1, sizeof *fresh);
    if (!fresh)
        return PROBLEM_MEMORY(why);
    fresh->file = path_of(file);
    const bool opened = read_level(fresh, s, content, why);
    level_settings_take(&s->settings, &g->document, NULL, NULL);
    const bool replaces = opened && level_rescue(g, s, why);
    ground_destroy(replaces ? g : fresh);
    if (replaces) {
        *g = *fresh;
        level_settings_take(&s->settings, &g->document, NULL, NULL);
        level_settings_prefer(&s->settings);
        mark_saved(g, s);
        s->stale |= stage_tag(PART_SKINS) | stage_tag(PART_TERRAIN_MESH);
    }
    sward_free(fresh);
    return replaces;
}

bool level_write(const ground *g, const settings *all, const char *file, sward_buffer *out,
                 problem *why) {
    const path folder = path_folder(file);
    sward_document copy = {0};
    bool made = level_settings_give(all, &g->document, &copy);
    for (size_t i = 0; made && i < g->document.styles.count; i++) {
        const sward_style *style = &g->document.styles.items[i];
        made = sward_document_style(&copy, style->name) == i;
        if (made)
            memcpy(copy.styles.items[i].measures, style->measures, sizeof style->measures);
        for (sward_part part = 0; made && part < SWARD_PARTS; part++) {
            if (!style->images[part])
                continue;
            const path name = file_name_from(folder.text, style->images[part]);
            made = sward_style_set_image(&copy.styles.items[i], part, name.text);
        }
    }
    copy.figures = g->document.figures;
    if (made)
        sward_document_write(&copy, out);
    copy.figures = (sward_figures){0};
    sward_document_destroy(&copy);
    return (made && !out->failed) || PROBLEM_MEMORY(why);
}

bool level_has_seen(const ground *g, const sward_buffer *content) {
    return g->document.styles.count && key_of(content) == g->content_key;
}

path level_stem(const ground *g) {
    return g->is_demo ? path_of("level") : path_stem(g->file.text);
}

/* Another program may have changed the file in a way that could not be read. */
static bool keep_outside_edit(const ground *g, stage *s, problem *why) {
    sward_buffer content;
    if (!file_read(g->file.text, &content, why))
        return false;
    const path stem = level_stem(g);
    const path copy = rescue_name(stem.text, LEVEL_EXTENSION, 0);
    const bool is_changed = key_of(&content) != g->content_key;
    const bool kept = !is_changed || file_write(copy.text, &content, why);
    if (is_changed && kept)
        stage_tell(s, false, "%s had been changed elsewhere. That version is in %s", g->file.text,
                   copy.text);
    sward_buffer_destroy(&content);
    return kept;
}

bool level_save(ground *g, stage *s, path *file, problem *why) {
    if (!g->document.styles.count)
        return PROBLEM(why, "sward: no level is open");
    const path stem = level_stem(g);
    if (!file->text[0])
        *file = g->document.is_native ? g->file : file_free_name(stem.text, LEVEL_EXTENSION);
    const bool is_own = g->document.is_native && file_is_same(file->text, g->file.text);
    if (!is_own && watcher_holds(&s->watcher, file->text))
        return PROBLEM(why, "%s: will not write over this file, since it is an input", file->text);
    sward_buffer text = {0};
    const bool saved = (!is_own || keep_outside_edit(g, s, why)) &&
                       level_write(g, &s->settings, file->text, &text, why) &&
                       file_write(file->text, &text, why);
    if (saved) {
        g->file = *file;
        g->is_demo = false;
        g->document.is_native = true;
        g->content_key = key_of(&text);
        mark_saved(g, s);
    }
    sward_buffer_destroy(&text);
    return saved;
}

bool level_rescue(ground *g, stage *s, problem *why) {
    g->settings_key = level_settings_key(&s->settings);
    const bool is_only_copy = g->history.latest && !file_exists(g->file.text);
    if (!(ground_is_unsaved(g) || is_only_copy) || g->rescued_state == ground_state(g))
        return true;
    const path stem = level_stem(g);
    for (int32_t attempt = 0; attempt < RESCUE_PLACES; attempt++) {
        const path file = rescue_name(stem.text, LEVEL_EXTENSION, attempt);
        sward_buffer text = {0};
        const bool saved = level_write(g, &s->settings, file.text, &text, why) &&
                           file_write(file.text, &text, why);
        sward_buffer_destroy(&text);
        if (saved) {
            g->rescued_state = ground_state(g);
            stage_tell(s, false, "Your unsaved work is in %s", file.text);
            return true;
        }
    }
    const problem cause = *why;
    return PROBLEM(why, "%s, so the unsaved work is still here", cause.text);
}
