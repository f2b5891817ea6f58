/* The texgen settings, as the library and the shader take them. */
#ifndef SCENES_MODEL_TEXGEN_H
#define SCENES_MODEL_TEXGEN_H

#include "lib/model/bake.h"
#include "scenes/model/camera.h"

/* Whether the shader generates the coordinates. Otherwise they are in the vertex buffer. */
bool texgen_is_live(const settings *all);

/* Whether they are generated at all, and whether in these two modes. */
bool texgen_generates(const settings *all);
bool texgen_is_projected(const settings *all);
bool texgen_is_triplanar(const settings *all);

/* A live mode, with its matrix from the world. `view` may be null unless the mode needs one. */
sward_texgen texgen_of(const settings *all, const model_camera *view);

/* Gives the projector and the triplanar tile defaults that suit a model of these bounds. */
void texgen_suggest(settings *all, sward_bounds bounds);

/* Changes whenever the coordinates in the vertex buffer would. */
uint64_t texgen_key(const settings *all);

/* How the coordinates are baked. One that depends on the view neither generates nor re-boxes. */
sward_bake_options texgen_bake_options(const settings *all);
/* Writes the coordinates into the model. It refuses a mode that depends on the view. */
bool texgen_bake(settings *all, sward_model *model, problem *why);

/* Sets the uniforms of shaders/model/coordinates.glsl. */
void texgen_bind(const settings *all, const model_camera *view, const gfx_program *program);

#endif
