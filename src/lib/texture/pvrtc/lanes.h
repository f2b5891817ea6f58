/* Four numbers at a time, by the vector extensions of GCC and Clang. Each lane is rounded as plain
 * C would round it, so a machine without SIMD gives the same bytes. */
#ifndef SWARD_PVRTC_LANES_H
#define SWARD_PVRTC_LANES_H

#include <stdint.h>
#include <string.h>

enum { LANES = 4 };

typedef float lanes __attribute__((vector_size(16)));
typedef int32_t whole_lanes __attribute__((vector_size(16))); /* a comparison gives -1 or 0 */
typedef uint32_t bit_lanes __attribute__((vector_size(16)));

static inline lanes lanes_of(float value) {
    return (lanes){value, value, value, value};
}

/* These need no alignment. */
static inline lanes lanes_load(const float *values) {
    lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void lanes_store(float *values, lanes stored) {
    memcpy(values, &stored, sizeof stored);
}

static inline lanes lanes_from_whole(whole_lanes values) {
    return __builtin_convertvector(values, lanes);
}

/* Rounds towards zero. */
static inline whole_lanes lanes_to_whole(lanes values) {
    return __builtin_convertvector(values, whole_lanes);
}

static inline lanes lanes_truncate(lanes values) {
    return lanes_from_whole(lanes_to_whole(values));
}

static inline lanes lanes_pick(whole_lanes condition, lanes if_so, lanes if_not) {
    return (lanes)((condition & (whole_lanes)if_so) | (~condition & (whole_lanes)if_not));
}

static inline lanes lanes_clamp(lanes values, lanes low, lanes high) {
    const lanes raised = lanes_pick(values > low, values, low);
    return lanes_pick(raised < high, raised, high);
}

static inline float lanes_sum(lanes values) {
    return (values[0] + values[2]) + (values[1] + values[3]);
}

/* From -1 to 1, by Marsaglia's xorshift. */
static inline lanes lanes_random(bit_lanes *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return lanes_from_whole((whole_lanes)*state) * 0x1p-31F;
}

#endif
