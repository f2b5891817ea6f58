/* The console's commands. Answers go to stdout, and complaints to stderr. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/window/internal.h"
#include "ui/controls.h"

#define BLANKS " \t"

static void set(viewer *v, const char *argument) {
    const size_t length = strcspn(argument, BLANKS "=");
    const char *value = argument + length + strspn(argument + length, BLANKS "=");
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, argument);
    sward_error error;
    if (!settings_assign(v->bench->context.settings, name, value, &error))
        notice("set: %s", error.cause);
}

static void get(viewer *v, const char *name) {
    const settings *all = v->bench->context.settings;
    const setting *named = name ? settings_find(all, name) : NULL;
    if (name && !named) {
        const spelling meant = settings_spell(all, name);
        notice("get: there is no setting '%s'%s; `get` alone lists them", name, meant.advice);
    }
    for (size_t i = 0; i < all->count; i++) {
        const setting *s = &all->items[i];
        const setting_text value = setting_format(s, setting_get(s));
        if (name ? s == named : (s->scenes & v->panel.scenes) != 0)
            printf("%s = %s\n", s->name, value.text);
    }
}

static void stats(viewer *v, const char *nothing) {
    (void)nothing;
    const readout numbers = viewer_readout(v);
    const context *c = &v->bench->context;
    printf("%s %dx%d, frame %lld at %.3f s: %s\n", viewer_scene(v)->type->name,
           (int)c->viewport.width, (int)c->viewport.height, (long long)v->frames, c->time,
           numbers.text);
}

static void time_passes(viewer *v, const char *nothing) {
    const context *c = &v->bench->context;
    const gfx_target window = gfx_window_target(c->gfx, c->viewport.width, c->viewport.height);
    (void)nothing;
    if (!v->is_context_lost && workbench_time_passes(v->bench, &window))
        answer("%s", viewer_pass_times(v, ", ").text);
    else
        notice("passes: this driver has no timers");
}

static void controls(viewer *v, const char *nothing) {
    (void)nothing;
    const ui_canvas *c = &v->canvas;
    for (size_t i = 0; i < c->control_count; i++)
        if (c->controls[i].label[0])
            puts(ui_describe_control(c, &c->controls[i]).text);
    puts("end of controls");
}

static void show_scene(viewer *v, const char *name) {
    size_t id = 0;
    problem why;
    if (scene_named(name, &id, &why))
        viewer_show_scene(v, id);
    else
        viewer_complain(v, &why);
}

static void quit(viewer *v, const char *nothing) {
    (void)nothing;
    viewer_quit(v);
}

static void save(viewer *v, const char *file) {
    bool is_work = false;
    for (size_t id = 0; file && id < scene_count; id++)
        is_work |= (id == v->bench->current && scene_types[id]->document->is_toy &&
                    path_is_shader(file)) ||
                   (scene_types[id]->document->extension &&
                    path_has_extension(file, scene_types[id]->document->extension));
    static const char *const meshes[] = {".obj", ".pod", ".gltf", ".fbx", ".dae", ".json", NULL};
    static const char *const others[] = {".svg", ".tmx", ".tmj", ".glsl", ".fs", ".fsh", NULL};
    const char *advice = is_work || !file || file_is_same(file, v->settings_file.text) ? NULL
                         : path_has_any_extension(file, meshes) ? "`export` writes a mesh"
                         : path_is_image(file)                  ? "`screenshot` writes a picture"
                         : path_has_any_extension(file, others) ? "it cannot write that format"
                                                                : NULL;
    if (!advice) {
        (is_work ? viewer_save_work : viewer_save_settings)(v, file);
        return;
    }
    problem why;
    problem_set(&why, "%s: `save` is for settings, .sward, .swvox and .glb; %s", file, advice);
    viewer_complain(v, &why);
}

/* An argument in brackets may be left out, and is then null. */
static const struct {
    const char *name, *argument, *meaning;
    void (*run)(viewer *v, const char *argument);
} commands[] = {
    {"set", "NAME VALUE", "change a setting; the value `default` resets it", set},
    {"get", "[NAME]", "print a setting, or all of the scene's", get},
    {"open", "FILE", "open a level, heightmap, world, model, texture or shader; or apply a theme",
     viewer_take_file},
    {"close", "", "go back to the scene's demo", viewer_close},
    {"scene", "NAME", "show terrain, voxel, model or toy", show_scene},
    {"screenshot", "[FILE.png]", "save the picture, without the overlay", viewer_screenshot},
    {"record", "[FILE]", "record a .gif or f%03d.png, until `record stop`", viewer_record},
    {"save", "[FILE]", "save the settings; or to a .sward, .swvox, .glb or .frag, the work", save},
    {"load", "[FILE]", "load the settings", viewer_load_settings},
    {"export", "[FILE]", "write .obj, .glb, .tscn, .json or .pod; with no name, as last time",
     viewer_export},
    {"allow", "PATH", "let this image, or this folder's, into exports", viewer_allow},
    {"recover", "", "open the unsaved work that a crash left", viewer_recover},
    {"discard", "", "delete that work", viewer_discard},
    {"edit", "[FILE[:N]]", "open a shader in use in the window's editor, at line N",
     viewer_edit_shader},
    {"time", "[SECONDS]",
     "print or set the time; or `play`, `pause`, or the scrubber `on` or `off`", viewer_obey_time},
    {"probe", "[X,Y]",
     "print a pixel's RGBA, from the bottom left; or turn the probe `on` or `off`",
     viewer_obey_probe},
    {"split", "[SHARE]", "show the shaders before and after the last save; or `on` or `off`",
     viewer_obey_split},
    {"stats", "", "frame time, draws and triangles", stats},
    {"passes", "", "the GPU's time for each pass", time_passes},
    {"controls", "", "list what is drawn over the scene, and where", controls},
    {"reload", "", "read every file again", viewer_reload},
    {"quit", "", "close the window", quit},
};

/* The current scene's, or else another's. */
static const edit_command *find_edit_command(const viewer *v, const char *word,
                                             const scene_type **owner) {
    for (size_t i = 0; i < scene_count; i++) {
        *owner = scene_types[(v->bench->current + i) % scene_count];
        for (size_t k = 0; k < (*owner)->editor->command_count; k++)
            if (!strcmp(word, (*owner)->editor->commands[k].name))
                return &(*owner)->editor->commands[k];
    }
    return NULL;
}

static void print_help(const viewer *v) {
    const scene_type *owner = NULL;
    for (size_t i = 0; i < SWARD_COUNT(commands); i++)
        printf("%-11s%-12s%s\n", commands[i].name, commands[i].argument, commands[i].meaning);
    for (size_t id = 0; id < scene_count; id++) {
        for (size_t i = 0; i < scene_types[id]->editor->command_count; i++) {
            const edit_command *each = &scene_types[id]->editor->commands[i];
            if (find_edit_command(v, each->name, &owner) == each)
                printf("%-11s%-12s%s\n", each->name, each->argument, each->meaning);
        }
    }
}

static void refuse_word(const char *word) {
    spelling meant = spelling_of(word, strlen(word));
    for (size_t i = 0; i < SWARD_COUNT(commands); i++)
        spelling_try(&meant, commands[i].name);
    for (size_t id = 0; id < scene_count; id++)
        for (size_t i = 0; i < scene_types[id]->editor->command_count; i++)
            spelling_try(&meant, scene_types[id]->editor->commands[i].name);
    if (*word && *word != '#')
        notice("%s: there is no such command%s; `help` lists them", word, meant.advice);
}

static bool check_usage(const char *word, const char *wanted, const char *argument) {
    const bool fits = wanted[0] == '[' || !argument == !wanted[0];
    if (!fits)
        notice("usage: %s %s", word, wanted);
    return fits;
}

static void run_edit_command(viewer *v, const edit_command *command, const scene_type *owner,
                             const char *argument) {
    problem why;
    viewer_serve(v);
    const bool is_done = (owner == viewer_scene(v)->type ||
                          PROBLEM(&why, "sward: that is for the %s scene", owner->name)) &&
                         (!viewer_is_locked(v) || PROBLEM(&why, "sward: nothing is open")) &&
                         command->run(viewer_scene(v), &v->bench->context, argument, &why);
    if (!is_done)
        viewer_complain(v, &why);
    v->wants_frame = true;
}

void viewer_obey(viewer *v, char *line) {
    char *word = line + strspn(line, BLANKS);
    const size_t length = strcspn(word, BLANKS);
    const path typed = console_file_name(word + length);
    const char *argument = typed.text[0] ? typed.text : NULL;
    word[length] = '\0';
    size_t i = 0;
    while (i < SWARD_COUNT(commands) && strcmp(word, commands[i].name) != 0)
        i++;
    const scene_type *owner = NULL;
    const edit_command *of_scene = find_edit_command(v, word, &owner);
    if (!strcmp(word, "help")) {
        print_help(v);
    } else if (i < SWARD_COUNT(commands)) {
        if (check_usage(word, commands[i].argument, argument))
            commands[i].run(v, argument);
        v->wants_frame |=
            commands[i].run != get && commands[i].run != stats && commands[i].run != controls;
    } else if (!of_scene) {
        refuse_word(word);
    } else if (check_usage(word, of_scene->argument, argument)) {
        run_edit_command(v, of_scene, owner, argument);
    }
    fflush(stdout);
}
