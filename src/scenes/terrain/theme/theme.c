#include "scenes/terrain/theme/theme.h"

#include <string.h>

#include "lib/level/art_layout.h"
#include "scenes/terrain/settings.h"

bool theme_may_preset(const setting *s, const settings *all) {
    bool lays_art = false;
    for (size_t i = 0; i < SWARD_ART_SETTINGS; i++)
        lays_art |= !strcmp(s->name, sward_art_definitions[i].type.name);
    return s->flags & SETTING_OF_LOOK && s->scenes & settings_at(all, &SET_THEME)->scenes &&
           !(s->flags & (SETTING_OF_CAMERA | SETTING_OFF_PANEL)) && s->kind != SETTING_FILE &&
           (!s->definition || lays_art);
}

/* A file that cannot be read has a fuller cause here than the library knows. */
typedef struct theme_host {
    workspace *workspace;
    problem *why;
    bool has_failed;
} theme_host;

static bool read_text(void *user, const char *file, sward_reply *reply) {
    theme_host *h = user;
    dependencies_add(&h->workspace->read, file);
    h->has_failed = !file_read_text(file, &reply->content, h->why);
    return !h->has_failed;
}

static bool list_folder(void *user, const char *folder, sward_reply *reply) {
    theme_host *h = user;
    path_list names = {0};
    h->has_failed = !folder_list(folder, &names, h->why);
    for (size_t i = 0; i < names.count; i++)
        (void)sward_reply_name(reply, names.items[i].text);
    sward_free(names.items);
    return !h->has_failed;
}

static sward_setting_answer find_setting(void *user, const char *name, const char *text,
                                         sward_value_type *type) {
    const settings *all = &((const theme_host *)user)->workspace->settings;
    const setting *s = settings_find(all, name);
    (void)text;
    if (!s || s->definition == &SET_BACKDROP)
        return SWARD_NO_SUCH_SETTING;
    *type = setting_type(s);
    return theme_may_preset(s, all) ? SWARD_THEME_MAY_SET : SWARD_THEME_MAY_NOT_SET;
}

static bool is_same_file(void *user, const char *a, const char *b) {
    (void)user;
    return file_is_same(a, b);
}

static void print_notice(void *user, const char *text) {
    (void)user;
    notice("%s", text);
}

static sward_name advise(void *user, const char *typed) {
    return sward_name_of(
        settings_spell(&((const theme_host *)user)->workspace->settings, typed).advice);
}

static bool read_folder(workspace *ws, sward_theme *t, bool is_backdrop, problem *why) {
    theme_host own = {ws, why, false};
    const sward_theme_host host = {
        {read_text, list_folder, &own}, find_setting, is_same_file, print_notice, advise};
    sward_file_error cause;
    const bool is_read = sward_theme_read(t, is_backdrop, &host, &cause);
    if (is_read || own.has_failed)
        return is_read;
    return strcmp(cause.error.cause, SWARD_NO_MEMORY) != 0
               ? PROBLEM_IN_FILE(why, cause.file.text, &cause.error)
               : PROBLEM_MEMORY(why);
}

path theme_folder(const workspace *ws, const char *name) {
    return sward_theme_named(name, ws->assets.text).folder;
}

bool theme_read(workspace *ws, const char *name, bool is_backdrop, sward_theme *t, problem *why) {
    *t = sward_theme_named(name, ws->assets.text);
    dependencies_add(&ws->read, t->folder.text);
    if (file_is_folder(t->folder.text))
        return read_folder(ws, t, is_backdrop, why);
    if (is_backdrop && file_exists(name))
        return sward_theme_of_backdrop(t, name) || PROBLEM_MEMORY(why);
    return PROBLEM(why, "%s: %s; a %s is one of %s, or a folder of images%s", t->folder.text,
                   file_exists(name) ? "this is not a folder" : "there is no such folder",
                   is_backdrop ? "backdrop" : "theme",
                   (is_backdrop ? &SET_BACKDROP : &SET_THEME)->choices,
                   is_backdrop ? ", or one image" : "");
}
