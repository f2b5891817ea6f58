/* A block of a world's chunks as one full-detail mesh, which can be probed along any axis. */
#ifndef SWARD_EXPORT_REGION_H
#define SWARD_EXPORT_REGION_H

#include "lib/mesh/world_part.h"
#include "lib/voxel/node.h"

/* Positions count from its corner. Zeroed is empty. */
typedef struct sward_region {
    sward_cell corner; /* in voxels from voxel 0 */
    int32_t size[3];   /* in cells */
    SWARD_ARRAY(sward_voxel_vertex) vertices;
    SWARD_ARRAY(uint32_t) indices;
    SWARD_ARRAY(sward_plants) plants; /* by chunk */

    /* By axis, the triangles in each row of cells along it: `starts` has where each row's begin. */
    uint32_t *starts[3], *rows[3];
} sward_region;

/* With a plan it is lit, and has that plan's plants. False when memory runs out. Destroy it either
 * way. */
bool sward_region_mesh(const sward_world_part *part, sward_block chunks,
                       const sward_node_plan *plan, sward_region *region);
void sward_region_destroy(sward_region *region);

static inline sward_vec3 sward_region_place(const sward_region *region, uint32_t vertex) {
    return sward_vec3_of(region->vertices.items[vertex].position);
}

/* Which way a triangle faces. Its length is twice its area. */
static inline sward_vec3 sward_region_facing(const sward_region *region,
                                             const uint32_t corners[3]) {
    const sward_vec3 a = sward_region_place(region, corners[0]);
    return sward_vec3_cross(sward_vec3_sub(sward_region_place(region, corners[1]), a),
                            sward_vec3_sub(sward_region_place(region, corners[2]), a));
}

/* Where a line along an axis meets the surface. */
typedef struct sward_region_hit {
    const uint32_t *corners; /* null if it does not */
    float weights[3];
    float offset; /* from the place, along the axis */
} sward_region_hit;

/* Finds the triangle nearest to a place, within `reach` voxels, that faces the way of `sign`. The
 * hit that is passed in is tried first, and may be zeroed. */
bool sward_region_probe(const sward_region *region, size_t axis, float sign, const float place[3],
                        float reach, sward_region_hit *hit);

#endif
