/* 2D ground as closed outlines. Units are the caller's own, and y points down. */
#ifndef SWARD_SHAPE_H
#define SWARD_SHAPE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* No coordinate may be further than this from zero. */
#define SWARD_COORDINATE_LIMIT 1e15

typedef struct sward_point {
    double x, y;
} sward_point;

/* Closed rings, end to end: ring i is points[ends[i - 1]] up to points[ends[i]], from 0. */
typedef struct sward_rings {
    sward_point *points;
    uint32_t *ends;
    size_t point_count, ring_count;
} sward_rings;

typedef enum sward_fill_rule { SWARD_EVEN_ODD, SWARD_NONZERO } sward_fill_rule;

/* The rings may cross, touch, repeat points and run either way round. */
typedef struct sward_shape {
    sward_rings rings;
    sward_fill_rule rule;
} sward_shape;

#ifdef __cplusplus
}
#endif
#endif
