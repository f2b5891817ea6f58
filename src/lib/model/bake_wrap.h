/* The cylindrical and spherical wraps of bake.h, which look at whole triangles. */
#ifndef SWARD_MODEL_BAKE_WRAP_H
#define SWARD_MODEL_BAKE_WRAP_H

#include "lib/model/primitive.h"
#include "sward/texgen.h"

/* Sets the first UV set of a mesh's primitives. False when memory runs out. */
bool sward_bake_wrap(sward_primitive *primitives, size_t count, sward_texgen_mode mode,
                     uint32_t axis);

#endif
