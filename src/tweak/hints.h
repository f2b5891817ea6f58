/* Uniforms that offer themselves as settings, by a comment such as
 *
 *     // How far the wind bends the grass.
 *     uniform float u_sway; // range 0 1, default 0.3
 *
 * docs/shaders.md lists the forms. */
#ifndef TWEAK_HINTS_H
#define TWEAK_HINTS_H

#include "gfx/source.h"
#include "tweak/settings.h"

/* Appends a setting for each hinted uniform, marked as belonging to `shaders`. */
bool hints_read(const gfx_source *source, uint32_t shaders, settings *found, problem *why);

#endif
