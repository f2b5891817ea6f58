/* Building a form of a shader, and finding out whether the GPU can draw with it. */
#ifndef TWEAK_TRIAL_H
#define TWEAK_TRIAL_H

#include "gfx/trial.h"
#include "tweak/catalog.h"

/* The state that this form's scene draws it under. */
gfx_trial trial_of(shader_id id, int32_t form);

/* As gfx_program_build(), but on vc4 a form whose registers cannot be allocated fails too. */
bool trial_build(gfx_device *gfx, const gfx_source *source, int32_t es, shader_id id, int32_t form,
                 gfx_program *program, problem *why);

#endif
