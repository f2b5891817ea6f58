/* A material as the shader takes it. */
#ifndef SCENES_MODEL_PAINT_H
#define SCENES_MODEL_PAINT_H

#include "scenes/model/maps.h"

/* Sets the uniforms of shaders/model/material.glsl for a primitive. */
void paint_bind(const model_maps *maps, const stage *s, const sward_model *model,
                const sward_primitive *p, const gfx_program *program);

#endif
