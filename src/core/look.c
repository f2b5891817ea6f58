#include "core/look.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "platform/references.h"
#include "settings/settings_file.h"

static bool belongs(const scene_look *l, const setting *s) {
    return s->flags & SETTING_OF_LOOK && s->scenes & l->scene;
}

static setting *find_setting(const scene_look *l, const settings *all, const char *name) {
    setting *found = settings_find(all, name);
    return found && belongs(l, found) ? found : NULL;
}

static const look_value *find_value(const look_values *values, const char *name) {
    for (size_t i = 0; i < values->count; i++)
        if (!strcmp(values->items[i].name, name))
            return &values->items[i];
    return NULL;
}

/* Opening */

/* A shader may have changed its range since, and the ground is the same from any camera. */
static bool may_be_passed_over(const setting *s) {
    return !s->definition || s->flags & SETTING_OF_CAMERA || s->definition == &SET_TEXTURE_FLIP;
}

bool look_check(const scene_look *l, const settings *all, sward_error *error) {
    for (size_t i = 0; i < l->stored.settings.count; i++) {
        const sward_look_setting *kept = &l->stored.settings.items[i];
        const setting *known = find_setting(l, all, kept->name);
        setting_value ignored;
        if (known && !may_be_passed_over(known) &&
            !setting_parse(known, kept->value, &ignored, error))
            return false;
    }
    return true;
}

static bool gives_way(const setting *s, look_opening how) {
    return !s->is_from_start && (how == LOOK_OF_SAVE || s->is_in_document);
}

static bool parse_stored(const scene_look *l, const setting *s, const char *text,
                         setting_value *value) {
    if (!setting_names_path(s, text))
        return setting_parse(s, text, value, NULL);
    const path found = reference_path(l->base.text, text);
    return setting_parse(s, found.text, value, NULL);
}

void look_apply(const scene_look *l, settings *all) {
    for (size_t i = 0; i < l->stored.settings.count; i++) {
        const sward_look_setting *kept = &l->stored.settings.items[i];
        setting *s = find_setting(l, all, kept->name);
        if (s)
            s->is_in_document = parse_stored(l, s, kept->value, &s->document_value);
    }
}

bool look_stored_value(const scene_look *l, const setting *s, setting_value *value) {
    for (size_t i = l->stored.settings.count; i-- > 0;)
        if (!strcmp(l->stored.settings.items[i].name, s->name))
            return parse_stored(l, s, l->stored.settings.items[i].value, value);
    return false;
}

/* The settings that are another scene's alone stay, for the console to read. */
static void replace_stored(const scene_look *l, settings *all) {
    for (setting *each = all->items; each < SWARD_END(*all); each++) {
        each->is_in_document &= each->scenes && !(each->scenes & l->scene);
        each->has_preset &= each->scenes && !(each->scenes & l->scene);
    }
    look_apply(l, all);
}

static void take_over(scene_look *l, workspace *ws) {
    if (ws->look && ws->look != l)
        look_note(ws->look, ws);
    ws->look = l;
}

static void tell_of_unused(const scene_look *l, const settings *all) {
    for (size_t i = 0; i < l->stored.settings.count; i++) {
        const sward_look_setting *kept = &l->stored.settings.items[i];
        const setting *s = find_setting(l, all, kept->name);
        setting_value ignored;
        sward_error error;
        if (!s)
            notice("%s: passing over '%s', which is no part of this scene's look", l->base.text,
                   kept->name);
        else if (!setting_parse(s, kept->value, &ignored, &error))
            notice("%s: passing over a value: %s", l->base.text, error.cause);
    }
}

static bool copy_values(const look_values *from, look_values *to) {
    if (!SWARD_RESERVE(*to, from->count))
        return false;
    to->count = from->count;
    for (size_t i = 0; i < from->count; i++)
        to->items[i] = from->items[i];
    return true;
}

/* What it is now can be come back to, and is no step itself. */
static void settle(scene_look *l, const workspace *ws) {
    look_note(l, ws);
    if (copy_values(&l->values, &l->settled))
        l->settled_key = l->key;
}

void look_preview(const scene_look *l, settings *all, look_opening how) {
    replace_stored(l, all);
    for (setting *each = all->items; each < SWARD_END(*all); each++) {
        const bool is_position = each->flags & SETTING_OF_CAMERA && each->flags & SETTING_AUTO;
        each->hides_document &= !belongs(l, each);
        each->is_set &= !belongs(l, each) || is_position || !gives_way(each, how);
    }
}

/* The page's own folder stands for nothing on the user's disk. */
static const char *own_shaders(const workspace *ws) {
    return ws->is_web_page ? NULL : argument_of(ws->arguments, &OPT_SHADERS);
}

void look_open(scene_look *l, workspace *ws, look_opening how) {
    const path folder =
        l->stored.shaders ? reference_path(l->base.text, l->stored.shaders) : path_of(NULL);
    if (folder.text[0] && !own_shaders(ws) && !file_is_folder(folder.text))
        workspace_tell(ws, true, "%s: there is no such folder, so %s has the stock shaders",
                       folder.text, l->base.text);
    take_over(l, ws);
    shader_library_use_folder(ws->shaders, l->scene, folder.text);
    look_preview(l, &ws->settings, how);
    tell_of_unused(l, &ws->settings);
    l->is_kept = how != LOOK_OF_DEMO;
    settle(l, ws);
}

static void restore(setting *s, const look_value *kept) {
    s->hides_document = s->is_in_document && kept && kept->hides_stored;
    if (!kept || kept->source < LOOK_BY_HAND) {
        s->is_set = false;
        return;
    }
    setting_put(s, kept->value);
    s->is_from_start = kept->source == LOOK_FROM_START;
}

void look_show(scene_look *l, workspace *ws, uint32_t scene) {
    if (ws->look == l)
        return;
    const bool is_new = !l->scene;
    l->scene = scene;
    take_over(l, ws);
    replace_stored(l, &ws->settings);
    for (size_t i = 0; !is_new && i < ws->settings.count; i++) {
        setting *each = &ws->settings.items[i];
        const bool is_shared = each->scenes & ~scene && !(each->flags & SETTING_AUTO);
        if (is_shared && belongs(l, each) && (l->is_kept || !each->is_set))
            restore(each, find_value(&l->values, each->name));
    }
    if (is_new)
        settle(l, ws);
}

void look_forget(scene_look *l, settings *all, setting_id id) {
    settings_at(all, id)->is_in_document = false;
    size_t kept = 0;
    for (size_t i = 0; i < l->stored.settings.count; i++)
        if (strcmp(l->stored.settings.items[i].name, id->name) != 0)
            l->stored.settings.items[kept++] = l->stored.settings.items[i];
    l->stored.settings.count = kept;
}

/* Changes */

/* 0 if the user has left it as it would be anyway. */
static uint64_t key_of_change(const setting *s, size_t index) {
    if (s->flags & SETTING_OF_CAMERA)
        return 0;
    if (!s->is_set)
        return s->is_in_document && s->hides_document ? sward_mix_text(0, s->name) : 0;
    const uint64_t key = setting_key(s, &s->value, index);
    const bool is_same = s->is_in_document ? key == setting_key(s, &s->document_value, index)
                                           : !(s->flags & (SETTING_AUTO | SETTING_UNSTORED)) &&
                                                 key == setting_key(s, setting_default(s), index);
    return is_same ? 0 : key;
}

void look_note(scene_look *l, const workspace *ws) {
    if (ws->look != l)
        return;
    const settings *all = &ws->settings;
    size_t count = 0;
    l->key = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += belongs(l, &all->items[i]);
        l->key += belongs(l, &all->items[i]) ? key_of_change(&all->items[i], i) : 0;
    }
    l->has_missed = !SWARD_RESERVE(l->values, count);
    if (l->has_missed)
        return;
    l->values.count = 0;
    for (const setting *each = all->items; each < SWARD_END(*all); each++) {
        if (!belongs(l, each))
            continue;
        look_value *seen = &l->values.items[l->values.count++];
        memcpy(seen->name, each->name, sizeof seen->name);
        seen->value = setting_get(each);
        seen->hides_stored = each->hides_document;
        seen->source = !each->is_set ? (setting_is_stored(each) ? LOOK_STORED : LOOK_DEFAULT)
                       : each->is_from_start ? LOOK_FROM_START
                                             : LOOK_BY_HAND;
    }
}

static void drop_steps(look_steps *steps) {
    while (steps->count)
        sward_free(steps->items[--steps->count].values.items);
}

static void take_step(scene_look *l, const workspace *ws, uint64_t revision) {
    look_values now = {0};
    look_note(l, ws);
    if (l->key == l->settled_key || l->has_missed || !SWARD_RESERVE(l->past, l->past.count + 1) ||
        !copy_values(&l->values, &now))
        return;
    l->past.items[l->past.count++] = (look_step){l->settled, revision};
    l->settled = now;
    l->settled_key = l->key;
    drop_steps(&l->future);
}

void look_follow(scene_look *l, const workspace *ws, uint64_t revision, uint64_t latest,
                 bool is_adjusting) {
    l->is_framed = true;
    if (latest != l->latest)
        drop_steps(&l->future);
    l->latest = latest;
    if (!is_adjusting)
        take_step(l, ws, revision);
}

/* Revisions rise along the ground's own steps, so they tell which came first. */
bool look_is_next(const scene_look *l, uint64_t revision, bool forwards) {
    return forwards ? l->future.count && l->future.items[l->future.count - 1].revision <= revision
                    : l->past.count && l->past.items[l->past.count - 1].revision >= revision;
}

bool look_undo(scene_look *l, workspace *ws, uint64_t revision, bool forwards) {
    look_steps *from = forwards ? &l->future : &l->past;
    look_steps *to = forwards ? &l->past : &l->future;
    take_step(l, ws, revision);
    if (!look_is_next(l, revision, forwards) || !SWARD_RESERVE(*to, to->count + 1))
        return false;
    const look_step step = from->items[--from->count];
    to->items[to->count++] = (look_step){l->settled, step.revision};
    l->settled = step.values;
    for (size_t i = 0; i < ws->settings.count; i++) {
        setting *each = &ws->settings.items[i];
        const bool was_set = each->is_set;
        if (belongs(l, each) && !(each->flags & SETTING_OF_CAMERA))
            restore(each, find_value(&l->settled, each->name));
        each->was_reset |= was_set && !each->is_set;
    }
    settle(l, ws);
    return true;
}

/* Saving */

static bool is_stored(const scene_look *l, const setting *s, const look_value *seen,
                      bool pins_camera) {
    const bool is_position = s->flags & SETTING_OF_CAMERA && s->flags & SETTING_AUTO;
    if (s->flags & SETTING_UNSTORED)
        return false;
    return seen->source != LOOK_DEFAULT || s->flags & SETTING_FITTED ||
           (is_position && pins_camera && l->is_framed);
}

static bool is_hidden(const scene_look *l, const char *name) {
    const look_value *seen = l->values.items ? find_value(&l->values, name) : NULL;
    return seen && seen->hides_stored;
}

/* What was passed over is kept, for the game or the shader that it is meant for. */
static bool store_settings(const scene_look *l, const settings *all, const char *file,
                           bool pins_camera, sward_look *out) {
    if (l->has_missed || !SWARD_RESERVE(out->settings, l->values.count + l->stored.settings.count))
        return false;
    for (const look_value *seen = l->values.items; seen < SWARD_END(l->values); seen++) {
        const setting *s = settings_find(all, seen->name);
        if (!s || !is_stored(l, s, seen, pins_camera))
            continue;
        const setting_text text = setting_format_for(s, &seen->value, file);
        sward_look_setting *kept = &out->settings.items[out->settings.count++];
        memcpy(kept->name, seen->name, sizeof kept->name);
        memcpy(kept->value, text.text, sizeof kept->value);
    }
    const size_t known = out->settings.count;
    for (size_t i = 0; i < l->stored.settings.count; i++) {
        size_t at = 0;
        while (at < known &&
               strcmp(out->settings.items[at].name, l->stored.settings.items[i].name) != 0)
            at++;
        if (at == known && !is_hidden(l, l->stored.settings.items[i].name))
            out->settings.items[out->settings.count++] = l->stored.settings.items[i];
    }
    return true;
}

static bool store_folder(const scene_look *l, const char *name, const char *file, char **out) {
    const path moved = reference_moved(l->base.text, name ? name : "", NULL, file);
    return !name || sward_look_set_folder(out, moved.text);
}

bool look_store(const scene_look *l, const workspace *ws, const char *file, bool pins_camera,
                sward_look *out) {
    const char *own = own_shaders(ws) ? own_shaders(ws)
                      : ws->shaders   ? ws->shaders->new_folder.text
                                      : "";
    const bool has_own_shaders = *own && shader_library_is_customised(ws->shaders, l->scene);
    const path shaders = reference_to(file, has_own_shaders ? own : ".");
    bool stored = store_settings(l, &ws->settings, file, pins_camera, out) &&
                  (has_own_shaders ? sward_look_set_folder(&out->shaders, shaders.text)
                                   : store_folder(l, l->stored.shaders, file, &out->shaders)) &&
                  store_folder(l, l->stored.tiles, file, &out->tiles);
    for (size_t i = 0; stored && i < l->stored.materials.count; i++)
        stored = sward_look_add_material(out, l->stored.materials.items[i]);
    return stored;
}

void look_destroy(scene_look *l) {
    drop_steps(&l->past);
    drop_steps(&l->future);
    sward_free(l->past.items);
    sward_free(l->future.items);
    sward_free(l->values.items);
    sward_free(l->settled.items);
    sward_look_destroy(&l->stored);
    *l = (scene_look){0};
}
