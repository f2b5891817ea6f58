#include "lib/formats/settings_text.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

#define FAIL_IN(line, error, ...) (sward_error_set(error, __VA_ARGS__), place(line, error))

static bool place(const sward_settings_line *line, sward_error *error) {
    sward_error_place(error, "%zu", line->number);
    return false;
}

static const char *skip_blanks(const char *at) {
    at += strspn(at, " \t");
    while (!strncmp(at, SWARD_NO_BREAK_SPACE, 2))
        at += 2 + strspn(at + 2, " \t");
    return at;
}

bool sward_settings_next(sward_settings_line *line, sward_error *error) {
    line->text = line->at;
    line->length = strcspn(line->text, "\r\n");
    const char *end = line->text + line->length;
    line->at = end + (end < line->end) + (end[0] == '\r' && end[1] == '\n');
    line->number++;
    line->remark = end;
    line->name[0] = line->value[0] = '\0';
    if (!*end && end < line->end)
        return FAIL_IN(line, error, "expected settings, but this is not text");
    const char *name = skip_blanks(line->text);
    if (name == end || *name == '#')
        return true;
    const size_t name_length = strspn(name, NAME_LETTERS);
    const char *value = skip_blanks(name + name_length);
    if (!name_length || *value != '=')
        return FAIL_IN(line, error, "expected NAME = VALUE");
    value = skip_blanks(value + 1);
    /* A colour starts with '#' too, but has no blank after it. */
    for (const char *at = value; at < end; at++)
        end = at[0] == '#' && at[1] == ' ' ? at : end;
    while (end > value && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    line->remark = end;
    if (end - value >= 2 && *value == '"' && end[-1] == '"') {
        value++;
        end--;
    }
    snprintf(line->name, sizeof line->name, "%.*s", (int)name_length, name);
    snprintf(line->value, sizeof line->value, "%.*s", (int)(end - value), value);
    if (!strcmp(line->name, "version") && strcmp(line->value, SWARD_SETTINGS_VERSION) != 0)
        return FAIL_IN(line, error,
                       "this is version %s of the settings file, and this sward reads "
                       "version " SWARD_SETTINGS_VERSION,
                       line->value);
    return true;
}

bool sward_settings_read(const sward_buffer *content, sward_settings_taker *take, void *user,
                         sward_error *error) {
    for (sward_settings_line line = sward_settings_start(content); line.at < line.end;) {
        if (!sward_settings_next(&line, error))
            return false;
        if (line.name[0] && strcmp(line.name, "version") != 0 && !take(user, &line, error))
            return place(&line, error);
    }
    return true;
}
