/* Four numbers at a time, by the vector extensions of GCC and Clang, or else in plain C. Each lane
 * is rounded alike in both, so they give the same bytes. Defining SWARD_PLAIN_SIMD picks the
 * second.
 *
 * An operand may be a single number, which stands for itself in every lane. A comparison gives a
 * whole_simd of -1 or 0. */
#ifndef SWARD_BASE_VECTOR_TYPES_H
#define SWARD_BASE_VECTOR_TYPES_H

#include <stdint.h>
#include <string.h>

enum { LANES = 4 };

#if defined(__GNUC__) && !defined(SWARD_PLAIN_SIMD)

typedef float simd __attribute__((vector_size(16)));
typedef int32_t whole_simd __attribute__((vector_size(16)));
typedef uint32_t bit_simd __attribute__((vector_size(16)));

#define LANE(values, index) ((values)[index])
#define ADD(a, b) ((a) + (b))
#define SUB(a, b) ((a) - (b))
#define MUL(a, b) ((a) * (b))
#define DIV(a, b) ((a) / (b))
#define NEGATE(a) (-(a))
#define LESS(a, b) ((a) < (b))
#define EQUAL(a, b) ((a) == (b))
#define WHOLE_ADD ADD
#define WHOLE_SUB SUB
#define WHOLE_MUL MUL
#define WHOLE_LESS LESS
#define WHOLE_AND(a, b) ((a) & (b))
#define WHOLE_SHIFT(a, bits) ((a) >> (bits))

static inline simd simd_from_whole(whole_simd values) {
    return __builtin_convertvector(values, simd);
}

/* Rounds towards zero. */
static inline whole_simd simd_to_whole(simd values) {
    return __builtin_convertvector(values, whole_simd);
}

static inline simd simd_pick(whole_simd condition, simd if_so, simd if_not) {
    return (simd)((condition & (whole_simd)if_so) | (~condition & (whole_simd)if_not));
}

static inline simd simd_abs(simd values) {
    return (simd)((whole_simd)values & INT32_MAX);
}

/* Marsaglia's. */
static inline whole_simd simd_xorshift(bit_simd *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (whole_simd)*state;
}

#else

#include <math.h>

typedef struct simd {
    float each[LANES];
} simd;

typedef struct whole_simd {
    int32_t each[LANES];
} whole_simd;

typedef struct bit_simd {
    uint32_t each[LANES];
} bit_simd;

#define LANE(values, index) ((values).each[index])

#define BY_LANE(type, name, parameters, expression) \
    static inline type name parameters {            \
        type out;                                   \
        for (int32_t i = 0; i < LANES; i++)         \
            out.each[i] = (expression);             \
        return out;                                 \
    }
BY_LANE(simd, simd_spread, (float a), a)
BY_LANE(simd, simd_copy, (simd a), a.each[i])
BY_LANE(simd, simd_add, (simd a, simd b), a.each[i] + b.each[i])
BY_LANE(simd, simd_sub, (simd a, simd b), a.each[i] - b.each[i])
BY_LANE(simd, simd_mul, (simd a, simd b), a.each[i] * b.each[i])
BY_LANE(simd, simd_div, (simd a, simd b), a.each[i] / b.each[i])
BY_LANE(simd, simd_abs, (simd a), fabsf(a.each[i]))
BY_LANE(simd, simd_from_whole, (whole_simd a), (float)a.each[i])
BY_LANE(simd, simd_pick, (whole_simd is_a, simd a, simd b), is_a.each[i] ? a.each[i] : b.each[i])
BY_LANE(whole_simd, simd_to_whole, (simd a), (int32_t)a.each[i])
BY_LANE(whole_simd, simd_less, (simd a, simd b), -(a.each[i] < b.each[i]))
BY_LANE(whole_simd, simd_equal, (simd a, simd b), -(a.each[i] == b.each[i]))
BY_LANE(whole_simd, whole_spread, (int32_t a), a)
BY_LANE(whole_simd, whole_copy, (whole_simd a), a.each[i])
BY_LANE(whole_simd, whole_add, (whole_simd a, whole_simd b), a.each[i] + b.each[i])
BY_LANE(whole_simd, whole_sub, (whole_simd a, whole_simd b), a.each[i] - b.each[i])
BY_LANE(whole_simd, whole_mul, (whole_simd a, whole_simd b), a.each[i] * b.each[i])
BY_LANE(whole_simd, whole_and, (whole_simd a, whole_simd b), a.each[i] & b.each[i])
BY_LANE(whole_simd, whole_less, (whole_simd a, whole_simd b), -(a.each[i] < b.each[i]))
BY_LANE(whole_simd, whole_shift, (whole_simd a, int32_t bits), a.each[i] >> bits)

#define FLOATS(a) _Generic((a), simd : simd_copy, default : simd_spread)(a)
#define WHOLES(a) _Generic((a), whole_simd : whole_copy, default : whole_spread)(a)
#define ADD(a, b) simd_add(FLOATS(a), FLOATS(b))
#define SUB(a, b) simd_sub(FLOATS(a), FLOATS(b))
#define MUL(a, b) simd_mul(FLOATS(a), FLOATS(b))
#define DIV(a, b) simd_div(FLOATS(a), FLOATS(b))
#define NEGATE(a) MUL(a, -1)
#define LESS(a, b) simd_less(FLOATS(a), FLOATS(b))
#define EQUAL(a, b) simd_equal(FLOATS(a), FLOATS(b))
#define WHOLE_ADD(a, b) whole_add(WHOLES(a), WHOLES(b))
#define WHOLE_SUB(a, b) whole_sub(WHOLES(a), WHOLES(b))
#define WHOLE_MUL(a, b) whole_mul(WHOLES(a), WHOLES(b))
#define WHOLE_LESS(a, b) whole_less(WHOLES(a), WHOLES(b))
#define WHOLE_AND(a, b) whole_and(WHOLES(a), WHOLES(b))
#define WHOLE_SHIFT whole_shift

static inline whole_simd simd_xorshift(bit_simd *state) {
    whole_simd out;
    for (int32_t i = 0; i < LANES; i++) {
        state->each[i] ^= state->each[i] << 13;
        state->each[i] ^= state->each[i] >> 17;
        state->each[i] ^= state->each[i] << 5;
    }
    memcpy(&out, state, sizeof out);
    return out;
}

#endif

#define MORE(a, b) LESS(b, a)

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

static inline simd simd_truncate(simd values) {
    return simd_from_whole(simd_to_whole(values));
}

static inline simd simd_clamp(simd values, simd low, simd high) {
    const simd raised = simd_pick(MORE(values, low), values, low);
    return simd_pick(LESS(raised, high), raised, high);
}

static inline simd simd_zip_low(simd a, simd b) {
    return (simd){LANE(a, 0), LANE(b, 0), LANE(a, 1), LANE(b, 1)};
}

static inline simd simd_zip_high(simd a, simd b) {
    return (simd){LANE(a, 2), LANE(b, 2), LANE(a, 3), LANE(b, 3)};
}

static inline float simd_sum(simd values) {
    return (LANE(values, 0) + LANE(values, 2)) + (LANE(values, 1) + LANE(values, 3));
}

/* From -1 to 1. */
static inline simd simd_random(bit_simd *state) {
    return MUL(simd_from_whole(simd_xorshift(state)), 0x1p-31F);
}

#endif
