#include "lib/base/space.h"

#include <stddef.h>

sward_transform sward_transform_product(const sward_transform *outer,
                                        const sward_transform *inner) {
    return (sward_transform){
        sward_transform_vector(outer, inner->x), sward_transform_vector(outer, inner->y),
        sward_transform_vector(outer, inner->z), sward_transform_point(outer, inner->origin)};
}

sward_transform sward_transform_compose(sward_vec3 move, const float turn[4], sward_vec3 scale) {
    const float x = turn[0];
    const float y = turn[1];
    const float z = turn[2];
    const float w = turn[3];
    const float norm = x * x + y * y + z * z + w * w;
    const float k = norm > 0 ? 2 / norm : 0;
    const sward_vec3 axes[3] = {
        {1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
        {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
        {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}};
    return (sward_transform){sward_vec3_scale(axes[0], scale.x), sward_vec3_scale(axes[1], scale.y),
                             sward_vec3_scale(axes[2], scale.z), move};
}

sward_transform sward_transform_of(const float matrix[16]) {
    return (sward_transform){sward_vec3_of(matrix), sward_vec3_of(matrix + 4),
                             sward_vec3_of(matrix + 8), sward_vec3_of(matrix + 12)};
}

void sward_transform_store(const sward_transform *a, float matrix[16]) {
    const sward_vec3 columns[4] = {a->x, a->y, a->z, a->origin};
    for (size_t i = 0; i < 4; i++) {
        sward_vec3_store(columns[i], matrix + 4 * i);
        matrix[4 * i + 3] = i == 3 ? 1 : 0;
    }
}

static float longest_axis(const sward_transform *a) {
    return fmaxf(sward_vec3_length(a->x), fmaxf(sward_vec3_length(a->y), sward_vec3_length(a->z)));
}

/* Those of the transform at a scale where its longest axis is 1, so that none overflows. */
static sward_transform cofactors(const sward_transform *a, float *determinant) {
    const float longest = longest_axis(a);
    const float shrink = longest > 0 ? 1 / longest : 0;
    const sward_vec3 x = sward_vec3_scale(a->x, shrink);
    const sward_vec3 y = sward_vec3_scale(a->y, shrink);
    const sward_vec3 z = sward_vec3_scale(a->z, shrink);
    const sward_transform out = {
        sward_vec3_cross(y, z), sward_vec3_cross(z, x), sward_vec3_cross(x, y), {0, 0, 0}};
    *determinant = sward_vec3_dot(x, out.x);
    return out;
}

bool sward_transform_mirrors(const sward_transform *a) {
    float determinant = 0;
    cofactors(a, &determinant);
    return determinant < 0;
}

static sward_transform scaled(const sward_transform *a, float factor) {
    return (sward_transform){sward_vec3_scale(a->x, factor), sward_vec3_scale(a->y, factor),
                             sward_vec3_scale(a->z, factor), a->origin};
}

bool sward_transform_invert(const sward_transform *a, sward_transform *inverse) {
    float determinant = 0;
    const sward_transform c = cofactors(a, &determinant);
    const sward_transform turned = {
        {c.x.x, c.y.x, c.z.x}, {c.x.y, c.y.y, c.z.y}, {c.x.z, c.y.z, c.z.z}, {0, 0, 0}};
    const float divisor = determinant * longest_axis(a);
    if (!isnormal(divisor))
        return false;
    const sward_transform linear = scaled(&turned, 1 / divisor);
    *inverse = (sward_transform){linear.x, linear.y, linear.z,
                                 sward_vec3_scale(sward_transform_vector(&linear, a->origin), -1)};
    return true;
}

sward_transform sward_transform_for_normals(const sward_transform *a) {
    float determinant = 0;
    const sward_transform c = cofactors(a, &determinant);
    const float longest = longest_axis(&c);
    return longest > 0 ? scaled(&c, (determinant < 0 ? -1 : 1) / longest) : c;
}

sward_transform sward_transform_looking(sward_vec3 eye, sward_vec3 target, sward_vec3 up) {
    sward_vec3 back = sward_vec3_unit(sward_vec3_sub(eye, target));
    if (sward_vec3_length(back) == 0)
        back = (sward_vec3){0, 0, 1};
    sward_vec3 right = sward_vec3_cross(sward_vec3_unit(up), back);
    if (sward_vec3_length(right) < 1e-6F)
        right = sward_vec3_cross(fabsf(back.z) < 0.5F ? (sward_vec3){0, 0, -back.y - back.x}
                                                      : (sward_vec3){0, 1, 0},
                                 back);
    right = sward_vec3_unit(right);
    return (sward_transform){right, sward_vec3_cross(back, right), back, eye};
}
