#include "core/slots.h"

#include "core/output.h"

const art_slot *slot_named(const panel_type *type, const char *name) {
    for (const art_slot *each = type ? type->slots : NULL; each && each->name; each++)
        if (!strcmp(each->name, name))
            return each;
    return NULL;
}

art_slot slot_at(const scene_type *type, uint32_t scene_bit, const settings *all, size_t index) {
    size_t count = 0;
    for (const art_slot *each = type->panel ? type->panel->slots : NULL; each && each->name; each++)
        if (count++ == index)
            return *each;
    for (const setting *each = all->items; each < SWARD_END(*all); each++)
        if (!each->definition && each->kind == SETTING_FILE && each->scenes & scene_bit &&
            count++ == index)
            return (art_slot){each->name, .takes = TAKES_IMAGE | TAKES_SHADER};
    return (art_slot){0};
}

art_slot slot_find(const scene *s, const settings *all, const char *name) {
    art_slot slot = {0};
    for (size_t i = 0; s->document; i++) {
        slot = slot_at(s->type, s->document->look.scene, all, i);
        if (!slot.name || !strcmp(slot.name, name))
            break;
    }
    return slot;
}

slot_content slot_show(const scene *s, const context *c, const art_slot *slot) {
    return slot->takes & TAKES_SHADER ? slot_show_setting(c->workspace, slot, NULL)
                                      : s->type->panel->show_slot(s, c, slot);
}

bool slot_fill(scene *s, context *c, const art_slot *slot, const char *value, problem *why) {
    if (!(slot->takes & TAKES_SHADER))
        return s->type->panel->fill_slot(s, c, slot, value, why);
    if (!value)
        setting_restore_default(settings_find(c->settings, slot->name));
    return !value || slot_fill_setting(c->workspace, slot, value, why);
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
