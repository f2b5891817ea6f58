/* Takes a ray through a BVH. */
#ifndef SWARD_MODEL_BVH_CAST_H
#define SWARD_MODEL_BVH_CAST_H

#include "lib/model/bvh.h"
#include "sward/pick.h"

enum { SWARD_BVH_TRIANGLES = 8 };

/* A mesh's leaf: five cache lines. A spare lane has the triangle SWARD_NONE, and corners that are
 * not numbers. */
typedef struct sward_bvh_triangles {
    uint32_t triangles[SWARD_BVH_TRIANGLES];
    float corners[3][3][SWARD_BVH_TRIANGLES]; /* by axis, then by corner */
} sward_bvh_triangles;

typedef struct sward_bvh_hit {
    const sward_bvh_triangles *leaf;
    uint32_t lane, triangle;
    float distance, weights[3];
    bool is_front;
} sward_bvh_hit;

typedef struct sward_bvh_search {
    bool wants_any; /* so the first hit ends it */
    /* May be null. False lets the ray go on. It is asked at most once for a triangle. */
    bool (*filter)(void *user, const sward_bvh_hit *hit);
    void *user;
    /* Of two as near, the earlier triangle wins. The `triangle` that this starts with stands for a
     * hit at the end of the ray. */
    sward_bvh_hit best;
} sward_bvh_search;

/* Searches one leaf, and may lower `*limit`, the distance past which nothing is wanted. True ends
 * the cast. */
typedef bool sward_bvh_visitor(void *user, const void *leaf, float *limit);

/* Every caster finds the same hits, to the bit, though not always in the same order. */
typedef struct sward_bvh_caster {
    /* Whether there is a hit. The tree may be a lone leaf, with no nodes. */
    bool (*triangles)(const sward_bvh *bvh, const sward_ray *ray, sward_bvh_search *search);
    /* Visits the leaves whose boxes the ray may touch, roughly from near to far. The ray is
     * thickened by `rounding`, under 1, times the largest coordinate of its origin. */
    void (*leaves)(const sward_bvh *bvh, const sward_ray *ray, float rounding,
                   sward_bvh_visitor *visit, void *user);
} sward_bvh_caster;

/* In SSE2, NEON or plain C, as lib/base/simd.h has it. */
sward_bvh_caster sward_bvh_caster_portable(void);

/* Zeroed unless both the compiler and this processor have AVX2. */
sward_bvh_caster sward_bvh_caster_avx2(void);

static inline sward_bvh_caster sward_bvh_caster_best(void) {
    const sward_bvh_caster wide = sward_bvh_caster_avx2();
    return wide.triangles ? wide : sward_bvh_caster_portable();
}

#endif
