#include "settings/setting.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/number.h"
#include "lib/base/scalar.h"

void setting_put(setting *s, setting_value value) {
    s->is_from_start = false;
    s->value = value;
    s->is_set = true;
}

void setting_reset(setting *s) {
    s->is_set = false;
    s->was_reset = true;
}

void setting_restore_default(setting *s) {
    setting_reset(s);
    s->hides_document = setting_is_changed(s) || s->hides_document;
}

bool setting_is_changed(const setting *s) {
    return s->is_set || (setting_is_stored(s) && setting_key(s, &s->document_value, 0) !=
                                                     setting_key(s, setting_default(s), 0));
}

int32_t setting_choice_count(const setting *s) {
    int32_t count = s->choices[0] != '\0';
    for (const char *at = s->choices; *at; at++)
        count += *at == '|';
    return count;
}

setting_text setting_choice(const setting *s, int32_t index) {
    const char *at = sward_choice_at(s->choices, index);
    setting_text out;
    snprintf(out.text, sizeof out.text, "%.*s", (int)strcspn(at, "|"), at);
    return out;
}

int32_t setting_find_choice(const setting *s, const char *text) {
    return sward_choice_find(s->choices, text);
}

bool setting_names_path(const setting *s, const char *text) {
    return s->kind == SETTING_FILE && *text && setting_find_choice(s, text) < 0 &&
           strcmp(text, "default") != 0;
}

uint64_t setting_key(const setting *s, const setting_value *value, uint64_t key) {
    if (s->kind == SETTING_FILE)
        return sward_mix_text(key, value->text);
    for (int32_t i = 0; i < s->count; i++)
        key = sward_mix_number(key, value->n[i]);
    return key;
}

static bool parse_file(const setting *s, const char *text, setting_value *value) {
    const int32_t choice = setting_find_choice(s, text);
    const setting_text name = setting_choice(s, choice);
    snprintf(value->text, sizeof value->text, "%s", choice < 0 ? text : name.text);
    return choice >= 0 || (setting_names_path(s, text) && strlen(text) < sizeof value->text &&
                           !strpbrk(text, "\r\n")); /* which no settings file could hold */
}

sward_value_type setting_type(const setting *s) {
    return (sward_value_type){s->name,   (sward_value_kind)s->kind, s->count, s->min, s->max,
                              s->choices};
}

bool setting_parse(const setting *s, const char *text, setting_value *value, sward_error *error) {
    const sward_value_type type = setting_type(s);
    *value = (setting_value){{0}};
    if (s->kind != SETTING_FILE)
        return sward_value_parse(&type, text, value->n, error);
    return parse_file(s, text, value) ||
           SWARD_FAIL(error, "%s takes one of %s, or a path of one line and under %d bytes",
                      s->name, s->choices, SETTING_TEXT_SIZE);
}

static bool is_whole_bytes(setting_value value) {
    for (size_t i = 0; i < SWARD_COUNT(value.n); i++)
        if (value.n[i] != round(value.n[i] * UINT8_MAX) / UINT8_MAX)
            return false;
    return true;
}

setting_text setting_format(const setting *s, setting_value value) {
    if (s->kind == SETTING_CHOICE)
        return setting_choice(s, (int32_t)value.n[0]);
    if (s->kind == SETTING_TOGGLE)
        return value.n[0] != 0 ? (setting_text){"true"} : (setting_text){"false"};
    const bool as_hex = s->kind == SETTING_COLOR && is_whole_bytes(value);
    setting_text out = {""};
    if (s->kind == SETTING_FILE)
        snprintf(out.text, sizeof out.text, "%s", value.text);
    for (int32_t i = 0; i < s->count; i++) {
        const size_t used = strlen(out.text);
        const sward_number_text number = sward_number_write(value.n[i]);
        if (as_hex)
            snprintf(out.text + used, sizeof out.text - used, "%s%02lx", i ? "" : "#",
                     (unsigned long)lround(value.n[i] * UINT8_MAX));
        else
            snprintf(out.text + used, sizeof out.text - used, "%s%s", i ? "," : "", number.text);
    }
    return out;
}

const char *setting_type_name(const setting *s) {
    static const char *const kinds[] = {"number", "integer", "toggle", "choice", "color", "path"};
    static const char *const vectors[] = {"vec2", "vec3", "vec4"};
    return s->kind == SETTING_NUMBER && s->count > 1 ? vectors[s->count - 2] : kinds[s->kind];
}

setting_text setting_range(const setting *s) {
    setting_text out;
    const sward_number_text min = sward_number_write(s->min);
    const sward_number_text max = sward_number_write(s->max);
    if (s->kind == SETTING_NUMBER || s->kind == SETTING_INTEGER)
        snprintf(out.text, sizeof out.text, "%s to %s", min.text, max.text);
    else if (s->kind == SETTING_FILE)
        snprintf(out.text, sizeof out.text, "%s|PATH", s->choices);
    else
        snprintf(out.text, sizeof out.text, "%s",
                 s->kind == SETTING_CHOICE   ? s->choices
                 : s->kind == SETTING_TOGGLE ? "true|false"
                                             : "#rrggbb");
    return out;
}
