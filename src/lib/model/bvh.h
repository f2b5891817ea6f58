/* A bounding volume hierarchy over triangles, for rays. No ray slips between two triangles that
 * share an edge or a vertex, by position. */
#ifndef SWARD_MODEL_BVH_H
#define SWARD_MODEL_BVH_H

#include <stddef.h>
#include <stdint.h>

#include "lib/base/space.h"
#include "sward/error.h"

typedef struct sward_bvh sward_bvh;

/* Distances count in lengths of `direction`, which is not zero. */
typedef struct sward_ray {
    sward_vec3 origin, direction;
    float near, far;
} sward_ray;

typedef struct sward_bvh_hit {
    uint32_t triangle;
    float distance;
    float weights[3]; /* of its corners */
    bool is_front;    /* the corners go anticlockwise as the ray sees them */
} sward_bvh_hit;

/* False lets the ray go on. It is asked in no particular order, at most once for a triangle. */
typedef bool sward_bvh_filter(void *user, const sward_bvh_hit *hit);

/* Three finite floats a vertex, and three indices a triangle; it keeps neither array. There may be
 * no triangles. Null when memory runs out. */
sward_bvh *sward_bvh_build(const float *positions, const uint32_t *indices, size_t triangle_count);

/* The nearest hit, on either side, that the filter takes, from `near` to `far` inclusive. Of two as
 * near, it is the earlier triangle. The filter may be null. */
bool sward_bvh_cast(const sward_bvh *bvh, const sward_ray *ray, sward_bvh_filter *filter,
                    void *user, sward_bvh_hit *hit);

/* Safe on null. */
void sward_bvh_destroy(sward_bvh *bvh);

#endif
