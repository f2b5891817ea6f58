/* A material as the shader takes it. */
#ifndef SCENES_MODEL_MATERIAL_H
#define SCENES_MODEL_MATERIAL_H

#include "core/shader.h"
#include "scenes/model/textures.h"

/* The surface shader's promises: what a draw does without. */
#define SURFACE_PROMISES(X) \
    X(NO_COLOR_MAP)         \
    X(NO_NORMAL_MAP)        \
    X(NO_EMISSION_MAP)      \
    X(NO_SURFACE_MAP)       \
    X(NO_OCCLUSION_MAP)     \
    X(NO_EMISSION)          \
    X(NO_METAL)             \
    X(ROUGH_FINISH)         \
    X(MATTE_FINISH)         \
    X(PLAIN_TEXELS)         \
    X(LIGHT_TEXELS)         \
    X(NO_LIGHT_TEXELS)      \
    X(NO_UNLIT)             \
    X(NO_LAMPS)             \
    X(NO_SPHERE_MAP)        \
    X(NO_TEXGEN)

#define PROMISE_PLACE(name) PLACE_OF_##name,
enum { SURFACE_PROMISES(PROMISE_PLACE) };

#define PROMISE_IF(holds, name) ((holds) ? FIRST_PROMISE << PLACE_OF_##name : 0)

/* Those that its material keeps. */
int32_t material_promises(const model_textures *maps, const settings *all, const sward_model *model,
                          const sward_primitive *p);

/* Sets the uniforms of shaders/model/material.glsl for a primitive. */
void material_bind(const model_textures *maps, const settings *all, const sward_model *model,
                   const sward_primitive *p, const gfx_program *program);

#endif
