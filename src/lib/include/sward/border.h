/* Lays a textured band along an outline, as triangle strips. */
#ifndef SWARD_BORDER_H
#define SWARD_BORDER_H

#include <stdbool.h>

#include "sward/error.h"
#include "sward/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sward_border_options {
    double width;  /* depth of the band, in the outline's units; above 0 */
    double repeat; /* length of one texture repeat, stretched to fit each ring a whole number */
    double outset; /* the part of the width that lies outside the outline, 0 to 1 */
} sward_border_options;

typedef struct sward_border_vertex {
    sward_point position;
    double u; /* repeats along the ring, from 0 to a whole number; sample with GL_REPEAT */
    float v;  /* 0 at the outer rail, `outset` on the outline, 1 at the inner rail; clamp it */
    float q;  /* optional: interpolate (u * q, q) and divide, and tapered quads do not zig-zag */
    float normal[2]; /* the unit direction out of the ground, for light and wind */
} sward_border_vertex;

/* Strip i is vertices[ends[i - 1]] up to vertices[ends[i]], from 0, in GL_TRIANGLE_STRIP order.
 * Vertices come in pairs, outer then inner. Some triangles have no area. */
typedef struct sward_border {
    sward_border_vertex *vertices;
    uint32_t *ends;
    size_t vertex_count, strip_count;
} sward_border;

sward_border_options sward_border_defaults(void);

/* `outline` is a sward_fill's. The caller owns `border`, which is zeroed on failure. */
bool sward_border_build(const sward_rings *outline, const sward_border_options *options,
                        sward_border *border, sward_error *error);

/* Safe on a zeroed border. */
void sward_border_destroy(sward_border *border);

#ifdef __cplusplus
}
#endif
#endif
