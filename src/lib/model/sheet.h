/* Meshes made of sheets: grids of triangles that a function bends into shape. */
#ifndef SWARD_MODEL_SHEET_H
#define SWARD_MODEL_SHEET_H

#include "lib/model/primitive.h"

typedef struct sward_sheet_vertex {
    sward_vec3 position, normal;
    float uv[2];
} sward_sheet_vertex;

/* Both shares run from 0 to 1: to the right and downwards, as the front is seen. */
typedef sward_sheet_vertex sward_sheet_shape(const void *user, float across, float down);

typedef struct sward_sheet {
    sward_sheet_shape *shape;
    const void *user;
    uint32_t columns, rows; /* of cells */
} sward_sheet;

/* Appends to a primitive that is zeroed or made of sheets. An edge may shrink to a point, and
 * leaves no empty triangles. False when memory runs out; the primitive can then only be destroyed.
 */
bool sward_sheet_add(sward_primitive *p, const sward_sheet *sheet);

/* A unit vector that starts at -z and turns about y through -x, so that it passes from left to
 * right in front. Its quarters are exact mirror images, which closes seams and poles. */
sward_vec3 sward_sheet_round(float turns);

#endif
