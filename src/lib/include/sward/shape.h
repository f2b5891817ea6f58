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

/* A place in the plane. */
typedef struct sward_point {
    double x, y;
} sward_point;

/* An upright rectangle, from its least x and y to its greatest. */
typedef struct sward_box {
    sward_point min, max;
} sward_box;

/* Closed rings, end to end. Ring i stops just before points[ends[i]], where the next one starts,
 * so the ends never fall and the last is point_count. A ring need not repeat its first point.
 * Rings that you pass in stay yours: the library neither changes nor keeps them. */
typedef struct sward_rings {
    sward_point *points;
    uint32_t *ends; /* one for each ring */
    size_t point_count, ring_count;
} sward_rings;

/* Frees rings that the library gave out on their own, and zeroes them. Safe on zeroed ones. */
void sward_rings_destroy(sward_rings *rings);

/* As in SVG: ground is where the rings wind an odd number of times, or any number but 0. */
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
