/* The registry of settings: those that the program and its scenes define, and then the uniforms
 * that shaders offer. It drives --set, the panel, the console, saved files and the manual. */
#ifndef SETTINGS_SETTINGS_H
#define SETTINGS_SETTINGS_H

#include "lib/base/alloc.h"
#include "platform/spelling.h"
#include "settings/setting.h"

/* A registered setting's handle is its definition. */
typedef const setting *setting_id;

#define EVERY_SCENE UINT32_MAX

/* Zeroed is empty. Declaring a uniform may move them all. */
typedef struct settings {
    setting *items;
    size_t count, capacity;
} settings;

/* Adds a list that ends with a null, for these scenes. Several may share a setting. These two are
 * false when memory runs out. */
bool settings_register(settings *all, const setting_id *list, uint32_t scenes);
bool settings_copy(const settings *all, settings *copy);
void settings_destroy(settings *all);

/* It must have been registered. */
setting *settings_at(const settings *all, setting_id id);

/* Null if there is none. A uniform that no shader declares any more is not found. */
setting *settings_find(const settings *all, const char *name);
spelling settings_spell(const settings *all, const char *name);

/* The text "default" resets it, as does "auto" where the scene works the default out. */
bool settings_assign(settings *all, const char *name, const char *text, sward_error *error);

/* Adds a uniform, or updates it and keeps the user's value, held within its new range. */
bool settings_declare(settings *all, const setting *uniform);

/* Takes every uniform from its scenes. The values are kept, in case they return. */
void settings_withdraw_uniforms(settings *all);

/* Gives back those of the list. */
void settings_restore_uniforms(settings *all, const settings *uniforms);

/* The first goes back to the document's values. The second goes past those, but for the camera's.
 */
void settings_reset(settings *all, uint32_t scenes);
void settings_restore_defaults(settings *all, uint32_t scenes);

static inline setting_value settings_value(const settings *all, setting_id id) {
    return setting_get(settings_at(all, id));
}

static inline double settings_number(const settings *all, setting_id id) {
    return setting_now(settings_at(all, id))->n[0];
}

/* Whether the user or the document has given it a value. */
static inline bool settings_is_given(const settings *all, setting_id id) {
    return settings_at(all, id)->is_set || settings_at(all, id)->is_in_document;
}

/* Of one that names a file. It lasts until the settings change. */
static inline const char *settings_text(const settings *all, setting_id id) {
    return setting_now(settings_at(all, id))->text;
}

static inline int32_t settings_index(const settings *all, setting_id id) {
    return (int32_t)settings_number(all, id);
}

/* Mixes the values of a list that ends with a null into a key, which changes when they do. */
uint64_t settings_key(const settings *all, const setting_id *list, uint64_t key);

/* Sets a value as the user would, but held within its range. */
void settings_put(settings *all, setting_id id, setting_value value);

/* For a scene to give the default of an automatic setting. */
void settings_suggest(settings *all, setting_id id, setting_value value);

#endif
