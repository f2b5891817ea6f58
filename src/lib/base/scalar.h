/* Small arithmetic that every module needs. */
#ifndef SWARD_BASE_SCALAR_H
#define SWARD_BASE_SCALAR_H

#include <stdint.h>

#define SWARD_PI 3.14159265358979323846

/* For the few functions whose constant arguments make a hot loop much simpler. */
#ifdef __GNUC__
#define SWARD_INLINE static inline __attribute__((always_inline))
#else
#define SWARD_INLINE static inline
#endif

/* The index that refers to nothing. */
#define SWARD_NONE UINT32_MAX

/* Unlike fmin() and fmax(), these compile to one instruction. */
static inline double sward_min(double a, double b) {
    return a < b ? a : b;
}

static inline double sward_max(double a, double b) {
    return a > b ? a : b;
}

static inline double sward_clamp(double value, double low, double high) {
    return sward_min(sward_max(value, low), high);
}

static inline float sward_clampf(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static inline int32_t sward_clampi(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

static inline float sward_mix(float a, float b, float share) {
    return a + (b - a) * share;
}

/* Eases from 0 at `from` to 1 at `to`, whichever is the larger. */
static inline float sward_ease(float from, float to, float value) {
    const float t = sward_clampf((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Scrambles the bits of a number, for seeded randomness. */
static inline uint32_t sward_hash(uint32_t value) {
    value = (value ^ (value >> 16)) * 0x85ebca6bU + 0x9e3779b9U;
    value = (value ^ (value >> 13)) * 0xc2b2ae35U;
    return value ^ (value >> 16);
}

/* Folds a value into a key that stands for many. */
static inline uint64_t sward_mix_key(uint64_t key, uint64_t value) {
    key = (key ^ value) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return key ^ key >> 29;
}

/* Null is as empty. */
static inline uint64_t sward_mix_text(uint64_t key, const char *text) {
    for (; text && *text; text++)
        key = sward_mix_key(key, (uint8_t)*text);
    return sward_mix_key(key, 0);
}

static inline uint64_t sward_mix_number(uint64_t key, double value) {
    const union {
        double number;
        uint64_t bits;
    } both = {value + 0.0}; /* makes the two zeros one */
    return sward_mix_key(key, both.bits ^ both.bits >> 32);
}

#endif
