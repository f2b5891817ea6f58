#include "lib/base/decompose.h"

#include <stddef.h>

enum { MOST_SWEEPS = 12 };

/* Each row of the table is the quaternion times four of one of its own components, so the row with
 * the largest of those is the most exact. After Shepperd, "Quaternion from Rotation Matrix". */
static void find_quaternion(sward_vec3 x, sward_vec3 y, sward_vec3 z, float turn[4]) {
    const float rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                              {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                              {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                              {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    size_t best = 3;
    for (size_t i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const float length = hypotf(sward_vec3_length(sward_vec3_of(rows[best])), rows[best][3]);
    for (size_t i = 0; i < 4; i++)
        turn[i] = rows[best][i] / length;
}

/* The two longest axes fix the turn, so the others may be zero. The shortest takes any mirror. */
sward_placement sward_transform_decompose(const sward_transform *a) {
    const sward_vec3 axes[3] = {a->x, a->y, a->z};
    size_t shortest = 0;
    for (size_t i = 1; i < 3; i++)
        shortest = sward_vec3_length(axes[i]) < sward_vec3_length(axes[shortest]) ? i : shortest;
    const size_t next = (shortest + 1) % 3;
    const size_t last = (shortest + 2) % 3;
    const bool is_next_longer = sward_vec3_length(axes[next]) > sward_vec3_length(axes[last]);
    const size_t longest = is_next_longer ? next : last;
    const size_t middle = is_next_longer ? last : next;
    const sward_transform frame =
        sward_transform_looking(axes[longest], (sward_vec3){0, 0, 0}, axes[middle]);
    sward_vec3 units[3];
    units[longest] = frame.z;
    units[middle] = frame.y;
    units[shortest] = sward_vec3_cross(units[next], units[last]);
    sward_placement out = {a->origin,
                           {sward_vec3_dot(a->x, units[0]), sward_vec3_dot(a->y, units[1]),
                            sward_vec3_dot(a->z, units[2])},
                           {0}};
    find_quaternion(units[0], units[1], units[2], out.turn);
    return out;
}

static void turn_pair(sward_vec3 *p, sward_vec3 *q, float angle) {
    const sward_vec3 old = *p;
    *p = sward_vec3_add(sward_vec3_scale(old, cosf(angle)), sward_vec3_scale(*q, sinf(angle)));
    *q = sward_vec3_sub(sward_vec3_scale(*q, cosf(angle)), sward_vec3_scale(old, sinf(angle)));
}

/* Turns pairs of axes until all are at right angles. After Hestenes, "Inversion of Matrices by
 * Biorthogonalization and Related Results". */
bool sward_transform_unshear(const sward_transform *a, sward_transform *outer,
                             sward_transform *inner) {
    static const float nearly_square = 2e-6F;
    sward_vec3 axes[3] = {a->x, a->y, a->z};
    sward_vec3 v[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    bool is_sheared = false;
    for (size_t step = 0; step < (size_t)3 * MOST_SWEEPS; step++) {
        const size_t i = step % 3;
        const size_t k = (step + 1) % 3;
        const float cosine = sward_vec3_dot(sward_vec3_unit(axes[i]), sward_vec3_unit(axes[k]));
        if (fabsf(cosine) < nearly_square)
            continue;
        const double p = sward_vec3_length(axes[i]);
        const double q = sward_vec3_length(axes[k]);
        const double tilt = 2 * cosine * p * q;
        const float angle = (float)(atan2(p < q ? -tilt : tilt, fabs(p * p - q * q)) / 2);
        turn_pair(&axes[i], &axes[k], angle);
        turn_pair(&v[i], &v[k], angle);
        is_sheared = true;
    }
    *outer = (sward_transform){axes[0], axes[1], axes[2], a->origin};
    *inner = (sward_transform){
        {v[0].x, v[1].x, v[2].x}, {v[0].y, v[1].y, v[2].y}, {v[0].z, v[1].z, v[2].z}, {0, 0, 0}};
    return is_sheared;
}
