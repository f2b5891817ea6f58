/* Finding the triangles of a mesh that face the wrong way. */
#ifndef SWARD_MODEL_WINDING_H
#define SWARD_MODEL_WINDING_H

#include "lib/model/primitive.h"

/* Whether its corners are in line, as nearly as floats can tell. */
bool sward_triangle_is_degenerate(const sward_primitive *p, size_t triangle);

/* Counts those that are wound against their vertices' normals or against their neighbours. Where
 * neighbours disagree and the normals do not settle it, the fewer are wrong. False when memory runs
 * out. */
bool sward_count_flipped(const sward_primitive *primitives, size_t count, size_t *flipped);

#endif
