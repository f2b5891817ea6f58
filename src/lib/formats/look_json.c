#include "lib/formats/look_json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/number.h"
#include "lib/formats/json_text.h"
#include "lib/voxel/materials.h"
#include "sward/shape.h"

typedef const sward_json_tree tree;
typedef const sward_json_value value;

/* Whether the text comes back the same from a JSON value with no quotes. */
static bool needs_no_quotes(const char *text) {
    const char *at = text;
    double number = 0;
    if (!sward_number_read(&at, text + strlen(text), &number) ||
        fabs(number) > SWARD_COORDINATE_LIMIT)
        return !strcmp(text, "true") || !strcmp(text, "false");
    const sward_number_text digits = sward_number_write(number);
    return !strcmp(text, digits.text);
}

static void write_folder(sward_buffer *out, const char *key, const char *name) {
    if (!name)
        return;
    sward_buffer_format(out, ",\n  \"%s\": ", key);
    sward_json_quote(out, name);
}

void sward_look_write(const sward_look *look, sward_buffer *out) {
    for (size_t i = 0; i < look->settings.count; i++) {
        const sward_look_setting *setting = &look->settings.items[i];
        sward_buffer_text(out, i ? ",\n    " : ",\n  \"settings\": {\n    ");
        sward_json_quote(out, setting->name);
        sward_buffer_text(out, ": ");
        (needs_no_quotes(setting->value) ? sward_buffer_text : sward_json_quote)(out,
                                                                                 setting->value);
    }
    sward_buffer_text(out, look->settings.count ? "\n  }" : "");
    write_folder(out, "shaders", look->shaders);
    write_folder(out, "tiles", look->tiles);
    for (size_t i = 0; i < look->materials.count; i++) {
        sward_buffer_text(out, i ? ", " : ",\n  \"materials\": [");
        sward_json_quote(out, look->materials.items[i]);
    }
    sward_buffer_text(out, look->materials.count ? "]" : "");
}

static bool append(tree *json, value *at, const char *more, char *text, size_t size) {
    const size_t used = strlen(text);
    if (used + strlen(more) >= size)
        return SWARD_FAIL_AT_VALUE(json, at, "a setting's %s may have at most %zu bytes",
                                   size == SWARD_SETTING_NAME_SIZE ? "name" : "value", size - 1);
    snprintf(text + used, size - used, "%s", more);
    return true;
}

static bool append_value(tree *json, value *at, const char *more, sward_look_setting *setting) {
    return append(json, at, more, setting->value, sizeof setting->value);
}

static bool append_number(tree *json, value *item, sward_look_setting *setting) {
    double number = 0;
    if (!sward_json_get_number(json, item, -SWARD_COORDINATE_LIMIT, SWARD_COORDINATE_LIMIT,
                               &number))
        return false;
    const sward_number_text digits = sward_number_write(number);
    return append_value(json, item, setting->value[0] ? "," : "", setting) &&
           append_value(json, item, digits.text, setting);
}

static bool read_value(tree *json, value *member, sward_look_setting *setting) {
    if (member->kind == SWARD_JSON_STRING)
        return append_value(json, member, sward_json_text(json, member), setting);
    if (member->kind == SWARD_JSON_BOOLEAN)
        return append_value(json, member, member->truth ? "true" : "false", setting);
    if (member->kind == SWARD_JSON_NUMBER)
        return append_number(json, member, setting);
    if (member->kind != SWARD_JSON_LIST)
        return SWARD_FAIL_AT_VALUE(
            json, member, "a setting is a number, a list of them, a string, true or false");
    for (value *item = sward_json_first(member); item; item = sward_json_next(item))
        if (!append_number(json, item, setting))
            return false;
    return true;
}

static bool read_settings(tree *json, value *object, sward_look *look) {
    bool read = sward_json_is(json, object, SWARD_JSON_OBJECT);
    for (value *member = sward_json_first(object); read && member;
         member = sward_json_next(member)) {
        sward_look_setting setting = {"", ""};
        read = append(json, member, sward_json_name(json, member), setting.name,
                      sizeof setting.name) &&
               read_value(json, member, &setting) &&
               (SWARD_PUSH(look->settings, setting) || SWARD_FAIL_MEMORY(json->error));
    }
    return read;
}

static bool read_folder(tree *json, value *member, char **folder) {
    if (!member)
        return true;
    const char *name = sward_json_text(json, member);
    if (!name[0])
        return SWARD_FAIL_AT_VALUE(json, member, "bad '%s': expected the name of a folder",
                                   sward_json_name(json, member));
    return sward_look_set_folder(folder, name) || SWARD_FAIL_MEMORY(json->error);
}

static bool read_materials(tree *json, value *list, sward_look *look) {
    if (!sward_json_is(json, list, SWARD_JSON_LIST))
        return false;
    if (list && list->count > SWARD_MAX_MATERIALS)
        return SWARD_FAIL_AT_VALUE(json, list, "a world may have at most %d materials",
                                   SWARD_MAX_MATERIALS);
    for (value *item = sward_json_first(list); item; item = sward_json_next(item)) {
        if (!sward_json_text(json, item)[0])
            return SWARD_FAIL_AT_VALUE(json, item, "expected the name of an image file");
        if (!sward_look_add_material(look, sward_json_text(json, item)))
            return SWARD_FAIL_MEMORY(json->error);
    }
    return true;
}

bool sward_look_read(const sward_json_tree *json, const sward_json_value *object,
                     sward_look *look) {
    return sward_json_is(json, object, SWARD_JSON_OBJECT) &&
           read_settings(json, sward_json_member(json, object, "settings"), look) &&
           read_folder(json, sward_json_member(json, object, "shaders"), &look->shaders) &&
           read_folder(json, sward_json_member(json, object, "tiles"), &look->tiles) &&
           read_materials(json, sward_json_member(json, object, "materials"), look);
}
