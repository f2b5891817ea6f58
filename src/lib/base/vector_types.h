/* Four numbers at a time, by the vector extensions of GCC and Clang. Each lane is rounded as plain
 * C would round it, so a machine without SIMD gives the same bytes. */
#ifndef SWARD_BASE_VECTOR_TYPES_H
#define SWARD_BASE_VECTOR_TYPES_H

#include <stdint.h>
#include <string.h>

enum { LANES = 4 };

typedef float simd __attribute__((vector_size(16)));
typedef int32_t whole_simd __attribute__((vector_size(16))); /* a comparison gives -1 or 0 */
typedef uint32_t bit_simd __attribute__((vector_size(16)));

static inline simd simd_of(float value) {
    return (simd){value, value, value, value};
}

/* These need no alignment. */
static inline simd simd_load(const float *values) {
    simd loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void simd_store(float *values, simd stored) {
    memcpy(values, &stored, sizeof stored);
}

static inline simd simd_from_whole(whole_simd values) {
    return __builtin_convertvector(values, simd);
}

/* Rounds towards zero. */
static inline whole_simd simd_to_whole(simd values) {
    return __builtin_convertvector(values, whole_simd);
}

static inline simd simd_truncate(simd values) {
    return simd_from_whole(simd_to_whole(values));
}

static inline simd simd_pick(whole_simd condition, simd if_so, simd if_not) {
    return (simd)((condition & (whole_simd)if_so) | (~condition & (whole_simd)if_not));
}

static inline simd simd_clamp(simd values, simd low, simd high) {
    const simd raised = simd_pick(values > low, values, low);
    return simd_pick(raised < high, raised, high);
}

static inline simd simd_abs(simd values) {
    return (simd)((whole_simd)values & INT32_MAX);
}

static inline simd simd_zip_low(simd a, simd b) {
    return (simd){a[0], b[0], a[1], b[1]};
}

static inline simd simd_zip_high(simd a, simd b) {
    return (simd){a[2], b[2], a[3], b[3]};
}

static inline float simd_sum(simd values) {
    return (values[0] + values[2]) + (values[1] + values[3]);
}

/* From -1 to 1, by Marsaglia's xorshift. */
static inline simd simd_random(bit_simd *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return simd_from_whole((whole_simd)*state) * 0x1p-31F;
}

#endif
