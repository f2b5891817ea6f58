/* The settings that belong to no one scene. */
#ifndef CORE_COMMON_SETTINGS_H
#define CORE_COMMON_SETTINGS_H

#include "core/shader.h"
#include "settings/settings.h"

extern const setting SET_VIEW, SET_FILTER, SET_UI_SCALE, SET_UI_TOUCH, SET_UI_POINTER, SET_RECOVERY,
    SET_QUALITY, SET_RENDER_SCALE, SET_POST;
extern const setting SET_TEXTURE_PREVIEW, SET_TEXTURE_FLIP, SET_ENCODE_QUALITY, SET_ENCODE_MIPS,
    SET_ENCODE_SRGB, SET_ENCODE_SUPERCOMPRESSION, SET_ENCODE_DATA, SET_ENCODE_WRAP;

/* For every scene. The first come before a scene's own, and the second after them. */
extern const setting_id display_settings[], texture_settings[];

/* Scenes that want these register them. */
extern const setting SET_CAMERA_MODE, SET_CAMERA_EYE, SET_CAMERA_TARGET, SET_CAMERA_FOV,
    SET_EXPORT_SCALE, SET_EXPORT_SHADE;

enum { FILTER_TRILINEAR, FILTER_NEAREST };
enum { QUALITY_LOW, QUALITY_HIGH };
enum { ENCODE_FAST, ENCODE_BEST };
enum { WRAP_REPEAT, WRAP_CLAMP };
enum { CAMERA_ORBIT, CAMERA_FLY, CAMERA_WALK };

static inline view_mode settings_view(const settings *all) {
    return (view_mode)settings_index(all, &SET_VIEW);
}

static inline bool settings_are_low(const settings *all) {
    return settings_index(all, &SET_QUALITY) == QUALITY_LOW;
}

/* Whether a PVR or KTX that does not state its orientation is taken to be stored upside down. */
static inline bool settings_flip(const settings *all) {
    return settings_index(all, &SET_TEXTURE_FLIP) != 0;
}

/* Whether the user has decided that, either way. */
static inline bool settings_know_flip(const settings *all) {
    return settings_flip(all) || setting_is_given(settings_at(all, &SET_TEXTURE_FLIP));
}

#endif
