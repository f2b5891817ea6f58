/* The casters, one by one: their rounding, and the shape of the tree. test_pick.c has the rest. */
#include "lib/base/scalar.h"
#include "lib/model/pick_mesh.h"
#include "rays.h"

/* The same sources, built with SWARD_PLAIN_SIMD. */
bool plain_bvh_build(sward_bvh_item *items, size_t count, size_t leaf_width, size_t leaf_bytes,
                     sward_bvh *bvh);
sward_bvh_caster plain_bvh_caster_portable(void);

typedef struct soup {
    SWARD_ARRAY(sward_vec3) points;
    size_t count;
    sward_pick_mesh *mesh;
} soup;

static void add_triangle(soup *s, sward_vec3 a, sward_vec3 b, sward_vec3 c) {
    CHECK(SWARD_PUSH(s->points, a) && SWARD_PUSH(s->points, b) && SWARD_PUSH(s->points, c));
    s->count++;
}

static void build(soup *s) {
    const sward_pick_geometry geometry = {(const float *)s->points.items,
                                          .vertex_count = s->points.count};
    CHECK(sward_pick_mesh_create(&geometry, NULL, &s->mesh, NULL));
}

static void destroy(soup *s) {
    sward_pick_mesh_destroy(s->mesh);
    sward_free(s->points.items);
}

/* Casts with every caster, and holds them to the same bytes. */
static bool cast(const soup *s, const sward_ray *ray, sward_pick_hit *hit) {
    const sward_bvh_caster others[] = {plain_bvh_caster_portable(), sward_bvh_caster_avx2()};
    sward_pick_mesh mesh = *s->mesh;
    mesh.caster = sward_bvh_caster_portable();
    memset(hit, 0, sizeof *hit);
    const bool is_hit = sward_pick_mesh_nearest(&mesh, ray, NULL, hit);
    for (size_t i = 0; i < SWARD_COUNT(others) && others[i].triangles; i++) {
        sward_pick_hit twin;
        memset(&twin, 0, sizeof twin);
        mesh.caster = others[i];
        CHECK(sward_pick_mesh_nearest(&mesh, ray, NULL, &twin) == is_hit);
        assert_memory_equal(&twin, hit, sizeof twin);
    }
    return is_hit;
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

static bool check_ray(const soup *s, const sward_ray *ray) {
    crossing wanted = {.distance = INFINITY};
    uint32_t triangle = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        crossing c;
        if (crosses(ray, &s->points.items[(size_t)3 * i], &c) && c.distance < wanted.distance) {
            wanted = c;
            triangle = i;
        }
    }
    sward_pick_hit hit;
    CHECK(cast(s, ray, &hit) == (wanted.distance < INFINITY));
    if (wanted.distance < INFINITY) {
        CHECK(hit.triangle == triangle && hit.is_front == wanted.is_front);
        CHECK_NEAR(hit.distance, wanted.distance, 1e-4);
        for (size_t i = 0; i < 3; i++) {
            CHECK_NEAR(hit.barycentrics[i], wanted.weights[i], 1e-3);
            CHECK_NEAR(hit.normal[i], wanted.normal[i], 1e-5);
        }
    }
    return wanted.distance < INFINITY;
}

static const float SCALES[] = {1, 1e-30F, 1e30F, 1e-8F, 1e8F};

TEST(agrees_with_brute_force) {
    const size_t counts[] = {0, 1, 8, 9, 129, 1500};
    for (size_t i = 0; i < SWARD_COUNT(counts) * SWARD_COUNT(SCALES); i++) {
        const float scale = SCALES[i % SWARD_COUNT(SCALES)];
        soup s = scatter(counts[i / SWARD_COUNT(SCALES)], scale);
        uint32_t seed = 2;
        size_t hit_count = 0;
        for (size_t k = 0; k < 1000; k++) {
            const sward_vec3 origin = random_point(&seed, 2 * scale);
            sward_ray ray = ray_to(origin, random_point(&seed, scale));
            ray.direction[0] *= k % 5 != 0;
            ray.direction[2] *= k % 3 != 0;
            ray.min_distance = k % 7 ? 0 : k % 2 ? 0.8F : -2;
            ray.max_distance = k % 4 ? INFINITY : 1;
            hit_count += check_ray(&s, &ray);
        }
        CHECK(s.count < 1000 || (hit_count > 300 && hit_count < 900));
        destroy(&s);
    }
}

static bool hits(const soup *s, sward_ray ray) {
    sward_pick_hit hit;
    return cast(s, &ray, &hit);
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
    for (size_t i = 0; i < 3 * s.count; i += 2) { /* each edge is there twice */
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
    for (size_t i = 0; i < SWARD_COUNT(SCALES) * SWARD_COUNT(moves); i++) {
        const float scale = SCALES[i % SWARD_COUNT(SCALES)];
        const sward_transform place =
            sward_transform_compose(sward_vec3_scale(moves[i / SWARD_COUNT(SCALES) % 3], scale),
                                    turns[i % 2], (sward_vec3){scale, 3 * scale, scale});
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
            sward_ray ray = ray_along(sward_vec3_add(target, out), ins[k]);
            ray.min_distance = ray.max_distance = 1;
            sward_pick_hit hit;
            CHECK(cast(&s, &ray, &hit) && hit.distance == 1);
        }
    }
    destroy(&s);
}

static bool count_and_refuse(void *user, const sward_pick_hit *hit) {
    (void)hit;
    ++*(size_t *)user;
    return false;
}

static size_t depth_under(const sward_bvh *bvh, uint32_t link) {
    const sward_bvh_node *node = sward_bvh_follow(bvh, link);
    size_t most = 0;
    for (size_t i = 0; link < bvh->first_leaf && i < SWARD_BVH_WIDTH && node->links[i]; i++) {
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
    CHECK(depth_under(&s.mesh->bvh, 0) <= SWARD_BVH_MAX_DEPTH);
    const sward_ray ray = ray_to((sward_vec3){0}, (sward_vec3){0, 0, 1});
    sward_pick_hit hit;
    size_t asked = 0;
    const sward_pick_filter filter = {count_and_refuse, &asked};
    CHECK(!sward_pick_mesh_nearest(s.mesh, &ray, &filter, &hit) && asked == count);
    CHECK(cast(&s, &ray, &hit) && hit.triangle == 0);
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
    sward_ray ray = ray_to(
        (sward_vec3){0, 0, 5},
        sward_vec3_scale(
            sward_vec3_add(s.points.items[0], sward_vec3_add(s.points.items[1], s.points.items[2])),
            1.0F / 3));
    CHECK(hits(&s, ray));
    const float ranges[][2] = {
        {NAN, INFINITY}, {0, NAN}, {2, 0}, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < SWARD_COUNT(ranges); i++) {
        ray.min_distance = ranges[i][0];
        ray.max_distance = ranges[i][1];
        CHECK(!hits(&s, ray));
    }
    CHECK(!hits(&s, (sward_ray){{FLT_MAX, -FLT_MAX, FLT_MAX}, {1, 1, 1}, -INFINITY, INFINITY}));
    CHECK(!hits(&s, (sward_ray){.max_distance = INFINITY}));
    destroy(&s);
}

/* Boxes only ever spare work: a ray finds what it would if it tried every leaf. Rays at corners
 * graze boxes, and tie between triangles. */
TEST(no_box_hides_a_hit) {
    uint32_t seed = 6;
    for (size_t round = 0; round < 8; round++) {
        const float turn[4] = {round % 2, 0, round % 2 * 0.3F, 1};
        const sward_transform place = sward_transform_compose(
            random_point(&seed, round & 2 ? 1e4F : 0), turn, (sward_vec3){1, 3, 1});
        soup s = closed_mesh(&place, false);
        for (size_t i = 0; i < s.points.count; i += 3) {
            const sward_vec3 target = s.points.items[i];
            sward_vec3 away = random_point(&seed, round & 4 ? 1e4F : 2);
            away.y *= i % 2 ? 1 : i % 4 ? 1e-6F : 0;
            const sward_ray ray = ray_to(sward_vec3_add(target, away), target);
            sward_pick_hit hit;
            sward_pick_hit wanted = {.triangle = SWARD_NONE, .distance = INFINITY};
            for (size_t k = 0; k < s.mesh->bvh.leaf_count; k++) {
                sward_pick_mesh lone = *s.mesh;
                lone.bvh = (sward_bvh){(void *)((sward_bvh_triangles *)lone.bvh.leaves + k), NULL,
                                       0, 0, NULL};
                if (sward_pick_mesh_nearest(&lone, &ray, NULL, &hit) &&
                    (hit.distance < wanted.distance ||
                     (hit.distance == wanted.distance && hit.triangle < wanted.triangle)))
                    wanted = hit;
            }
            CHECK(cast(&s, &ray, &hit) ? hit.triangle == wanted.triangle
                                       : wanted.triangle == SWARD_NONE);
        }
        destroy(&s);
    }
}

TEST(plain_c_builds_the_same_tree) {
    enum { COUNT = 3000 };
    static sward_bvh_item items[2][COUNT];
    uint32_t seed = 7;
    for (size_t i = 0; i < COUNT; i++) {
        const sward_vec3 p = random_point(&seed, 1);
        items[0][i] = items[1][i] = sward_bvh_item_of(
            sward_bounds_with((sward_bounds){p, p}, sward_vec3_add(p, random_point(&seed, 0.1F))),
            i);
    }
    const size_t leaf_bytes = SWARD_BVH_TRIANGLES * sizeof(uint32_t);
    sward_bvh trees[2];
    CHECK(sward_bvh_build(items[0], COUNT, SWARD_BVH_TRIANGLES, leaf_bytes, &trees[0]));
    CHECK(plain_bvh_build(items[1], COUNT, SWARD_BVH_TRIANGLES, leaf_bytes, &trees[1]));
    CHECK(trees[0].first_leaf == trees[1].first_leaf && trees[0].leaf_count == trees[1].leaf_count);
    assert_memory_equal(trees[0].nodes, trees[1].nodes,
                        (size_t)trees[0].first_leaf * SWARD_BVH_STEP +
                            trees[0].leaf_count * leaf_bytes);
    sward_bvh_destroy(&trees[0]);
    sward_bvh_destroy(&trees[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force),
                                       cmocka_unit_test(no_ray_slips_between_triangles),
                                       cmocka_unit_test(no_ray_slips_between_long_strips_close_by),
                                       cmocka_unit_test(rays_along_the_faces_of_boxes_hit),

                                       cmocka_unit_test(piles_stay_shallow_and_whole),
                                       cmocka_unit_test(rays_that_are_not_numbers_miss),
                                       cmocka_unit_test(no_box_hides_a_hit),
                                       cmocka_unit_test(plain_c_builds_the_same_tree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
