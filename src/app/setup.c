#include "app/setup.h"

#include <stdio.h>
#include <string.h>

#include "core/output.h"
#include "core/passes.h"
#include "gfx/toy.h"
#include "platform/stock.h"
#include "scenes/list.h"

static bool register_scenes(workspace *ws) {
    static const shader *const common_shaders[] = {&stretch_shader, &overlay_shader, NULL};
    bool has_room = scenes_register_settings(&ws->settings);
    for (size_t id = 0; has_room && id < scene_count; id++)
        has_room = shader_library_register(ws->shaders, scene_types[id]->shaders, scene_bit(id));
    return has_room && shader_library_register(ws->shaders, common_shaders, scene_bit(MOST_SCENES));
}

static bool load_shaders(workspace *ws, bool is_watched, problem *why) {
    const char *own = argument_of(ws->arguments, &OPT_SHADERS);
    path root;
    if (!stock_find(&root, why))
        return false;
    if (own && !file_is_folder(own))
        return PROBLEM(why, "%s: there is no such folder; `sward shaders %s` would make it", own,
                       own);
    ws->assets = path_join(root.text, "assets");
    ws->shaders = sward_alloc(1, sizeof *ws->shaders);
    ws->passes = sward_alloc(1, sizeof *ws->passes);
    if (!ws->shaders || !ws->passes)
        return PROBLEM_MEMORY(why);
    *ws->shaders = (shader_library){path_of(own), path_join(root.text, "shaders"), is_watched,
                                    .settings = &ws->settings};
    if (!register_scenes(ws))
        return PROBLEM_MEMORY(why);
    shader_library_load(ws->shaders);
    return true;
}

/* A misspelt name is caught now, though only another scene would read it. */
static bool note_input(workspace *ws, const char *name, problem *why) {
    disk_facts found;
    const int fault = disk_facts_of(name, &found);
    if (fault)
        return PROBLEM(why, "%s: cannot open: %s", name, disk_cause(fault));
    dependencies_add(&ws->inputs, name);
    return output_allow(ws, name) || PROBLEM_MEMORY(why);
}

static bool note_inputs(workspace *ws, const options *o, problem *why) {
    for (const option_value *each = o->arguments.items; each < SWARD_END(o->arguments); each++)
        if (each->option->flags & OPTION_IS_INPUT && !note_input(ws, each->value, why))
            return false;
    return !o->settings_file || note_input(ws, o->settings_file, why);
}

static bool assign(settings *all, const char *assignment, problem *why) {
    const size_t length = strcspn(assignment, "=");
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, assignment);
    sward_error error;
    return settings_assign(all, name, assignment + length + 1, &error) ||
           PROBLEM(why, "sward: --set: %s", error.cause);
}

/* A toy's uniforms can be set before its document is opened. */
static bool load_passes(workspace *ws, const options *o, size_t first, problem *why) {
    const char *file = o->arguments.file;
    if (!passes_check_posts(ws, why))
        return false;
    if ((!file || file_exists(file)) &&
        (o->scene ? first == toy_scene_id() : file && path_is_shader(file)))
        passes_open_toy(ws, file, scene_bit(toy_scene_id()));
    passes_follow(ws);
    return true;
}

/* So that one command line serves for many toys. */
static bool passes_over_channel(const workspace *ws, const char *assignment) {
    const gfx_token given = {assignment, (uint32_t)strcspn(assignment, "="), 0};
    const char *name = NULL;
    for (size_t i = 0; ws->passes->toy_scene && (name = gfx_toy_sampler(i)); i++) {
        if (gfx_token_is(given, name) && !settings_find(&ws->settings, name)) {
            notice("sward: --set: passing over %s, which the toy takes no image for", name);
            return true;
        }
    }
    return false;
}

/* One may name a pass or a buffer whose uniform an earlier one sets, so they are
 * tried until no shader is new. */
static bool assign_all(workspace *ws, const options *o, problem *why) {
    for (size_t known = 0; known < ws->shaders->shaders.count;) {
        known = ws->shaders->shaders.count;
        for (size_t i = 0; i < o->assignments.count; i++) {
            problem ignored;
            assign(&ws->settings, o->assignments.items[i], &ignored);
        }
        passes_follow(ws);
    }
    for (size_t i = 0; i < o->assignments.count; i++)
        if (!assign(&ws->settings, o->assignments.items[i], why) &&
            !passes_over_channel(ws, o->assignments.items[i]))
            return false;
    *why = (problem){0};
    return true;
}

int setup_workspace(workspace *ws, const options *o, bool is_watched, problem *why) {
    *ws = (workspace){.arguments = &o->arguments, .read.is_watched = is_watched};
    size_t first = 0;
    if (!setup_first_scene(o, &first, why))
        return EXIT_USAGE;
    if (!load_shaders(ws, is_watched, why) || !note_inputs(ws, o, why) ||
        !load_passes(ws, o, first, why) ||
        (o->settings_file && !passes_load_settings(ws, o->settings_file, why)))
        return EXIT_FAILED;
    if (!assign_all(ws, o, why))
        return EXIT_USAGE;
    for (size_t i = 0; i < ws->settings.count; i++)
        ws->settings.items[i].is_from_start = true;
    return EXIT_DONE;
}

void setup_destroy(workspace *ws) {
    if (ws->shaders)
        shader_library_destroy(ws->shaders);
    sward_free(ws->shaders);
    sward_free(ws->passes);
    workspace_destroy(ws);
}

/* It is the first that the user has brought art for. */
bool setup_first_scene(const options *o, size_t *id, problem *why) {
    if (o->scene)
        return scene_named(o->scene, id, why);
    for (*id = 0; *id < scene_count; ++*id)
        for (const option *const *each = scene_types[*id]->options; each && *each; each++)
            if ((*each)->flags & OPTION_PICKS_SCENE && argument_of(&o->arguments, *each))
                return true;
    *id = 0;
    return true;
}
