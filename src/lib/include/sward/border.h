/* Lays a textured band along an outline, as triangle strips. */
#ifndef SWARD_BORDER_H
#define SWARD_BORDER_H

#include <stdbool.h>

#include "sward/error.h"
#include "sward/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from sward_border_defaults(), since later versions may add fields at the end. */
typedef struct sward_border_options {
    double width;  /* depth of the band, in the outline's units; 1e-15 to 1e15 */
    double repeat; /* length of one texture repeat, likewise; stretched to leave no seam */
    double outset; /* the part of the width that lies outside the outline, 0 to 1 */
} sward_border_options;

/* A vertex of a strip, on its outer or its inner rail. */
typedef struct sward_border_vertex {
    sward_point position;
    double u; /* repeats along the ring, from 0 to a whole number; sample with GL_REPEAT */
    float v;  /* 0 at the outer rail, `outset` on the outline, 1 at the inner rail; clamp it */
    float q;  /* optional: interpolate (u * q, q) and divide, and tapered quads do not zig-zag */
    float normal[2]; /* the unit direction out of the ground, for light and wind */
} sward_border_vertex;

/* Triangle strips, end to end. Strip i stops just before vertices[ends[i]], where the next one
 * starts. A ring may take several. Each has an even count, with its first and last vertices
 * doubled, so all may be drawn as one GL_TRIANGLE_STRIP. Triangles that have any area are clockwise
 * as seen with y down, like a fill's. */
typedef struct sward_border {
    sward_border_vertex *vertices;
    uint32_t *ends; /* one for each strip */
    size_t vertex_count, strip_count;
} sward_border;

/* A width of 16, a repeat of 64, and no outset. */
sward_border_options sward_border_defaults(void);

/* `outline` is a sward_fill's: rings that do not cross, with the ground on their right. Null
 * `options` are the defaults. `border` is overwritten, with zeros on failure; the caller owns it,
 * and it does not point into the outline. */
bool sward_border_build(const sward_rings *outline, const sward_border_options *options,
                        sward_border *border, sward_error *error);

/* Frees the arrays and zeroes `border`. Safe on a zeroed one. */
void sward_border_destroy(sward_border *border);

#ifdef __cplusplus
}
#endif
#endif
