/* What a scene gives the panel: its settings' labels and groups, its slots for art, and its layers.
 */
#ifndef CORE_SLOTS_H
#define CORE_SLOTS_H

#include <string.h>

#include "core/scene.h"
#include "settings/labels.h"
#include "ui/panel.h"

enum { TAKES_IMAGE = 1, TAKES_FOLDER = 2, TAKES_MODEL = 4, TAKES_SHADER = 8 };

typedef struct art_slot {
    const char *name;    /* its setting's, or else its option's */
    const char *meaning; /* null for its setting's */
    uint32_t takes;
    uint32_t index; /* for the scene's own use */
} art_slot;

/* It lasts until the scene or the settings change. */
typedef struct slot_content {
    const char *value;    /* a file, a folder or a stock choice; null for what it has by default */
    const char *image;    /* a file that shows it, or null */
    const char *obstacle; /* why it cannot be changed now, or null */
    bool can_clear;
} slot_content;

/* Its functions are for a scene that is drawable. */
typedef struct panel_type {
    const setting_entry *entries; /* of its settings and its slots */
    const art_slot *slots;        /* ends with a zeroed one */

    /* Whether a setting or a slot has any effect, with this document and the tool in hand. */
    bool (*applies)(const scene *s, const context *c, const char *name);

    slot_content (*show_slot)(const scene *s, const context *c, const art_slot *slot);

    /* With a file, a folder or a stock choice. Null clears it. */
    bool (*fill_slot)(scene *s, context *c, const art_slot *slot, const char *value, problem *why);

    /* These may be null. The first is false past the last layer. */
    bool (*show_layer)(const scene *s, size_t index, panel_layer *layer);
    void (*tick_layer)(scene *s, size_t index);
} panel_type;

/* The entries that every scene's list has. */
#define DISPLAY_ENTRIES                                                                    \
    {"Display", NULL}, {"View", "view"}, {"Quality", "quality"}, {"Filter", "filter"},     \
        {"Post pass", "post"}, {"Resolution", "render.scale"},                             \
        {"Preview compression", "texture.preview"}, {"Size of controls", "ui.scale"},      \
        {"Controls for fingers", "ui.touch"}, {"Draw the pointer", "ui.pointer"},          \
        {"Keep recovery copies", "recovery"}, {"Texture files", NULL},                     \
        {"Upside down", "texture.flip"}, {"Encoding effort", "encode.quality"},            \
        {"Write mips", "encode.mips"}, {"Data, not colour", "encode.data"},                \
        {"Tag as sRGB", "encode.srgb"}, {"Supercompression", "encode.supercompression"}, { \
        "Edges", "encode.wrap"                                                             \
    }

#define CAMERA_3D_ENTRIES                                                           \
    {"Camera", NULL}, {"Movement", "camera.mode"}, {"Field of view", "camera.fov"}, \
        {"Position", "camera.eye"}, {                                               \
        "Target", "camera.target"                                                   \
    }

/* Null if it has none of that name. The type may be null. */
const art_slot *slot_named(const panel_type *type, const char *name);

/* A scene's slots are those of its panel, and then its shaders' samplers. These give one with no
 * name if there is none. It lasts until the settings change. */
art_slot slot_at(const scene_type *type, uint32_t scene_bit, const settings *all, size_t index);
art_slot slot_find(const scene *s, const settings *all, const char *name);

/* For a scene that is drawable. */
slot_content slot_show(const scene *s, const context *c, const art_slot *slot);
bool slot_fill(scene *s, context *c, const art_slot *slot, const char *value, problem *why);

/* For a slot whose setting holds it. `o` is the option that gives it otherwise, or null. */
slot_content slot_show_setting(const workspace *ws, const art_slot *slot, const option *o);
bool slot_fill_setting(workspace *ws, const art_slot *slot, const char *value, problem *why);

/* Folds such a setting into a key. Setting it to its default counts, since that hides the option.
 */
uint64_t slot_key(const settings *all, setting_id id, uint64_t key);

/* The first image that a resource was made from, or null. */
const char *slot_first_image(const resource *r);

static inline bool name_starts(const char *name, const char *prefix) {
    return !strncmp(name, prefix, strlen(prefix));
}

#endif
