#include "scenes/terrain/level_file.h"

#include <string.h>
#ifdef SWARD_HAS_ZSTD
#include <zstd.h>
#endif

#include "import/side_files.h"
#include "io/references.h"
#include "lib/formats/level.h"
#include "lib/formats/sward_file.h"

#define DEMO_WIDTH 68
#define DEMO_TILE 480

static void pass_on_notice(void *file, const char *text) {
    notice("%s: %s", (const char *)file, text);
}

typedef struct side_reader {
    ground *level;
    stage *stage;
    folder_index folders;
    bool failed;
} side_reader;

/* One that is missing is watched for where the map expects it. */
static bool read_side_file(void *user, const char *name, sward_buffer *content) {
    side_reader *r = user;
    const char *level = r->level->keeper.file.text;
    const path found = side_file_find(&r->folders, level, name);
    const path place = found.text[0] ? found : reference_path(level, name);
    watcher_add(&r->stage->watcher, place.text, stage_tag(PART_PLOTS));
    problem why = {0};
    const bool is_read = found.text[0] && file_read(found.text, content, &why);
    r->failed |= strstr(why.text, SWARD_NO_MEMORY) ||
                 !SWARD_PUSH(r->level->side_files,
                             (level_side_file){place, keeper_key(is_read ? content : NULL)});
    return is_read;
}

#ifdef SWARD_HAS_ZSTD
static bool unpack_zstd(const sward_buffer *packed, void *bytes, size_t size) {
    return ZSTD_decompress(bytes, size, packed->items, packed->count) == size;
}
#else
#define unpack_zstd NULL
#endif

/* Takes the watch off the side files of earlier levels. */
static void watch_only(const ground *g, stage *s) {
    for (size_t i = s->watcher.files.count; i--;) {
        const watched_file file = s->watcher.files.items[i];
        bool is_own = !(file.tags & stage_tag(PART_PLOTS));
        for (size_t k = 0; !is_own && k < g->side_files.count; k++)
            is_own = !strcmp(g->side_files.items[k].name.text, file.name.text);
        if (!is_own)
            watcher_remove(&s->watcher, file.name.text, stage_tag(PART_PLOTS));
    }
}

bool level_is_outdated(const ground *g) {
    bool has_changed = false;
    for (size_t i = 0; !has_changed && !g->keeper.is_native && i < g->side_files.count; i++) {
        sward_buffer content = {0};
        problem ignored;
        const bool is_read = file_read(g->side_files.items[i].name.text, &content, &ignored);
        has_changed = keeper_key(is_read ? &content : NULL) != g->side_files.items[i].key;
        sward_buffer_destroy(&content);
    }
    return has_changed;
}

/* The command line's images replace the default style's. */
static bool take_given_images(ground *g, const stage *s) {
    for (sward_part part = 0; part < SWARD_PARTS; part++) {
        if (!s->inputs.images[part])
            continue;
        const path name = reference_to(g->look.base.text, s->inputs.images[part]);
        if (!sward_style_set_image(g->document.styles.items, part, name.text))
            return false;
    }
    return true;
}

static bool read_level(ground *g, const keeper *old, stage *s, const sward_buffer *content,
                       problem *why) {
    const char *file = g->keeper.file.text;
    sward_level_options options = sward_level_defaults();
    options.layers = s->inputs.layers;
    if (!s->inputs.layered_file || file_is_same(file, s->inputs.layered_file))
        options.layer_count = s->inputs.layer_count;
    options.notice = pass_on_notice;
    options.user = g->keeper.file.text;
    side_reader finder = {.level = g, .stage = s};
    const sward_level_host host = {read_side_file, &finder, unpack_zstd};
    sward_error error;
    g->unshaped = EVERY_STYLE;
    const bool is_read = sward_document_read_hosted(content->items, content->count, &options, host,
                                                    &g->document, &error) &&
                         (!finder.failed || SWARD_FAIL_MEMORY(&error));
    folder_index_destroy(&finder.folders);
    const path demo = path_join(s->assets.text, DEMO_LEVEL);
    g->was_demo = g->keeper.is_demo = file_is_same(file, demo.text);
    g->keeper.is_native = g->document.is_native;
    if (!is_read || !look_read(&g->look, s, SHADERS_OF_TERRAIN, file, &g->document.look, &error) ||
        !ground_shape(g, look_number(&g->look, s, keeper_opening(old, &g->keeper), SET_PATH_SKIRT),
                      &error))
        return PROBLEM_IN_FILE(why, file, &error);
    if (!take_given_images(g, s) || !fit_measure(g->plots, g->document.styles.count, &g->fit))
        return PROBLEM_MEMORY(why);
    bool has_ground = !g->document.figures.count && g->document.is_native;
    for (size_t i = 0; i < g->document.styles.count; i++)
        has_ground |= g->plots[i].outline.ring_count || g->plots[i].paths.ring_count;
    if (!has_ground)
        notice("%s: the outlines enclose no area", file);
    if (g->keeper.is_demo)
        g->fit = (ground_fit){g->fit.bounds, DEMO_WIDTH, DEMO_TILE};
    return true;
}

bool level_open(ground *g, stage *s, const char *file, const sward_buffer *content, problem *why) {
    ground *fresh = sward_alloc(1, sizeof *fresh);
    if (!fresh)
        return PROBLEM_MEMORY(why);
    fresh->keeper = keeper_of(file, content, false, false);
    const keeping old = level_keeping(g, s);
    const bool replaces =
        read_level(fresh, &g->keeper, s, content, why) && keeper_rescue(&g->keeper, &old, s, why);
    const look_opening how = keeper_opening(&g->keeper, &fresh->keeper);
    ground_destroy(replaces ? g : fresh);
    if (replaces) {
        *g = *fresh;
        watch_only(g, s);
        stage_take_stale(s, PART_PLOTS);
        look_open(&g->look, s, how);
        g->keeper.saved_state = level_keeping(g, s).state;
        s->stale |= stage_tag(PART_SKINS) | stage_tag(PART_TERRAIN_MESH);
    }
    sward_free(fresh);
    return replaces;
}

static bool copy_style(const ground *g, size_t index, const char *file, sward_document *copy) {
    const sward_style *style = &g->document.styles.items[index];
    if (sward_document_style(copy, style->name) != index)
        return false;
    memcpy(copy->styles.items[index].measures, style->measures, sizeof style->measures);
    for (sward_part part = 0; part < SWARD_PARTS; part++) {
        const char *name = style->images[part];
        if (!name)
            continue;
        const path named = reference_path(g->look.base.text, name);
        const path moved = reference_moved(g->look.base.text, name,
                                           wardrobe_stand_in(&g->wardrobe, named.text), file);
        if (!sward_style_set_image(&copy->styles.items[index], part, moved.text))
            return false;
    }
    return true;
}

/* Opened again, a level is framed by its bounds as they are then. */
static bool is_framed_otherwise(const ground *g) {
    const sward_box bounds = fit_bounds(g->plots, g->document.styles.count);
    return g->was_demo || !sward_same(bounds.min, g->fit.bounds.min) ||
           !sward_same(bounds.max, g->fit.bounds.max);
}

static bool write_copy(void *data, sward_buffer *out, sward_error *error) {
    const sward_document *copy = data;
    for (size_t i = 0; i < copy->figures.count; i++)
        if (!sward_figure_in_range(&copy->figures.items[i]))
            return SWARD_FAIL(error,
                              "shape %zu is over %g from zero; undo its move, and save again",
                              i + 1, SWARD_COORDINATE_LIMIT);
    sward_document_write(copy, out);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

static void destroy_copy(void *data) {
    sward_document_destroy(data);
    sward_free(data);
}

static bool copy_level(const ground *g, const stage *s, const char *file, snapshot *out) {
    sward_document *copy = sward_alloc(1, sizeof *copy);
    bool made = copy && look_store(&g->look, s, file, is_framed_otherwise(g), &copy->look) &&
                sward_figures_copy(&g->document.figures, &copy->figures);
    for (size_t i = 0; made && i < g->document.styles.count; i++)
        made = copy_style(g, i, file, copy);
    if (copy && !made)
        destroy_copy(copy);
    *out = (snapshot){copy, write_copy, destroy_copy};
    return made;
}

static bool take_snapshot(void *document, const stage *s, const char *file, snapshot *out) {
    return copy_level(document, s, file, out);
}

static bool write_level(const void *document, const stage *s, const char *file, sward_buffer *out,
                        problem *why) {
    snapshot copy;
    return (copy_level(document, s, file, &copy) || PROBLEM_MEMORY(why)) &&
           snapshot_write(copy, file, out, why);
}

keeping level_keeping(ground *g, const stage *s) {
    look_note(&g->look, s);
    return (keeping){LEVEL_EXTENSION,
                     "level",
                     keeper_state(&g->keeper, g->history.revision, g->look.key),
                     g->history.latest > 0 || g->look.past.count > 0,
                     write_level,
                     g,
                     .snapshot = take_snapshot,
                     .look = &g->look};
}
