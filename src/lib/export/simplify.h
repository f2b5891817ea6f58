/* Fewer triangles for a region, on its own vertices. Its open edges stay, so regions still meet. */
#ifndef SWARD_EXPORT_SIMPLIFY_H
#define SWARD_EXPORT_SIMPLIFY_H

#include "lib/export/region.h"

/* Collapses edges, but none that is open, while the surface stays within about `error`. `out` has
 * room for all the indices, and it gives their count. The library has none of its own. */
typedef size_t sward_simplifier(uint32_t *out, const uint32_t *indices, size_t index_count,
                                const float *positions, size_t vertex_count, float error);

typedef struct sward_simplifying {
    sward_simplifier *collapse; /* null keeps every triangle */
    float error;                /* voxels; likewise 0 */
    sward_block heights; /* a heightmap's voxels, on top of which it is measured vertically */
    bool keeps_borders;  /* between materials, triangle for triangle */
} sward_simplifying;

/* Zeroed is empty. */
typedef SWARD_ARRAY(uint32_t) sward_indices;

/* Unless borders are kept, one vertex stands for all at its place. False when memory runs out. */
bool sward_region_simplify(const sward_region *region, const sward_simplifying *how,
                           sward_indices *out);

#endif
