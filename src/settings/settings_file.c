#include "settings/settings_file.h"

#include <stdio.h>
#include <string.h>

#include "lib/formats/settings_text.h"
#include "platform/file.h"
#include "platform/references.h"

typedef struct loader {
    settings *all;
    const char *file;
    bool is_quiet;
} loader;

/* A file's name counts from the settings file's own folder. */
static bool apply_line(void *user, const sward_settings_line *line, sward_error *error) {
    const loader *l = user;
    const setting *s = settings_find(l->all, line->name);
    if (!s) {
        if (!l->is_quiet)
            notice("%s:%zu: passing over '%s', which is not a setting", l->file, line->number,
                   line->name);
        return true;
    }
    const bool is_path = setting_names_path(s, line->value);
    const path found = is_path ? reference_path(l->file, line->value) : path_of(NULL);
    return settings_assign(l->all, line->name, is_path ? found.text : line->value, error);
}

bool settings_load_then(settings *all, const char *name, void (*follow)(void *user), void *user,
                        problem *why) {
    sward_buffer content;
    if (!file_read_text(name, &content, why))
        return false;
    settings trial;
    bool loaded = settings_copy(all, &trial) || PROBLEM(why, "%s: out of memory", name);
    if (loaded) {
        settings_reset(&trial, EVERY_SCENE);
        sward_error error;
        loaded = sward_settings_read(&content, apply_line, &(loader){&trial, name, follow != NULL},
                                     &error) ||
                 PROBLEM_IN_FILE(why, name, &error);
    }
    if (loaded)
        memcpy(all->items, trial.items, all->count * sizeof(setting));
    if (loaded && follow) {
        sward_error error;
        follow(user);
        loaded = sward_settings_read(&content, apply_line, &(loader){all, name, false}, &error) ||
                 PROBLEM_IN_FILE(why, name, &error);
    }
    settings_destroy(&trial);
    sward_buffer_destroy(&content);
    return loaded;
}

bool settings_load(settings *all, const char *name, problem *why) {
    return settings_load_then(all, name, NULL, NULL, why);
}

setting_text setting_format_for(const setting *s, const setting_value *value, const char *file) {
    setting_text out = setting_format(s, *value);
    if (!setting_names_path(s, out.text))
        return out;
    const path name = reference_to(file, out.text);
    if (strlen(name.text) + 2 < sizeof out.text)
        snprintf(out.text, sizeof out.text, "%s%.*s", setting_names_path(s, name.text) ? "" : "./",
                 SETTING_TEXT_SIZE - 3, name.text);
    return out;
}

static void write_setting(const setting *s, const char *file, const char *remark,
                          sward_buffer *out) {
    const setting_text value = setting_format_for(s, &s->value, file);
    if (s->is_set)
        sward_buffer_format(out, "%s = %s%.*s\n", s->name, value.text, (int)strcspn(remark, "\r\n"),
                            remark);
}

/* Copies the old file with its values brought up to date, and marks those in `written`. */
static bool update_lines(const settings *all, const char *file, sward_settings_line r,
                         bool *written, sward_buffer *out, problem *why) {
    while (r.at < r.end) {
        sward_error error;
        if (!sward_settings_next(&r, &error))
            return PROBLEM_IN_FILE(why, file, &error);
        const setting *s = settings_find(all, r.name);
        if (s && (s->is_set || s->was_reset)) {
            if (!written[s - all->items])
                write_setting(s, file, r.remark, out);
            written[s - all->items] = true;
        } else if (strcmp(r.name, "version") != 0) {
            sward_buffer_format(out, "%.*s\n", (int)r.length, r.text);
        }
    }
    return true;
}

bool settings_save(const settings *all, const char *name, problem *why) {
    sward_buffer old = {0};
    if (file_exists(name) && !file_read_text(name, &old, why))
        return false;
    sward_buffer out = {0};
    sward_buffer_text(&out, "version = " SWARD_SETTINGS_VERSION "\n");
    bool *written = sward_alloc(all->count, sizeof *written);
    bool saved = written ? !old.items || update_lines(all, name, sward_settings_start(&old),
                                                      written, &out, why)
                         : PROBLEM_MEMORY(why);
    if (!saved) {
        const problem cause = *why;
        problem_set(why, "%s, so nothing was saved", cause.text);
    }
    for (size_t i = 0; saved && i < all->count; i++)
        if (!written[i] && all->items[i].scenes)
            write_setting(&all->items[i], name, "", &out);
    saved = saved && file_write(name, &out, why);
    sward_free(written);
    sward_buffer_destroy(&out);
    sward_buffer_destroy(&old);
    return saved;
}
