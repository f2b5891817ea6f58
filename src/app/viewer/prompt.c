/* The console's commands. Answers go to stdout, and complaints to stderr. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/viewer/parts.h"
#include "lib/formats/swvox.h"
#include "scenes/terrain/level_file.h"

#define BLANKS " \t"

static void set(viewer *v, const char *argument) {
    const size_t length = strcspn(argument, BLANKS "=");
    const char *value = argument + length + strspn(argument + length, BLANKS "=");
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, argument);
    sward_error error;
    if (!settings_assign(&v->bench->stage.settings, name, value, &error))
        notice("set: %s", error.cause);
}

static void get(viewer *v, const char *name) {
    const settings *all = &v->bench->stage.settings;
    const setting *named = name ? settings_find(all, name) : NULL;
    if (name && !named) {
        const spelling meant = settings_spell(all, name);
        notice("get: there is no setting '%s'%s; `get` alone lists them", name, meant.advice);
    }
    for (size_t i = 0; i < all->count; i++) {
        const setting *s = &all->items[i];
        const setting_text value = setting_format(s, setting_get(s));
        if (name ? s == named : (s->shaders & v->panel.shaders) != 0)
            printf("%s = %s\n", s->name, value.text);
    }
}

static void stats(viewer *v, const char *nothing) {
    (void)nothing;
    const readout numbers = viewer_readout(v);
    const stage *s = &v->bench->stage;
    printf("%s %dx%d, frame %lld at %.3f s: %s\n", workbench_scene(v->bench)->name, (int)s->width,
           (int)s->height, (long long)v->frames, s->time, numbers.text);
}

static void reload(viewer *v, const char *nothing) {
    (void)nothing;
    workbench_reload(v->bench, UINT32_MAX);
}

static void quit(viewer *v, const char *nothing) {
    (void)nothing;
    viewer_quit(v);
}

static void save(viewer *v, const char *file) {
    const bool is_work = file && (path_has_extension(file, LEVEL_EXTENSION) ||
                                  path_has_extension(file, SWARD_SWVOX_EXTENSION) ||
                                  path_has_extension(file, ".glb"));
    static const char *const meshes[] = {".obj", ".pod", ".gltf", ".fbx", ".dae", ".json", NULL};
    static const char *const others[] = {".svg", ".tmx", ".tmj", ".glsl", NULL};
    const char *advice = !file || file_is_same(file, v->settings_file.text) ? NULL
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
    {"open", "FILE", "open a level, a heightmap, a world, a model or a texture", viewer_open},
    {"close", "", "go back to the scene's demo", viewer_close},
    {"scene", "NAME", "show terrain, voxel or model", viewer_show_scene},
    {"screenshot", "[FILE.png]", "save the picture, without the overlay", viewer_screenshot},
    {"save", "[FILE]", "save the settings; or to a .sward, .swvox or .glb, the work", save},
    {"load", "[FILE]", "load the settings", viewer_load_settings},
    {"export", "[FILE]", "write the mesh as .obj or .glb, a level's as .json, a model as .pod",
     viewer_export},
    {"allow", "PATH", "let this image, or this folder's, into exports", viewer_allow},
    {"recover", "", "open the unsaved work that a crash left", viewer_recover},
    {"discard", "", "delete that work", viewer_discard},
    {"style", "NAME", "give the chosen shape, and new ones, this style", viewer_set_style},
    {"image", "PART FILE", "set that style's fill, grass, rock, roots, platform or cap",
     viewer_set_image},
    {"pick", "", "print the UV and texel under the pointer", viewer_pick},
    {"stats", "", "frame time, draws and triangles", stats},
    {"reload", "", "read every file again", reload},
    {"quit", "", "close the window", quit},
};

/* The rest of the line, less blanks and the quotes that a terminal puts round a dropped file. */
static char *trim(char *text) {
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1]))
        length--;
    const bool is_quoted = length >= 2 && strchr("'\"", text[0]) && text[length - 1] == text[0];
    text[length - is_quoted] = '\0';
    return text + is_quoted;
}

path viewer_file_name(const char *typed) {
    path copy = path_of(typed);
    const char *text = trim(copy.text);
    const char *home = strncmp(text, "~/", 2) ? NULL : getenv("HOME");
    path out = home ? path_join(home, text + 2) : path_of(text);
    for (char *escape = out.text; (escape = strstr(escape, "\\ "));)
        memmove(escape, escape + 1, strlen(escape));
    return out;
}

void viewer_obey(viewer *v, char *line) {
    char *word = line + strspn(line, BLANKS);
    const size_t length = strcspn(word, BLANKS);
    const path argument = viewer_file_name(word + length);
    word[length] = '\0';
    size_t i = 0;
    while (i < SWARD_COUNT(commands) && strcmp(word, commands[i].name) != 0)
        i++;
    if (!strcmp(word, "help")) {
        for (i = 0; i < SWARD_COUNT(commands); i++)
            printf("%-11s%-12s%s\n", commands[i].name, commands[i].argument, commands[i].meaning);
    } else if (i == SWARD_COUNT(commands)) {
        spelling meant = spelling_of(word, length);
        for (i = 0; i < SWARD_COUNT(commands); i++)
            spelling_try(&meant, commands[i].name);
        if (*word && *word != '#')
            notice("%s: there is no such command%s; `help` lists them", word, meant.advice);
    } else if (commands[i].argument[0] != '[' && !argument.text[0] != !commands[i].argument[0]) {
        notice("usage: %s %s", word, commands[i].argument);
    } else {
        commands[i].run(v, argument.text[0] ? argument.text : NULL);
        v->wants_frame |= commands[i].run != get && commands[i].run != stats;
    }
    fflush(stdout);
}
