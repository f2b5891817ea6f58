/* The texgen settings, as the library and the shader take them. */
#ifndef SCENES_MODEL_MAPPING_H
#define SCENES_MODEL_MAPPING_H

#include "lib/model/bake.h"
#include "scenes/model/lens.h"

/* Whether the shader generates the coordinates. Otherwise they are in the vertex buffer. */
bool mapping_is_live(const stage *s);

/* Whether they are generated at all, and whether in these two modes. */
bool mapping_generates(const stage *s);
bool mapping_is_projected(const stage *s);
bool mapping_is_triplanar(const stage *s);

/* A live mode, with its matrix from the world. `view` may be null unless the mode needs one. */
sward_texgen mapping_texgen(const stage *s, const lens *view);

/* Gives the projector and the triplanar tile defaults that suit a model of these bounds. */
void mapping_suggest(stage *s, sward_bounds bounds);

/* Changes whenever the coordinates in the vertex buffer would. */
uint64_t mapping_key(const stage *s);

/* How the coordinates are baked. One that depends on the view neither generates nor re-boxes. */
sward_bake_options mapping_options(const stage *s);
/* Writes the coordinates into the model. It refuses a mode that depends on the view. */
bool mapping_bake(stage *s, sward_model *model, problem *why);

/* Sets the uniforms of shaders/model/coordinates.glsl. */
void mapping_bind(const stage *s, const lens *view, const gfx_program *program);

#endif
