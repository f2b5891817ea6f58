#include "app/remembered.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/formats/settings_text.h"
#include "platform/ownership.h"
#include "platform/state.h"

enum { MOST_VALUES = 256, MOST_BYTES = 1 << 20 };

static remembered_value *find(const remembered *r, const char *name) {
    for (size_t i = 0; i < r->values.count; i++)
        if (!strcmp(r->values.items[i].name, name))
            return &r->values.items[i];
    return NULL;
}

static remembered_value *find_or_add(remembered *r, const char *name) {
    remembered_value *found = find(r, name);
    if (found || r->values.count == MOST_VALUES || !SWARD_PUSH(r->values, (remembered_value){0}))
        return found;
    found = &r->values.items[r->values.count - 1];
    snprintf(found->name, sizeof found->name, "%s", name);
    return found;
}

const char *remembered_text(const remembered *r, const char *name) {
    const remembered_value *found = find(r, name);
    return found ? found->text.text : "";
}

int32_t remembered_number(const remembered *r, const char *name, int32_t otherwise) {
    const char *text = remembered_text(r, name);
    char *end = NULL;
    const long long number = strtoll(text, &end, 10);
    return *text && !*end && number >= INT32_MIN && number <= INT32_MAX ? (int32_t)number
                                                                        : otherwise;
}

void remember(remembered *r, const char *name, const char *text) {
    const path copy = path_of(text);
    remembered_value *value = strcmp(remembered_text(r, name), text) ? find_or_add(r, name) : NULL;
    if (value) {
        value->text = copy;
        value->is_changed = r->is_changed = true;
    }
}

void remember_number(remembered *r, const char *name, int32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%d", (int)number);
    remember(r, name, text);
}

/* The file. A byte that its syntax could lose is written as in a URL. */

static void write_value(sward_buffer *out, const remembered_value *value) {
    sward_buffer_format(out, "%s = ", value->name);
    for (const char *at = value->text.text; *at; at++) {
        const uint8_t byte = (uint8_t)*at;
        sward_buffer_format(
            out, byte <= ' ' || byte > '~' || strchr("%#\"", byte) ? "%%%02X" : "%c", byte);
    }
    sward_buffer_text(out, "\n");
}

/* From the line itself, since a path may be longer than a setting's value. */
static path read_value(const sward_settings_line *line) {
    const char *at = strchr(line->text, '=') + 1;
    path out = {""};
    at += strspn(at, " \t");
    for (size_t length = 0; at < line->remark && length + 1 < sizeof out.text; length++) {
        const bool is_escape = *at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        out.text[length] = (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += is_escape ? 3 : 1;
    }
    return out;
}

/* A damaged line is passed over. */
static void read_file(remembered *r) {
    const uint64_t size = file_stamp_of(r->file.text).size;
    sward_buffer content;
    problem ignored;
    if (!size || size > MOST_BYTES || !file_read(r->file.text, &content, &ignored))
        return;
    for (sward_settings_line line = sward_settings_start(&content); line.at < line.end;) {
        sward_error error;
        if (!sward_settings_next(&line, &error) || !line.name[0] || !strcmp(line.name, "version"))
            continue;
        remembered_value *value = find_or_add(r, line.name);
        if (value && !value->is_changed)
            value->text = read_value(&line);
    }
    sward_buffer_destroy(&content);
}

void remembered_load(remembered *r, const char *file) {
    path folder;
    problem ignored;
    r->file = file || !state_folder("", &folder, &ignored)
                  ? path_of(file)
                  : path_join(folder.text, "window.settings");
    read_file(r);
}

void remembered_save(remembered *r) {
    if (!r->is_changed || !r->file.text[0])
        return;
    sward_buffer out = {0};
    problem ignored;
    read_file(r);
    sward_buffer_text(&out, "version = " SWARD_SETTINGS_VERSION "\n");
    for (size_t i = 0; i < r->values.count; i++)
        if (r->values.items[i].text.text[0])
            write_value(&out, &r->values.items[i]);
    const bool is_written = !out.failed && file_write(r->file.text, &out, &ignored);
    for (size_t i = 0; is_written && i < r->values.count; i++)
        r->values.items[i].is_changed = false;
    r->is_changed = false;
    sward_buffer_destroy(&out);
}

/* Recent files */

static const char *const recent_names[] = {"recent.1", "recent.2", "recent.3", "recent.4",
                                           "recent.5", "recent.6", "recent.7", "recent.8"};

const char *remembered_recent(const remembered *r, size_t index) {
    return index < SWARD_COUNT(recent_names) ? remembered_text(r, recent_names[index]) : "";
}

void remember_recent(remembered *r, const char *file) {
    const path real = file_real_name(file);
    path moving = real;
    read_file(r);
    for (size_t i = 0; moving.text[0] && i < SWARD_COUNT(recent_names); i++) {
        const path was = path_of(remembered_recent(r, i));
        remember(r, recent_names[i], moving.text);
        moving = strcmp(was.text, real.text) ? was : path_of(NULL);
    }
    remembered_save(r);
}

void remembered_destroy(remembered *r) {
    sward_free(r->values.items);
    *r = (remembered){0};
}
