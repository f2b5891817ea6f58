/* What lights a model: the sky box, and the sun or the file's own lights. */
#ifndef SCENES_MODEL_LIGHTING_H
#define SCENES_MODEL_LIGHTING_H

#include "scenes/model/camera.h"
#include "scenes/model/sky_box.h"

/* Those of SURFACE_PROMISES that it keeps. */
int32_t lighting_promises(const settings *all, const sward_model *model);

/* Sets the uniforms of shaders/model/light.glsl. */
void lighting_bind(const sky_box *sky, const settings *all, const sward_model *model,
                   const model_camera *view, const gfx_program *program);

#endif
