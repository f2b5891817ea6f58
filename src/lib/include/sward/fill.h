/* Triangulates the inside of any set of outlines. */
#ifndef SWARD_FILL_H
#define SWARD_FILL_H

#include <stdbool.h>

#include "sward/error.h"
#include "sward/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The triangles that cover the ground, and its outline. */
typedef struct sward_fill {
    sward_point *points; /* a point's UV is its position over the size of one tile */
    uint32_t *indices;   /* into `points`: three a triangle, clockwise as seen with y down */
    size_t point_count, index_count;
    /* The boundary of the filled region. Its rings never cross, though they may touch, and have
     * the ground on their right as seen with y down: left to right along the top of a hill. */
    sward_rings outline;
} sward_fill;

/* Fills the union of the shapes. Shapes with no area give an empty fill, which is no error.
 * `shapes` may be null if there are none. `fill` is overwritten, with zeros on failure; the caller
 * owns it, and it does not point into the shapes. */
bool sward_fill_build(const sward_shape *shapes, size_t shape_count, sward_fill *fill,
                      sward_error *error);

/* Frees the arrays, the outline's too, and zeroes `fill`. Safe on a zeroed one. */
void sward_fill_destroy(sward_fill *fill);

#ifdef __cplusplus
}
#endif
#endif
