#include "scenes/terrain/level_file.h"

#include <stdio.h>
#include <string.h>

#include "import/side_files.h"
#include "io/names.h"
#include "lib/formats/level.h"
#include "lib/formats/sward_file.h"
#include "scenes/terrain/level_settings.h"

#define DEMO_WIDTH 68
#define DEMO_TILE 480

static void pass_on_notice(void *file, const char *text) {
    notice("%s: %s", (const char *)file, text);
}

typedef struct template_finder {
    const char *level;
    watcher *inputs;
    folder_index folders;
} template_finder;

static bool read_template(void *user, const char *name, sward_buffer *content) {
    template_finder *finder = user;
    const path found = side_file_find(&finder->folders, finder->level, name);
    if (!found.text[0])
        return false;
    watcher_add(finder->inputs, found.text, TAG_INPUT);
    problem ignored;
    return file_read(found.text, content, &ignored);
}

/* The level names its images from its own folder, and the command line's replace the default's. */
static bool find_images(ground *g, const stage *s) {
    const path folder = path_folder(g->keeper.file.text);
    bool found = true;
    for (size_t i = 0; i < g->document.styles.count; i++) {
        sward_style *style = &g->document.styles.items[i];
        for (sward_part part = 0; found && part < SWARD_PARTS; part++) {
            const char *name = style->images[part];
            const path joined = path_join(folder.text, name ? name : "");
            if (i == 0 && s->inputs.images[part])
                found = sward_style_set_image(style, part, s->inputs.images[part]);
            else if (name && name[0] != '/' && strchr(g->keeper.file.text, '/'))
                found = sward_style_set_image(style, part, joined.text);
        }
    }
    return found;
}

static bool read_level(ground *g, stage *s, const sward_buffer *content, problem *why) {
    const char *file = g->keeper.file.text;
    sward_level_options options = sward_level_defaults();
    options.layers = s->inputs.layers;
    if (!s->inputs.layered_file || file_is_same(file, s->inputs.layered_file))
        options.layer_count = s->inputs.layer_count;
    options.notice = pass_on_notice;
    options.user = g->keeper.file.text;
    template_finder finder = {.level = file, .inputs = &s->watcher};
    const sward_level_host host = {read_template, &finder};
    sward_error error;
    g->unshaped = EVERY_STYLE;
    const bool is_read = sward_document_read_hosted(content->items, content->count, &options, host,
                                                    &g->document, &error);
    folder_index_destroy(&finder.folders);
    if (!is_read || !level_settings_take(&s->settings, &g->document, file, &error) ||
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
    g->keeper.is_demo = file_is_same(file, demo.text);
    if (g->keeper.is_demo)
        g->fit = (ground_fit){g->fit.bounds, DEMO_WIDTH, DEMO_TILE};
    g->keeper.is_native = g->document.is_native;
    return true;
}

bool level_open(ground *g, stage *s, const char *file, const sward_buffer *content, problem *why) {
    ground *fresh = sward_alloc(1, sizeof *fresh);
    if (!fresh)
        return PROBLEM_MEMORY(why);
    fresh->keeper = keeper_of(file, content, false, false);
    const bool opened = read_level(fresh, s, content, why);
    level_settings_take(&s->settings, &g->document, NULL, NULL);
    const keeping old = level_keeping(g, &s->settings);
    const bool replaces = opened && keeper_rescue(&g->keeper, &old, s, why);
    ground_destroy(replaces ? g : fresh);
    if (replaces) {
        *g = *fresh;
        level_settings_take(&s->settings, &g->document, NULL, NULL);
        level_settings_prefer(&s->settings);
        g->keeper.saved_state = level_keeping(g, &s->settings).state;
        s->stale |= stage_tag(PART_SKINS) | stage_tag(PART_TERRAIN_MESH);
    }
    sward_free(fresh);
    return replaces;
}

static bool write_level(const void *document, const stage *s, const char *file, sward_buffer *out,
                        problem *why) {
    const ground *g = document;
    for (size_t i = 0; i < g->document.figures.count; i++)
        if (!sward_figure_in_range(&g->document.figures.items[i]))
            return PROBLEM(why, "%s: shape %zu is over %g from zero; undo its move, and save again",
                           file, i + 1, SWARD_COORDINATE_LIMIT);
    const path folder = path_folder(file);
    sward_document copy = {0};
    bool made = level_settings_give(&s->settings, &g->document, &copy);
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

/* Trying settings on an imported level is not work to be kept. */
keeping level_keeping(const ground *g, const settings *all) {
    const uint64_t edits = sward_mix_key(sward_mix_key(0, g->history.revision), g->image_changes);
    return (keeping){LEVEL_EXTENSION,
                     "level",
                     sward_mix_key(edits, g->keeper.is_native ? level_settings_key(all) : 0),
                     g->history.latest > 0 || g->image_changes > 0,
                     write_level,
                     .document = g};
}
