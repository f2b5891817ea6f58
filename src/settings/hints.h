/* Uniforms that offer themselves as settings, by a comment such as
 *
 *     // How far the wind bends the grass.
 *     uniform float u_sway; // range 0 1, default 0.3
 *
 * docs/shaders.md lists the forms. */
#ifndef SETTINGS_HINTS_H
#define SETTINGS_HINTS_H

#include "gfx/source.h"
#include "settings/settings.h"

/* Appends a setting for each hinted uniform, for these scenes. */
bool hints_read(const gfx_source *source, uint32_t scenes, settings *found, problem *why);

/* The comment on the line above this one, as a setting's meaning. */
void hints_read_meaning(const gfx_source *source, size_t line, setting *s);

#endif
