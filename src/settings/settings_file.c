#include "settings/settings_file.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"
#include "platform/file.h"
#include "platform/references.h"

#define VERSION "1"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

typedef struct reader {
    const char *file, *at, *end;
    size_t number;
    const char *line; /* as it stands in the file */
    size_t length;
    char name[64], value[2 * SETTING_TEXT_SIZE]; /* both empty for a comment or a blank line */
    const char *remark;                          /* the rest of the line after the value */
} reader;

static reader start_reading(const char *file, const sward_buffer *content) {
    return (reader){.file = file, .at = content->items, .end = SWARD_END(*content)};
}

static const char *skip_blanks(const char *at) {
    at += strspn(at, " \t");
    while (!strncmp(at, SWARD_NO_BREAK_SPACE, 2))
        at += 2 + strspn(at + 2, " \t");
    return at;
}

static bool read_line(reader *r, problem *why) {
    r->line = r->at;
    r->length = strcspn(r->line, "\r\n");
    const char *end = r->line + r->length;
    r->at = end + (end < r->end) + (end[0] == '\r' && end[1] == '\n');
    r->number++;
    r->remark = end;
    r->name[0] = r->value[0] = '\0';
    if (!*end && end < r->end)
        return PROBLEM(why, "%s:%zu: expected settings, but this is not text", r->file, r->number);
    const char *name = skip_blanks(r->line);
    if (name == end || *name == '#')
        return true;
    const size_t name_length = strspn(name, NAME_LETTERS);
    const char *value = skip_blanks(name + name_length);
    if (!name_length || *value != '=')
        return PROBLEM(why, "%s:%zu: expected NAME = VALUE", r->file, r->number);
    value = skip_blanks(value + 1);
    /* A colour starts with '#' too, but has no blank after it. */
    for (const char *at = value; at < end; at++)
        end = at[0] == '#' && at[1] == ' ' ? at : end;
    while (end > value && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    r->remark = end;
    if (end - value >= 2 && *value == '"' && end[-1] == '"') {
        value++;
        end--;
    }
    snprintf(r->name, sizeof r->name, "%.*s", (int)name_length, name);
    snprintf(r->value, sizeof r->value, "%.*s", (int)(end - value), value);
    if (!strcmp(r->name, "version") && strcmp(r->value, VERSION) != 0)
        return PROBLEM(why,
                       "%s:%zu: this is version %s of the settings file, and this sward reads "
                       "version " VERSION,
                       r->file, r->number, r->value);
    return true;
}

bool settings_read_lines(const char *file, const sward_buffer *content, settings_line_taker *take,
                         void *user, problem *why) {
    for (reader r = start_reading(file, content); r.at < r.end;) {
        sward_error error;
        if (!read_line(&r, why))
            return false;
        if (r.name[0] && strcmp(r.name, "version") != 0 &&
            !take(user, &(settings_line){file, r.number, r.name, r.value}, &error))
            return PROBLEM(why, "%s:%zu: %s", r.file, r.number, error.cause);
    }
    return true;
}

/* A file's name counts from the settings file's own folder. */
static bool apply_line(void *all, const settings_line *line, sward_error *error) {
    const setting *s = settings_find(all, line->name);
    if (!s) {
        notice("%s:%zu: passing over '%s', which is not a setting", line->file, line->number,
               line->name);
        return true;
    }
    const bool is_path = setting_names_path(s, line->value);
    const path found = is_path ? reference_path(line->file, line->value) : path_of(NULL);
    return settings_assign(all, line->name, is_path ? found.text : line->value, error);
}

bool settings_load(settings *all, const char *name, problem *why) {
    sward_buffer content;
    if (!file_read_text(name, &content, why))
        return false;
    settings trial;
    bool loaded = settings_copy(all, &trial) || PROBLEM(why, "%s: out of memory", name);
    if (loaded) {
        settings_reset(&trial, EVERY_SCENE);
        loaded = settings_read_lines(name, &content, apply_line, &trial, why);
    }
    if (loaded)
        memcpy(all->items, trial.items, all->count * sizeof(setting));
    settings_destroy(&trial);
    sward_buffer_destroy(&content);
    return loaded;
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
static bool update_lines(const settings *all, reader r, bool *written, sward_buffer *out,
                         problem *why) {
    while (r.at < r.end) {
        if (!read_line(&r, why))
            return false;
        const setting *s = settings_find(all, r.name);
        if (s && (s->is_set || s->was_reset)) {
            if (!written[s - all->items])
                write_setting(s, r.file, r.remark, out);
            written[s - all->items] = true;
        } else if (strcmp(r.name, "version") != 0) {
            sward_buffer_format(out, "%.*s\n", (int)r.length, r.line);
        }
    }
    return true;
}

bool settings_save(const settings *all, const char *name, problem *why) {
    sward_buffer old = {0};
    if (file_exists(name) && !file_read_text(name, &old, why))
        return false;
    sward_buffer out = {0};
    sward_buffer_text(&out, "version = " VERSION "\n");
    bool *written = sward_alloc(all->count, sizeof *written);
    bool saved =
        written ? !old.items || update_lines(all, start_reading(name, &old), written, &out, why)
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
