#include "settings/labels.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"

const setting_entry *setting_entry_named(const setting_entry *entries, const char *name) {
    for (; entries && entries->label; entries++)
        if (entries->name && !strcmp(entries->name, name))
            return entries;
    return NULL;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Uniforms are marked as in u_name, uName and iName. */
static const char *past_prefix(const char *name) {
    const char *dot = strrchr(name, '.');
    if (dot && dot[1])
        return dot + 1;
    if (is_small(name[0]) && name[1] == '_' && name[2] && strchr("ug", name[0]))
        return name + 2;
    return is_small(name[0]) && strchr("ui", name[0]) && is_capital(name[1]) ? name + 1 : name;
}

/* Of a letter that has another before it. */
static bool starts_word(const char *at) {
    if (is_capital(*at))
        return !is_capital(at[-1]) || is_small(at[1]);
    return at[-1] == '_' || (is_digit(*at) && !is_digit(at[-1]));
}

label_text label_from_name(const char *name) {
    label_text out = {""};
    size_t length = 0;
    const char *start = past_prefix(name);
    for (const char *at = start; *at && length + 2 < sizeof out.text; at++) {
        if (*at == '_')
            continue;
        if (length && starts_word(at))
            out.text[length++] = ' ';
        const bool opens_word = is_capital(*at) && is_small(at[1]); /* and is no acronym's */
        out.text[length++] = opens_word ? sward_lower(*at) : *at;
    }
    if (!length)
        snprintf(out.text, sizeof out.text, "%s", name);
    if (is_small(out.text[0]))
        out.text[0] = (char)(out.text[0] - 'a' + 'A');
    return out;
}

label_text setting_label(const setting_entry *entries, const setting *s) {
    const setting_entry *entry = setting_entry_named(entries, s->name);
    if (!entry)
        return label_from_name(s->name);
    label_text out;
    snprintf(out.text, sizeof out.text, "%s", entry->label);
    return out;
}
