/* Vectors, boxes and affine transforms in three dimensions, passed by value. */
#ifndef SWARD_BASE_SPACE_H
#define SWARD_BASE_SPACE_H

#include <math.h>
#include <stdbool.h>

typedef struct sward_vec3 {
    float x, y, z;
} sward_vec3;

static inline sward_vec3 sward_vec3_of(const float *xyz) {
    return (sward_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline void sward_vec3_store(sward_vec3 v, float *xyz) {
    xyz[0] = v.x;
    xyz[1] = v.y;
    xyz[2] = v.z;
}

static inline sward_vec3 sward_vec3_add(sward_vec3 a, sward_vec3 b) {
    return (sward_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sward_vec3 sward_vec3_sub(sward_vec3 a, sward_vec3 b) {
    return (sward_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sward_vec3 sward_vec3_scale(sward_vec3 v, float factor) {
    return (sward_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float sward_vec3_dot(sward_vec3 a, sward_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sward_vec3 sward_vec3_cross(sward_vec3 a, sward_vec3 b) {
    return (sward_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Neither overflows nor underflows on the way. */
static inline float sward_vec3_length(sward_vec3 v) {
    return (float)sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

/* Zero stays zero. */
static inline sward_vec3 sward_vec3_unit(sward_vec3 v) {
    const float length = sward_vec3_length(v);
    return length > 0 ? (sward_vec3){v.x / length, v.y / length, v.z / length} : v;
}

typedef struct sward_bounds {
    sward_vec3 min, max;
} sward_bounds;

#define SWARD_NO_BOUNDS \
    ((sward_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool sward_bounds_are_empty(sward_bounds b) {
    return b.min.x > b.max.x;
}

static inline sward_bounds sward_bounds_with(sward_bounds b, sward_vec3 p) {
    return (sward_bounds){{p.x < b.min.x ? p.x : b.min.x, p.y < b.min.y ? p.y : b.min.y,
                           p.z < b.min.z ? p.z : b.min.z},
                          {p.x > b.max.x ? p.x : b.max.x, p.y > b.max.y ? p.y : b.max.y,
                           p.z > b.max.z ? p.z : b.max.z}};
}

static inline sward_vec3 sward_bounds_centre(sward_bounds b) {
    return sward_vec3_add(sward_vec3_scale(b.min, 0.5F), sward_vec3_scale(b.max, 0.5F));
}

/* From corner to corner. */
static inline float sward_bounds_size(sward_bounds b) {
    return sward_vec3_length(sward_vec3_sub(b.max, b.min));
}

/* Where the three axes and the origin go: the columns of a matrix. */
typedef struct sward_transform {
    sward_vec3 x, y, z, origin;
} sward_transform;

#define SWARD_IDENTITY ((sward_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline sward_vec3 sward_transform_vector(const sward_transform *a, sward_vec3 v) {
    return sward_vec3_add(sward_vec3_add(sward_vec3_scale(a->x, v.x), sward_vec3_scale(a->y, v.y)),
                          sward_vec3_scale(a->z, v.z));
}

static inline sward_vec3 sward_transform_point(const sward_transform *a, sward_vec3 p) {
    return sward_vec3_add(sward_transform_vector(a, p), a->origin);
}

/* `inner` acts first. */
sward_transform sward_transform_product(const sward_transform *outer, const sward_transform *inner);

/* Scales, turns by a quaternion x, y, z, w of any length, and then moves. */
sward_transform sward_transform_compose(sward_vec3 move, const float turn[4], sward_vec3 scale);

/* As GL keeps a matrix, column by column. */
sward_transform sward_transform_of(const float matrix[16]);
void sward_transform_store(const sward_transform *a, float matrix[16]);

/* Whether it turns a right hand into a left. */
bool sward_transform_mirrors(const sward_transform *a);

/* False if it flattens space. */
bool sward_transform_invert(const sward_transform *a, sward_transform *inverse);

/* The transform of normals, which come out at no particular length. It serves a flat one too. */
sward_transform sward_transform_for_normals(const sward_transform *a);

/* Stands at `eye` with its -z towards `target`, and its y as near to `up` as it can be. */
sward_transform sward_transform_looking(sward_vec3 eye, sward_vec3 target, sward_vec3 up);

#endif
