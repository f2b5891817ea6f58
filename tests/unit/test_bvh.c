#include "lib/base/fail.h"
#include "lib/model/bvh_tree.h"
#include "support.h"

/* The same sources, built with SWARD_PLAIN_SIMD. */
sward_bvh *plain_bvh_build(const float *positions, const uint32_t *indices, size_t triangle_count);
bool plain_bvh_cast(const sward_bvh *bvh, const sward_ray *ray, sward_bvh_filter *filter,
                    void *user, sward_bvh_hit *hit);
void plain_bvh_destroy(sward_bvh *bvh);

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
        size_t hit_count = 0;
        for (size_t k = 0; k < 1000; k++) {
            const sward_vec3 origin = random_point(&seed, 2 * scale);
            sward_ray ray = ray_to(origin, random_point(&seed, scale));
            ray.direction.x *= k % 5 != 0;
            ray.direction.z *= k % 3 != 0;
            ray.near = k % 7 ? 0 : k % 2 ? 0.8F : -2;
            ray.far = k % 4 ? INFINITY : 1;
            hit_count += check_ray(&s, &ray, NULL, NULL, 1);
        }
        CHECK(s.count < 1000 || (hit_count > 300 && hit_count < 900));
        destroy(&s);
    }
}

static bool hits(const soup *s, sward_ray ray) {
    sward_bvh_hit hit;
    return sward_bvh_cast(s->bvh, &ray, NULL, NULL, &hit);
}

enum { CELLS = 8 };

/* A point of the lattice on one face of a cube from -1 to 1. */
static sward_vec3 on_cube(size_t face, size_t column, size_t row) {
    float xyz[3];
    xyz[face % 3] = face < 3 ? -1 : 1;
    xyz[(face + 1) % 3] = 2.0F * column / CELLS - 1;
    xyz[(face + 2) % 3] = 2.0F * row / CELLS - 1;
    return sward_vec3_of(xyz);
}

static soup closed_mesh(const sward_transform *place, bool is_round) {
    soup s = {0};
    for (size_t i = 0; i < (size_t)6 * CELLS * CELLS; i++) {
        sward_vec3 quad[4];
        for (size_t k = 0; k < 4; k++) {
            const sward_vec3 p = on_cube(i % 6, i / 6 % CELLS + k % 2, i / 6 / CELLS + k / 2);
            quad[k] = sward_transform_point(place, is_round ? sward_vec3_unit(p) : p);
        }
        add_triangle(&s, quad[0], quad[1], quad[2]);
        add_triangle(&s, quad[2], quad[1], quad[3]);
    }
    build(&s);
    return s;
}

/* From inside, every ray must hit, however it is rounded. */
static void aim_at_every_seam(const sward_transform *place, bool is_round) {
    soup s = closed_mesh(place, is_round);
    uint32_t seed = 3;
    for (size_t i = 0; i < 3 * s.count; i++) {
        const sward_vec3 corner = s.points.items[i];
        const sward_vec3 edge = sward_vec3_sub(s.points.items[i - i % 3 + (i + 1) % 3], corner);
        const float shares[] = {0, 0, 0, 0.5F, random_share(&seed), random_share(&seed)};
        for (size_t k = 0; k < SWARD_COUNT(shares); k++) {
            const sward_vec3 target = sward_vec3_add(corner, sward_vec3_scale(edge, shares[k]));
            const sward_vec3 anywhere =
                sward_transform_point(place, random_point(&seed, k ? 0.5F : 0));
            const sward_vec3 close = sward_vec3_add(
                target, sward_vec3_scale(sward_vec3_sub(anywhere, target), 1.0F / 128));
            CHECK(hits(&s, ray_to(anywhere, target)) && hits(&s, ray_to(close, target)));
        }
    }
    destroy(&s);
}

TEST(no_ray_slips_between_triangles) {
    const float turns[][4] = {{0, 0, 0, 1}, {0.3F, 0.5F, 0.2F, 0.8F}};
    const sward_vec3 moves[] = {{0, 0, 0}, {0.1F, 0.2F, 0.3F}, {1000, -300, 70}};
    for (size_t i = 0; i < SWARD_COUNT(SCALES) * SWARD_COUNT(moves) * SWARD_COUNT(turns); i++) {
        const float scale = SCALES[i % 3];
        const sward_transform place =
            sward_transform_compose(sward_vec3_scale(moves[i / 3 % 3], scale), turns[i / 9],
                                    (sward_vec3){scale, 3 * scale, scale});
        aim_at_every_seam(&place, false);
        aim_at_every_seam(&place, true);
    }
}

/* Rounding moves the far ends of a long edge by much more than the distance to it. */
TEST(no_ray_slips_between_long_strips_close_by) {
    enum { STRIPS = 64 };
    soup s = {0};
    for (size_t i = 0; i < STRIPS; i++) {
        const float left = i * 0.1F;
        const float right = (i + 1) * 0.1F;
        add_triangle(&s, (sward_vec3){left, 0, -900}, (sward_vec3){right, 0, -900},
                     (sward_vec3){left, 0, 1100});
        add_triangle(&s, (sward_vec3){left, 0, 1100}, (sward_vec3){right, 0, -900},
                     (sward_vec3){right, 0, 1100});
    }
    build(&s);
    uint32_t seed = 4;
    for (size_t i = 0; i < 50000; i++) {
        const sward_vec3 blur = random_point(&seed, 1e-5F);
        const sward_vec3 target = {(1 + i % (STRIPS - 1)) * 0.1F + blur.x, 0, 0};
        const sward_vec3 away = sward_vec3_add(random_point(&seed, 0.1F), (sward_vec3){0, 0.2F, 1});
        CHECK(hits(&s, ray_to(sward_vec3_add(target, away), target)));
    }
    destroy(&s);
}

TEST(rays_along_the_faces_of_boxes_hit) {
    soup s = closed_mesh(&SWARD_IDENTITY, false);
    for (size_t i = 0; i < (size_t)6 * (CELLS + 1) * (CELLS + 1); i++) {
        const sward_vec3 target = on_cube(i % 6, i / 6 % (CELLS + 1), i / 6 / (CELLS + 1));
        const sward_vec3 out = on_cube(i % 6, CELLS / 2, CELLS / 2);
        /* Zeros of both signs. */
        const sward_vec3 ins[] = {sward_vec3_scale(out, -1), sward_vec3_sub((sward_vec3){0}, out)};
        for (size_t k = 0; k < SWARD_COUNT(ins); k++) {
            const sward_ray ray = {sward_vec3_add(target, out), ins[k], 1, 1};
            sward_bvh_hit hit;
            CHECK(sward_bvh_cast(s.bvh, &ray, NULL, NULL, &hit) && hit.distance == 1);
        }
    }
    destroy(&s);
}

enum { FILTERED = 1500, TAKEN_STEP = 3 };

static bool take_some(void *user, const sward_bvh_hit *hit) {
    bool *was_asked = user;
    CHECK(!was_asked[hit->triangle]);
    was_asked[hit->triangle] = true;
    return hit->triangle % TAKEN_STEP == 0;
}

TEST(the_filter_lets_a_ray_go_on) {
    soup s = scatter(FILTERED, 1);
    uint32_t seed = 5;
    size_t hit_count = 0;
    for (size_t i = 0; i < 1000; i++) {
        bool was_asked[FILTERED] = {0};
        const sward_vec3 origin = random_point(&seed, 2);
        const sward_ray ray = ray_to(origin, random_point(&seed, 1));
        hit_count += check_ray(&s, &ray, take_some, was_asked, TAKEN_STEP);
    }
    CHECK(hit_count > 300);
    destroy(&s);
}

static bool count_and_refuse(void *user, const sward_bvh_hit *hit) {
    (void)hit;
    ++*(size_t *)user;
    return false;
}

static size_t depth_under(const sward_bvh *bvh, uint32_t link) {
    const sward_bvh_node *node = sward_bvh_follow(bvh, link);
    size_t most = 0;
    for (size_t i = 0; !(link & SWARD_BVH_LEAF) && i < SWARD_LANES && node->links[i]; i++) {
        const size_t depth = 1 + depth_under(bvh, node->links[i]);
        most = depth > most ? depth : most;
    }
    return most;
}

/* Each triangle is `growth` times the last in size and distance, and all cross the z axis. */
static void check_pile(size_t count, double start, double growth) {
    soup s = {0};
    for (size_t i = 0; i < count; i++) {
        const float r = start * pow(growth, i);
        add_triangle(&s, (sward_vec3){-r, -r, r}, (sward_vec3){r, -r, r}, (sward_vec3){0, r, r});
    }
    build(&s);
    CHECK(depth_under(s.bvh, s.bvh->root) <= SWARD_BVH_MAX_DEPTH);
    const sward_ray ray = ray_to((sward_vec3){0}, (sward_vec3){0, 0, 1});
    sward_bvh_hit hit;
    size_t asked = 0;
    CHECK(!sward_bvh_cast(s.bvh, &ray, count_and_refuse, &asked, &hit) && asked == count);
    CHECK(sward_bvh_cast(s.bvh, &ray, NULL, NULL, &hit) && hit.triangle == 0);
    destroy(&s);
}

TEST(piles_stay_shallow_and_whole) {
    check_pile(20000, 1, 1);
    check_pile(5000, 1e-40, 1.0368);
    check_pile(128, 1e-38, 4);
}

TEST(rays_that_are_not_numbers_miss) {
    soup s = scatter(17, 1);
    const float odd[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < SWARD_COUNT(odd); i++) {
        CHECK(!hits(&s, (sward_ray){{odd[i], 0, 0}, {1, 0.1F, 0}, 0, INFINITY}));
        CHECK(!hits(&s, (sward_ray){{0, odd[i], 0}, {1, 0, 0}, -INFINITY, INFINITY}));
        CHECK(!hits(&s, (sward_ray){{0, 0, 0}, {odd[i], odd[i], 1}, 0, INFINITY}));
    }
    CHECK(!hits(&s, (sward_ray){.far = INFINITY}));
    destroy(&s);
}

TEST(plain_c_gives_the_same_bits) {
    soup s = scatter(3000, 1);
    sward_bvh *plain = plain_bvh_build((const float *)s.points.items, s.indices, s.count);
    CHECK(plain && plain->rows.count == s.bvh->rows.count);
    assert_memory_equal(plain->rows.items, s.bvh->rows.items,
                        plain->rows.count * sizeof *plain->rows.items);
    uint32_t seed = 6;
    for (size_t i = 0; i < 3 * s.count; i++) {
        sward_vec3 origin = random_point(&seed, 2);
        origin.y = i % 2 ? origin.y : s.points.items[i].y;
        const sward_ray ray = ray_to(origin, s.points.items[i]);
        sward_bvh_hit ours = {0};
        sward_bvh_hit twin = {0};
        CHECK(sward_bvh_cast(s.bvh, &ray, NULL, NULL, &ours) ==
              plain_bvh_cast(plain, &ray, NULL, NULL, &twin));
        CHECK(ours.triangle == twin.triangle && ours.distance == twin.distance);
    }
    plain_bvh_destroy(plain);
    destroy(&s);
}

static bool build_strip(sward_error *error) {
    enum { COUNT = 200 };
    float positions[3 * (COUNT + 2)];
    uint32_t indices[3 * COUNT];
    for (uint32_t i = 0; i < SWARD_COUNT(positions); i++)
        positions[i] = i % 2 ? i : 0;
    for (uint32_t i = 0; i < SWARD_COUNT(indices); i++)
        indices[i] = i / 3 + i % 3;
    sward_bvh *bvh = sward_bvh_build(positions, indices, COUNT);
    const bool built = bvh != NULL;
    sward_bvh_destroy(bvh);
    return built || SWARD_FAIL_MEMORY(error);
}

TEST(survives_running_out_of_memory) {
    fail_each_allocation(build_strip);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force),
                                       cmocka_unit_test(no_ray_slips_between_triangles),
                                       cmocka_unit_test(no_ray_slips_between_long_strips_close_by),
                                       cmocka_unit_test(rays_along_the_faces_of_boxes_hit),
                                       cmocka_unit_test(the_filter_lets_a_ray_go_on),
                                       cmocka_unit_test(piles_stay_shallow_and_whole),
                                       cmocka_unit_test(rays_that_are_not_numbers_miss),
                                       cmocka_unit_test(plain_c_gives_the_same_bits),
                                       cmocka_unit_test(survives_running_out_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
