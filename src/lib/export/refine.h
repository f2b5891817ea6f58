/* A simplifier's quadrics bound only an average. This measures its result against the region, and
 * where that is missed by too much, turns an edge or puts a vertex back. */
#ifndef SWARD_EXPORT_REFINE_H
#define SWARD_EXPORT_REFINE_H

#include "lib/export/simplify.h"

/* No edge is turned across the outline of one. Only a heightmap has a top. */
typedef enum sward_ground_side {
    SWARD_FLANK,
    SWARD_TOP,
    SWARD_UNDERSIDE,
    SWARD_SIDES
} sward_ground_side;

enum { SWARD_TAKEN = 1 << SWARD_SIDES }; /* a vertex's marks: this, and a bit for each side */

typedef struct sward_refining {
    const sward_region *region;
    float error;
    const uint32_t *welded;         /* the vertex that stands for each; the mesh is made of those */
    uint8_t *marks;                 /* for those; any that adjoining triangles use are taken */
    const sward_ground_side *sides; /* by triangle of the mesh */
} sward_refining;

/* False when memory runs out. */
bool sward_refine(const sward_refining *how, sward_indices *mesh);

#endif
