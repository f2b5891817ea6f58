/* Four floats at once, in SSE2, NEON or plain C. All three give the same bits. Defining
 * SWARD_PLAIN_SIMD picks the last, for comparison. */
#ifndef SWARD_BASE_SIMD_H
#define SWARD_BASE_SIMD_H

#include <stdint.h>
#include <string.h>

enum { SWARD_LANES = 4 };

/* Where either is not a number, `min` and `max` give `b`. `at_most` gives a bit for each lane. */

#if defined(__SSE2__) && !defined(SWARD_PLAIN_SIMD)

#include <emmintrin.h>

typedef __m128 sward_simd;

#define SWARD_SIMD_OPERATION(name, plain, sse2, neon)                        \
    static inline sward_simd sward_simd_##name(sward_simd a, sward_simd b) { \
        return sse2;                                                         \
    }

static inline uint32_t sward_simd_at_most(sward_simd a, sward_simd b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

/* The NEON of 32-bit ARM takes very small numbers for zero. */
#elif defined(__aarch64__) && !defined(__ARM_BIG_ENDIAN) && !defined(SWARD_PLAIN_SIMD)

#include <arm_neon.h>

typedef float32x4_t sward_simd;

#define SWARD_SIMD_OPERATION(name, plain, sse2, neon)                        \
    static inline sward_simd sward_simd_##name(sward_simd a, sward_simd b) { \
        return neon;                                                         \
    }

static inline uint32_t sward_simd_at_most(sward_simd a, sward_simd b) {
    const uint32x4_t bits = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), bits));
}

#else

typedef struct sward_simd {
    float each[SWARD_LANES];
} sward_simd;

#define SWARD_SIMD_OPERATION(name, plain, sse2, neon)                               \
    static inline sward_simd sward_simd_##name(sward_simd left, sward_simd right) { \
        for (size_t i = 0; i < SWARD_LANES; i++) {                                  \
            const float a = left.each[i];                                           \
            const float b = right.each[i];                                          \
            left.each[i] = (plain);                                                 \
        }                                                                           \
        return left;                                                                \
    }

static inline uint32_t sward_simd_at_most(sward_simd a, sward_simd b) {
    uint32_t bits = 0;
    for (size_t i = 0; i < SWARD_LANES; i++)
        bits |= (uint32_t)(a.each[i] <= b.each[i]) << i;
    return bits;
}

#endif

SWARD_SIMD_OPERATION(add, (a + b), _mm_add_ps(a, b), vaddq_f32(a, b))
SWARD_SIMD_OPERATION(sub, (a - b), _mm_sub_ps(a, b), vsubq_f32(a, b))
SWARD_SIMD_OPERATION(mul, (a * b), _mm_mul_ps(a, b), vmulq_f32(a, b))
SWARD_SIMD_OPERATION(min, (a < b ? a : b), _mm_min_ps(a, b), vbslq_f32(vcltq_f32(a, b), a, b))
SWARD_SIMD_OPERATION(max, (a > b ? a : b), _mm_max_ps(a, b), vbslq_f32(vcgtq_f32(a, b), a, b))

static inline sward_simd sward_simd_of(const float each[SWARD_LANES]) {
    sward_simd lanes;
    memcpy(&lanes, each, sizeof lanes);
    return lanes;
}

static inline sward_simd sward_simd_all(float value) {
    return sward_simd_of((float[SWARD_LANES]){value, value, value, value});
}

static inline void sward_simd_store(sward_simd lanes, float each[SWARD_LANES]) {
    memcpy(each, &lanes, sizeof lanes);
}

/* The lowest lane whose bit is set. There is one. */
static inline uint32_t sward_simd_first(uint32_t bits) {
#if defined(__GNUC__) && !defined(SWARD_PLAIN_SIMD)
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t lane = 0;
    while (!(bits >> lane & 1))
        lane++;
    return lane;
#endif
}

#endif
