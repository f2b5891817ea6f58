/* The model scene's settings and options. */
#ifndef SCENES_MODEL_SETTINGS_H
#define SCENES_MODEL_SETTINGS_H

#include "core/arguments.h"
#include "core/common_settings.h"

extern const setting SET_MODEL_SHAPE, SET_MODEL_CAMERA, SET_MODEL_LIGHTS, SET_MODEL_REFLECTION,
    SET_TEXGEN, SET_TEXGEN_S, SET_TEXGEN_T, SET_TEXGEN_AXIS, SET_TEXGEN_TILE, SET_TEXGEN_REBOX,
    SET_TEXGEN_RANGE, SET_PROJECTOR_EYE, SET_PROJECTOR_TARGET, SET_PROJECTOR_FOV, SET_STAMP_SIZE,
    SET_LAYOUT_UV_SET, SET_LAYOUT_TEXTURE, SET_POD_FLIP_V;
extern const setting SET_MODEL_TEXTURE, SET_MODEL_BUMP, SET_MODEL_SKYBOX, SET_MODEL_MASK;
extern const setting_id model_settings[];

enum { REFLECTION_CUBE, REFLECTION_SPHERE };

/* The choices of model.shape are the garden, and then the solids. */
enum { SHAPE_GARDEN, FIRST_SOLID };

extern const option OPT_TEXTURE, OPT_BUMP, OPT_SKYBOX, OPT_MASK, OPT_REGION;
extern const option *const model_options[];

#endif
