#include "settings/settings.h"

#include <assert.h>
#include <string.h>

#include "lib/base/scalar.h"

void settings_destroy(settings *all) {
    sward_free(all->items);
    *all = (settings){0};
}

static setting *find_even_if_withdrawn(const settings *all, const char *name) {
    for (size_t i = 0; i < all->count; i++)
        if (!strcmp(all->items[i].name, name))
            return &all->items[i];
    return NULL;
}

bool settings_register(settings *all, const setting_id *list, uint32_t scenes) {
    for (; list && *list; list++) {
        setting *known = find_even_if_withdrawn(all, (*list)->name);
        assert(!known || known->definition == *list);
        if (!known && !SWARD_PUSH(*all, **list))
            return false;
        known = known ? known : &all->items[all->count - 1];
        known->definition = *list;
        known->scenes |= scenes;
    }
    return true;
}

bool settings_copy(const settings *all, settings *copy) {
    *copy = (settings){sward_alloc_copy(all->items, all->count, sizeof *all->items), 0, 0};
    copy->count = copy->capacity = copy->items ? all->count : 0;
    return copy->items != NULL;
}

setting *settings_at(const settings *all, setting_id id) {
    setting *found = all->items;
    while (found->definition != id) {
        found++;
        assert(found < all->items + all->count);
    }
    return found;
}

setting *settings_find(const settings *all, const char *name) {
    setting *found = find_even_if_withdrawn(all, name);
    return found && found->scenes ? found : NULL;
}

spelling settings_spell(const settings *all, const char *name) {
    spelling meant = spelling_of(name, strlen(name));
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].scenes)
            spelling_try(&meant, all->items[i].name);
    return meant;
}

bool settings_assign(settings *all, const char *name, const char *text, sward_error *error) {
    setting *s = settings_find(all, name);
    if (!s) {
        const spelling meant = settings_spell(all, name);
        return SWARD_FAIL(error, "there is no setting '%s'%s; `sward settings` lists them", name,
                          meant.advice);
    }
    setting_value value;
    if (setting_parse(s, text, &value, error))
        setting_put(s, value);
    else if (!strcmp(text, "default") || (s->flags & SETTING_AUTO && !strcmp(text, "auto")))
        setting_reset(s);
    else
        return false;
    return true;
}

static setting_value within_range(const setting *s, setting_value value) {
    for (int32_t i = 0; s->min < s->max && i < s->count; i++)
        value.n[i] = sward_clamp(value.n[i], s->min, s->max);
    return value;
}

/* As the new declaration takes a value of the old one, if it can. */
static bool carry_over(const setting *old, setting_value value, const setting *fresh,
                       setting_value *out) {
    const setting_text text =
        setting_format(old, old->kind == SETTING_CHOICE ? value : within_range(fresh, value));
    return setting_parse(fresh, text.text, out, NULL);
}

bool settings_declare(settings *all, const setting *uniform) {
    setting *old = find_even_if_withdrawn(all, uniform->name);
    setting fresh = *uniform;
    /* A post pass is for every scene, and no part of a document. */
    if (uniform->scenes != EVERY_SCENE || (old && old->scenes && old->flags & SETTING_OF_LOOK))
        fresh.flags |= SETTING_OF_LOOK;
    if (!old)
        return SWARD_PUSH(*all, fresh);
    if (old->definition)
        return true;
    fresh.scenes |= old->scenes;
    fresh.was_reset = old->was_reset;
    fresh.hides_document = old->hides_document;
    fresh.is_from_start = old->is_from_start;
    fresh.is_set = old->is_set && carry_over(old, old->value, &fresh, &fresh.value);
    fresh.is_in_document =
        old->is_in_document && carry_over(old, old->document_value, &fresh, &fresh.document_value);
    *old = fresh;
    return true;
}

void settings_withdraw_uniforms(settings *all) {
    for (setting *each = all->items; each < SWARD_END(*all); each++)
        each->scenes = each->definition ? each->scenes : 0;
}

void settings_restore_uniforms(settings *all, const settings *uniforms) {
    for (const setting *each = uniforms->items; each < SWARD_END(*uniforms); each++) {
        setting *declared = find_even_if_withdrawn(all, each->name);
        if (declared && !declared->definition)
            declared->scenes |= each->scenes;
    }
}

void settings_reset(settings *all, uint32_t scenes) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].scenes & scenes)
            setting_reset(&all->items[i]);
}

void settings_restore_defaults(settings *all, uint32_t scenes) {
    for (setting *each = all->items; each < SWARD_END(*all); each++)
        if (each->scenes & scenes)
            (each->flags & SETTING_OF_CAMERA ? setting_reset : setting_restore_default)(each);
}

uint64_t settings_key(const settings *all, const setting_id *list, uint64_t key) {
    for (; *list; list++)
        key = setting_key(*list, setting_now(settings_at(all, *list)), key);
    return key;
}

void settings_put(settings *all, setting_id id, setting_value value) {
    setting_put(settings_at(all, id), within_range(id, value));
}

void settings_suggest(settings *all, setting_id id, setting_value value) {
    settings_at(all, id)->initial = within_range(id, value);
}
