/* The whole points that a triangle covers in a plane, row by row. */
#ifndef SWARD_EXPORT_SCANLINE_H
#define SWARD_EXPORT_SCANLINE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each corner's weight, as a function of x, y and 1. */
typedef struct sward_scanline {
    float planes[3][3], slack[3];
    float low[2], high[2];
    int32_t first_row, end_row;
} sward_scanline;

/* `margin` takes in points that far outside it. It has no rows if it has no area. */
static inline sward_scanline sward_scanline_of(const float x[3], const float y[3], float margin) {
    const float area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    sward_scanline s = {
        .low = {fminf(fminf(x[0], x[1]), x[2]) - margin, fminf(fminf(y[0], y[1]), y[2]) - margin},
        .high = {fmaxf(fmaxf(x[0], x[1]), x[2]) + margin, fmaxf(fmaxf(y[0], y[1]), y[2]) + margin}};
    if (fabsf(area) < 1e-9F)
        return s;
    for (size_t i = 0; i < 3; i++) {
        const size_t a = (i + 1) % 3;
        const size_t b = (i + 2) % 3;
        s.planes[i][0] = (y[a] - y[b]) / area;
        s.planes[i][1] = (x[b] - x[a]) / area;
        s.planes[i][2] = -s.planes[i][0] * (x[a] - s.low[0]) - s.planes[i][1] * (y[a] - s.low[1]);
        s.slack[i] = margin * hypotf(s.planes[i][0], s.planes[i][1]);
    }
    s.first_row = (int32_t)ceilf(s.low[1]);
    s.end_row = (int32_t)floorf(s.high[1]) + 1;
    return s;
}

static inline float sward_scanline_weight(const sward_scanline *s, size_t corner, float x,
                                          float y) {
    const float *plane = s->planes[corner];
    return plane[0] * (x - s->low[0]) + plane[1] * (y - s->low[1]) + plane[2];
}

/* From the first x up to, but not, the second. */
static inline void sward_scanline_span(const sward_scanline *s, int32_t row, int32_t span[2]) {
    float from = s->low[0];
    float to = s->high[0];
    for (size_t i = 0; i < 3; i++) {
        const float at_low = sward_scanline_weight(s, i, s->low[0], (float)row) + s->slack[i];
        const float rate = s->planes[i][0];
        if (rate > 0)
            from = fmaxf(from, s->low[0] - at_low / rate);
        else if (rate < 0)
            to = fminf(to, s->low[0] - at_low / rate);
        else if (at_low < 0)
            to = from - 1;
    }
    span[0] = from <= to ? (int32_t)ceilf(from) : 0;
    span[1] = from <= to ? (int32_t)floorf(to) + 1 : 0;
}

#endif
