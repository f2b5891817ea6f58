/* Reading a theme from the user's files, with the settings that the program has. */
#ifndef SCENES_TERRAIN_THEME_THEME_H
#define SCENES_TERRAIN_THEME_THEME_H

#include "core/workspace.h"
#include "lib/formats/level/theme_folder.h"

/* The folder of a stock theme, or else the name as it is. */
path theme_folder(const workspace *ws, const char *name);

/* Reads no image. With `is_backdrop`, a folder that names no backdrop is all backdrop, and so is a
 * single image. Destroy it either way. */
bool theme_read(workspace *ws, const char *name, bool is_backdrop, sward_theme *t, problem *why);

static inline setting_value preset_value(const sward_preset *preset) {
    return (setting_value){
        {preset->value[0], preset->value[1], preset->value[2], preset->value[3]}};
}

/* Whether a theme may give this setting a value. */
bool theme_may_preset(const setting *s, const settings *all);

#endif
