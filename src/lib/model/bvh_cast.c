/* The caster for any processor, and for any ray. */
#include "lib/base/simd.h"

#define TARGET
#define LANES_OP(name) sward_simd_##name

typedef sward_simd lanes;
enum { LANES = SWARD_LANES };

#include "lib/model/bvh_walk.h"

/* A ray that lies in a plane meets it at a depth that is not a number. Boxes are grown, so it is
 * then outside what the box holds, and may be let in or not. */
SWARD_INLINE lanes depth_of_planes(lanes planes, lanes offset, lanes depth_a_unit) {
    return sward_simd_mul(sward_simd_sub(planes, offset), depth_a_unit);
}

SWARD_INLINE uint32_t lanes_agree(const lanes a[3], const lanes b[3]) {
    return (sward_simd_at_most(a[0], b[0]) & sward_simd_at_most(a[1], b[1]) &
            sward_simd_at_most(a[2], b[2])) |
           (sward_simd_at_most(b[0], a[0]) & sward_simd_at_most(b[1], a[1]) &
            sward_simd_at_most(b[2], a[2]));
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

/* Depth is measured along the fastest axis, so that it fits a float if the coordinates do. False
 * for a ray that can hit nothing. */
SWARD_INLINE bool take_aim(const sward_ray *ray, float rounding, aim *a) {
    const float *o = ray->origin;
    const float *d = ray->direction;
    const float sideways = larger(fabsf(d[0]), fabsf(d[1]));
    const uint32_t is_z = fabsf(d[2]) > sideways;
    a->scale = larger(sideways, fabsf(d[2]));
    a->along = 2 * is_z + (~is_z & (fabsf(d[1]) > fabsf(d[0])));
    a->backwards = 0;
    const float thickness = rounding * larger(larger(fabsf(o[0]), fabsf(o[1])), fabsf(o[2]));
    float zero = 0; /* unless a number is not finite */
    UNROLLED
    for (size_t axis = 0; axis < 3; axis++) {
        const float margin = copysignf(thickness, d[axis]);
        a->entry[axis] = sward_clampf(o[axis] + margin, -FLT_MAX, FLT_MAX);
        a->exit[axis] = sward_clampf(o[axis] - margin, -FLT_MAX, FLT_MAX);
        a->depth_a_unit[axis] = a->scale / d[axis];
        a->backwards |= (uint32_t)(signbit(d[axis]) != 0) << axis;
        zero += 0 * o[axis] + 0 * d[axis];
    }
    return a->scale > zero && ray->min_distance <= ray->max_distance;
}

static bool cast_at_triangles(const sward_bvh *bvh, const sward_ray *ray,
                              sward_bvh_search *search) {
    aim a;
    return take_aim(ray, SWARD_BVH_ROUNDING, &a) && find_triangle(bvh, ray, &a, search);
}

static void cast_at_leaves(const sward_bvh *bvh, const sward_ray *ray, float rounding,
                           sward_bvh_visitor *visit_leaf, void *user) {
    aim a;
    if (take_aim(ray, rounding, &a))
        walk(bvh, ray, &a, NULL, &(visitor){visit_leaf, user, ray->max_distance});
}

sward_bvh_caster sward_bvh_caster_portable(void) {
    return (sward_bvh_caster){cast_at_triangles, cast_at_leaves};
}
