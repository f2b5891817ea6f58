#include "scenes/terrain/level_settings.h"

#include <stdio.h>

#include "io/problem.h"

static setting *find_kept(const settings *all, const char *name) {
    setting *found = settings_find(all, name);
    return found && found->flags & SETTING_OF_LEVEL ? found : NULL;
}

bool level_settings_take(settings *all, const sward_document *document, const char *file,
                         sward_error *error) {
    for (size_t i = 0; i < SET_FIXED_COUNT; i++)
        all->items[i].is_in_level = false;
    for (size_t i = 0; i < document->settings.count; i++) {
        const sward_level_setting *kept = &document->settings.items[i];
        setting *s = find_kept(all, kept->name);
        if (s && !setting_parse(s, kept->value, &s->level_value, error))
            return false;
        if (s)
            s->is_in_level = true;
        else if (file)
            notice("%s: passing over '%s', which a level cannot set", file, kept->name);
    }
    return true;
}

/* Their defaults follow the level's shape, and would be different after an edit. */
static bool is_fitted(size_t id) {
    return id == SET_BORDER_WIDTH || id == SET_FILL_TILE || id == SET_FILL_DEPTH;
}

bool level_settings_give(const settings *all, const sward_document *document,
                         sward_document *copy) {
    bool given = true;
    for (size_t i = 0; given && i < SET_FIXED_COUNT; i++) {
        const setting *s = &all->items[i];
        if (!(s->flags & SETTING_OF_LEVEL) || !(setting_is_given(s) || is_fitted(i)))
            continue;
        const setting_text value = setting_format(s, setting_get(s));
        sward_level_setting kept;
        snprintf(kept.name, sizeof kept.name, "%s", s->name);
        snprintf(kept.value, sizeof kept.value, "%.*s", (int)sizeof kept.value - 1, value.text);
        given = SWARD_PUSH(copy->settings, kept);
    }
    for (size_t i = 0; given && i < document->settings.count; i++)
        given = find_kept(all, document->settings.items[i].name) ||
                SWARD_PUSH(copy->settings, document->settings.items[i]);
    return given;
}

void level_settings_prefer(settings *all) {
    for (size_t i = 0; i < SET_FIXED_COUNT; i++)
        all->items[i].is_set &= !all->items[i].is_in_level || all->items[i].is_from_start;
}

uint64_t level_settings_key(const settings *all) {
    uint64_t key = 0;
    for (size_t i = 0; i < SET_FIXED_COUNT; i++)
        if (all->items[i].flags & SETTING_OF_LEVEL && setting_is_given(&all->items[i]))
            key = sward_mix_number(sward_mix_key(key, i), setting_get(&all->items[i]).n[0]);
    return key;
}
