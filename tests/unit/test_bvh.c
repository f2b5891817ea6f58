#include "lib/base/scalar.h"
#include "lib/model/bvh.h"
#include "support.h"

typedef struct soup {
    SWARD_ARRAY(sward_vec3) points;
    uint32_t *indices;
    size_t count;
    sward_bvh *bvh;
} soup;

static void add_triangle(soup *s, sward_vec3 a, sward_vec3 b, sward_vec3 c) {
    CHECK(SWARD_PUSH(s->points, a) && SWARD_PUSH(s->points, b) && SWARD_PUSH(s->points, c));
    s->count++;
}

static void build(soup *s) {
    s->indices = sward_alloc(3 * s->count, sizeof *s->indices);
    CHECK(s->indices);
    for (uint32_t i = 0; i < 3 * s->count; i++)
        s->indices[i] = i;
    s->bvh = sward_bvh_build((const float *)s->points.items, s->indices, s->count);
    CHECK(s->bvh);
}

static void destroy(soup *s) {
    sward_bvh_destroy(s->bvh);
    sward_free(s->points.items);
    sward_free(s->indices);
}

static sward_vec3 random_point(uint32_t *seed, float reach) {
    float xyz[3];
    for (size_t i = 0; i < 3; i++)
        xyz[i] = (float)(2 * random_share(seed) - 1) * reach;
    return sward_vec3_of(xyz);
}

static sward_ray ray_to(sward_vec3 origin, sward_vec3 target) {
    return (sward_ray){origin, sward_vec3_sub(target, origin), 0, INFINITY};
}

static soup scatter(size_t count, float scale) {
    soup s = {0};
    uint32_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        const sward_vec3 a = random_point(&seed, scale);
        const float size = i % 97 ? scale / 5 : scale;
        const sward_vec3 b = sward_vec3_add(a, random_point(&seed, size));
        const sward_vec3 c = sward_vec3_add(a, random_point(&seed, size));
        add_triangle(&s, a, i % 31 == 30 ? a : b, i % 13 == 12 ? a : c);
    }
    build(&s);
    return s;
}

typedef struct exact {
    double x, y, z;
} exact;

static exact between(sward_vec3 from, sward_vec3 to) {
    return (exact){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static double volume(exact a, exact b, exact c) {
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

/* Cramer's rule on every `step`th triangle. */
static bool brute_force(const soup *s, const sward_ray *ray, uint32_t step, sward_bvh_hit *hit) {
    const exact back = between(ray->direction, (sward_vec3){0});
    double nearest = INFINITY;
    for (uint32_t i = 0; i < s->count; i += step) {
        const sward_vec3 *p = &s->points.items[(size_t)3 * i];
        const exact first = between(p[0], p[1]);
        const exact second = between(p[0], p[2]);
        const exact origin = between(p[0], ray->origin);
        const double whole = volume(first, second, back);
        const double u = volume(origin, second, back) / whole;
        const double v = volume(first, origin, back) / whole;
        const double t = volume(first, second, origin) / whole;
        if (u >= 0 && v >= 0 && u + v <= 1 && t >= ray->near && t <= ray->far && t < nearest) {
            nearest = t;
            *hit = (sward_bvh_hit){i, t, {1 - u - v, u, v}, whole > 0};
        }
    }
    return nearest < INFINITY;
}

static bool check_ray(const soup *s, const sward_ray *ray, sward_bvh_filter *filter, void *user,
                      uint32_t step) {
    sward_bvh_hit hit = {0};
    sward_bvh_hit wanted = {0};
    const bool is_hit = brute_force(s, ray, step, &wanted);
    CHECK(sward_bvh_cast(s->bvh, ray, filter, user, &hit) == is_hit);
    CHECK(hit.triangle == wanted.triangle && hit.is_front == wanted.is_front);
    CHECK_NEAR(hit.distance, wanted.distance, 1e-4);
    for (size_t i = 0; i < 3; i++)
        CHECK_NEAR(hit.weights[i], wanted.weights[i], 1e-3);
    return is_hit;
}

static const float SCALES[] = {1, 1e-30F, 1e30F};

TEST(agrees_with_brute_force) {
    const size_t counts[] = {0, 1, 4, 5, 17, 1500};
    for (size_t i = 0; i < SWARD_COUNT(counts) * SWARD_COUNT(SCALES); i++) {
        const float scale = SCALES[i % SWARD_COUNT(SCALES)];
        soup s = scatter(counts[i / SWARD_COUNT(SCALES)], scale);
        uint32_t seed = 2;
        size_t hits = 0;
        for (size_t k = 0; k < 1000; k++) {
            const sward_vec3 origin = random_point(&seed, 2 * scale);
            sward_ray ray = ray_to(origin, random_point(&seed, scale));
            ray.direction.x *= k % 5 != 0;
            ray.direction.z *= k % 3 != 0;
            ray.near = k % 7 ? 0 : k % 2 ? 0.8F : -2;
            ray.far = k % 4 ? INFINITY : 1;
            hits += check_ray(&s, &ray, NULL, NULL, 1);
        }
        CHECK(s.count < 1000 || (hits > 300 && hits < 900));
        destroy(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
