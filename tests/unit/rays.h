/* Rays for the tests of picking, and an oracle for where one crosses a triangle. */
#ifndef TESTS_RAYS_H
#define TESTS_RAYS_H

#include "lib/base/space.h"
#include "support.h"
#include "sward/pick.h"

static inline sward_vec3 random_point(uint32_t *seed, float reach) {
    float xyz[3];
    for (size_t i = 0; i < 3; i++)
        xyz[i] = (float)(2 * random_share(seed) - 1) * reach;
    return sward_vec3_of(xyz);
}

static inline sward_ray ray_along(sward_vec3 from, sward_vec3 along) {
    return (sward_ray){{from.x, from.y, from.z}, {along.x, along.y, along.z}, 0, INFINITY};
}

static inline sward_ray ray_to(sward_vec3 origin, sward_vec3 target) {
    return ray_along(origin, sward_vec3_sub(target, origin));
}

typedef struct exact {
    double x, y, z;
} exact;

static inline exact between(sward_vec3 from, sward_vec3 to) {
    return (exact){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static inline double volume(exact a, exact b, exact c) {
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

typedef struct crossing {
    double distance, weights[3], normal[3];
    bool is_front;
} crossing;

/* By Cramer's rule. */
static inline bool crosses(const sward_ray *ray, const sward_vec3 corners[3], crossing *c) {
    const exact back = between(sward_vec3_of(ray->direction), (sward_vec3){0, 0, 0});
    const exact first = between(corners[0], corners[1]);
    const exact second = between(corners[0], corners[2]);
    const exact origin = between(corners[0], sward_vec3_of(ray->origin));
    const double whole = volume(first, second, back);
    const double u = volume(origin, second, back) / whole;
    if (!(u >= 0 && u <= 1))
        return false;
    const double v = volume(first, origin, back) / whole;
    const double t = volume(first, second, origin) / whole;
    if (!(v >= 0 && u + v <= 1 && t >= ray->min_distance && t <= ray->max_distance))
        return false;
    const exact n = {volume((exact){1, 0, 0}, first, second),
                     volume((exact){0, 1, 0}, first, second),
                     volume((exact){0, 0, 1}, first, second)};
    const double length = sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
    *c = (crossing){t, {1 - u - v, u, v}, {n.x / length, n.y / length, n.z / length}, whole > 0};
    return true;
}

#endif
