/* The caster for x86-64 processors with AVX2. Only its own functions are compiled for those, so the
 * library needs no flag, and runs on the rest. */
#include "lib/model/bvh_cast.h"

/* On Windows, GCC does not align the stack for AVX. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)

#include <immintrin.h>

#include "lib/base/scalar.h"

#define TARGET __attribute__((target("avx2,bmi,fma")))
#define LANES_OP(name) lanes_##name

typedef __m256 lanes;
enum { LANES = 8 };

#define OPERATION(name)                                        \
    TARGET SWARD_INLINE lanes lanes_##name(lanes a, lanes b) { \
        return _mm256_##name##_ps(a, b);                       \
    }

OPERATION(sub)
OPERATION(mul)
OPERATION(min)
OPERATION(max)

TARGET SWARD_INLINE lanes lanes_of(const float *each) {
    return _mm256_loadu_ps(each);
}

TARGET SWARD_INLINE lanes lanes_all(float value) {
    return _mm256_set1_ps(value);
}

TARGET SWARD_INLINE void lanes_store(lanes stored, float *each) {
    _mm256_storeu_ps(each, stored);
}

TARGET SWARD_INLINE lanes at_most(lanes a, lanes b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

TARGET SWARD_INLINE uint32_t lanes_at_most(lanes a, lanes b) {
    return (uint32_t)_mm256_movemask_ps(at_most(a, b));
}

TARGET SWARD_INLINE uint32_t lanes_first(uint32_t bits) {
    return _tzcnt_u32(bits);
}

#include "lib/model/bvh_walk.h"

/* Here depth is distance, and one fused step finds it. That needs rays of an ordinary size, where a
 * coordinate over a part of the direction neither overflows nor loses much by underflowing. */
#define FASTEST 0x1p30F
#define SLOWEST 0x1p-30F
#define LEAST_PART 0x1p-60F /* of a direction; a smaller one is bent by much less than rounding */
#define FARTHEST 0x1p60F
#define LEAST_THICKNESS 0x1p-90F

TARGET SWARD_INLINE lanes depth_of_planes(lanes planes, lanes offset, lanes depth_a_unit) {
    return _mm256_fmsub_ps(planes, depth_a_unit, offset);
}

TARGET SWARD_INLINE lanes all_at_most(const lanes a[3], const lanes b[3]) {
    return _mm256_and_ps(_mm256_and_ps(at_most(a[0], b[0]), at_most(a[1], b[1])),
                         at_most(a[2], b[2]));
}

TARGET SWARD_INLINE uint32_t lanes_agree(const lanes a[3], const lanes b[3]) {
    return (uint32_t)_mm256_movemask_ps(_mm256_or_ps(all_at_most(a, b), all_at_most(b, a)));
}

/* In every lane. */
TARGET SWARD_INLINE __m128 largest_of(__m128 four) {
    const __m128 two = _mm_max_ps(four, _mm_permute_ps(four, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_max_ps(two, _mm_permute_ps(two, _MM_SHUFFLE(2, 3, 0, 1)));
}

/* False for a ray that is not ordinary. */
TARGET SWARD_INLINE bool take_aim(const sward_ray *ray, float rounding, aim *a) {
    const float *o = ray->origin;
    const float *d = ray->direction;
    const __m128 origin = _mm_setr_ps(o[0], o[1], o[2], 0);
    const __m128 direction = _mm_setr_ps(d[0], d[1], d[2], 0);
    const __m128 sign_bit = _mm_set1_ps(-0.0F);
    const __m128 signs = _mm_and_ps(sign_bit, direction);
    const __m128 speeds = _mm_andnot_ps(sign_bit, direction);
    const __m128 reaches = _mm_andnot_ps(sign_bit, origin);
    const __m128 speed = largest_of(speeds);
    const __m128 depth_a_unit =
        _mm_div_ps(_mm_or_ps(signs, _mm_set1_ps(1)), _mm_max_ps(speeds, _mm_set1_ps(LEAST_PART)));
    const __m128 margin = _mm_or_ps(signs, _mm_fmadd_ps(largest_of(reaches), _mm_set1_ps(rounding),
                                                        _mm_set1_ps(LEAST_THICKNESS)));
    _mm_storeu_ps(a->entry, _mm_mul_ps(_mm_add_ps(origin, margin), depth_a_unit));
    _mm_storeu_ps(a->exit, _mm_mul_ps(_mm_sub_ps(origin, margin), depth_a_unit));
    _mm_storeu_ps(a->depth_a_unit, depth_a_unit);
    a->scale = 1;
    a->backwards = (uint32_t)_mm_movemask_ps(direction);
    a->along = _tzcnt_u32((uint32_t)_mm_movemask_ps(_mm_cmpeq_ps(speeds, speed)));
    const __m128 too_large = _mm_or_ps(_mm_cmpnlt_ps(speeds, _mm_set1_ps(FASTEST)),
                                       _mm_cmpnlt_ps(reaches, _mm_set1_ps(FARTHEST)));
    return !_mm_movemask_ps(too_large) && _mm_cvtss_f32(speed) > SLOWEST &&
           ray->min_distance <= ray->max_distance;
}

TARGET static bool cast_at_triangles(const sward_bvh *bvh, const sward_ray *ray,
                                     sward_bvh_search *search) {
    aim a;
    return take_aim(ray, SWARD_BVH_ROUNDING, &a)
               ? find_triangle(bvh, ray, &a, search)
               : sward_bvh_caster_portable().triangles(bvh, ray, search);
}

TARGET static void cast_at_leaves(const sward_bvh *bvh, const sward_ray *ray, float rounding,
                                  sward_bvh_visitor *visit_leaf, void *user) {
    aim a;
    if (take_aim(ray, rounding, &a))
        walk(bvh, ray, &a, NULL, &(visitor){visit_leaf, user, ray->max_distance});
    else
        sward_bvh_caster_portable().leaves(bvh, ray, rounding, visit_leaf, user);
}

sward_bvh_caster sward_bvh_caster_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                   __builtin_cpu_supports("fma")
               ? (sward_bvh_caster){cast_at_triangles, cast_at_leaves}
               : (sward_bvh_caster){0};
}

#else

sward_bvh_caster sward_bvh_caster_avx2(void) {
    return (sward_bvh_caster){0};
}

#endif
