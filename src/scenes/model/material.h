/* A material as the shader takes it. */
#ifndef SCENES_MODEL_MATERIAL_H
#define SCENES_MODEL_MATERIAL_H

#include "scenes/model/textures.h"

/* Sets the uniforms of shaders/model/material.glsl for a primitive. */
void material_bind(const model_textures *maps, const settings *all, const sward_model *model,
                   const sward_primitive *p, const gfx_program *program);

#endif
