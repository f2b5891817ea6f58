/* Tangents for normal maps. */
#ifndef SWARD_MODEL_TANGENTS_H
#define SWARD_MODEL_TANGENTS_H

#include "lib/model/primitive.h"

/* Makes SWARD_TANGENT from the normals and a UV set, which it must have. A vertex is split where
 * mirrored UVs meet. Triangles keep their order. False when memory runs out. */
bool sward_primitive_make_tangents(sward_primitive *p, uint32_t uv_set);

#endif
