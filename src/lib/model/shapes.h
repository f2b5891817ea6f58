/* The built-in shapes. */
#ifndef SWARD_MODEL_SHAPES_H
#define SWARD_MODEL_SHAPES_H

#include "lib/model/primitive.h"

#define SWARD_SOLID_NAMES "sphere|cube|cylinder|torus|knot|plane"

typedef enum sward_solid {
    SWARD_SPHERE,
    SWARD_CUBE,
    SWARD_CYLINDER,
    SWARD_TORUS,
    SWARD_KNOT,
    SWARD_PLANE, /* it faces +z */
    SWARD_SOLIDS,
} sward_solid;

/* About the origin and within 1 of it along each axis, with normals, upright and unmirrored UVs,
 * and no material. False when memory runs out, and then `p` is zeroed. */
bool sward_solid_build(sward_solid solid, sward_primitive *p);

#endif
