#include "core/slots.h"

#include "core/output.h"

const art_slot *slot_named(const panel_type *type, const char *name) {
    for (const art_slot *each = type ? type->slots : NULL; each && each->name; each++)
        if (!strcmp(each->name, name))
            return each;
    return NULL;
}

slot_content slot_show_setting(const workspace *ws, const art_slot *slot, const option *o) {
    const setting *s = settings_find(&ws->settings, slot->name);
    const char *file = o ? workspace_file(ws, s->definition, o) : NULL;
    const char *value = file ? file : setting_now(s)->text;
    return (slot_content){value, setting_names_path(s, value) ? value : NULL,
                          .can_clear = strcmp(value, s->initial.text) != 0};
}

/* A file that has the name of a stock choice was made a path by the caller. */
bool slot_fill_setting(workspace *ws, const art_slot *slot, const char *value, problem *why) {
    const setting *s = settings_find(&ws->settings, slot->name);
    const char *text = value ? value : s->initial.text;
    sward_error error;
    if (setting_names_path(s, text) && !output_allow(ws, text))
        return PROBLEM_MEMORY(why);
    return settings_assign(&ws->settings, slot->name, text, &error) ||
           PROBLEM(why, "sward: %s", error.cause);
}

uint64_t slot_key(const settings *all, setting_id id, uint64_t key) {
    const setting *s = settings_at(all, id);
    return s->is_set ? setting_key(s, &s->value, key) : key;
}

const char *slot_first_image(const resource *r) {
    for (const dependency *each = r->files.files.items; each < SWARD_END(r->files.files); each++)
        if (path_is_image(each->name.text))
            return each->name.text;
    return NULL;
}
