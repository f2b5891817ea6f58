/* The oracle is the definition: a point is filled if its winding number says so. */
#include "lib/terrain/orient.h"
#include "lib/terrain/rings.h"
#include "support.h"
#include "sward/fill.h"

static int32_t winding_at(const sward_rings *rings, sward_point p) {
    int32_t winding = 0;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++) {
            const sward_point a = sward_sub(rings->points[before], p);
            const sward_point b = sward_sub(rings->points[i], p);
            if ((a.y > 0) != (b.y > 0) && (sward_cross(a, b) > 0) == (b.y > 0))
                winding += b.y > 0 ? 1 : -1;
        }
    }
    return winding;
}

static int32_t triangles_at(const sward_fill *fill, sward_point p) {
    int32_t count = 0;
    for (size_t i = 0; i < fill->index_count; i += 3) {
        bool is_inside = true;
        for (size_t k = 0; is_inside && k < 3; k++)
            is_inside = sward_cross(sward_sub(fill->points[fill->indices[i + k]], p),
                                    sward_sub(fill->points[fill->indices[i + (k + 1) % 3]], p)) > 0;
        count += is_inside;
    }
    return count;
}

static void check_fill(const sward_shape *shapes, size_t count, sward_box box, uint32_t *seed) {
    sward_fill fill;
    CHECK(sward_fill_build(shapes, count, &fill, NULL));
    for (size_t i = 0; i < fill.index_count; i += 3)
        CHECK(sward_orient(fill.points[fill.indices[i]], fill.points[fill.indices[i + 1]],
                           fill.points[fill.indices[i + 2]]) > 0);
    for (int32_t sample = 0; sample < 100; sample++) {
        const double across = random_share(seed);
        const sward_point p = {box.min.x + (box.max.x - box.min.x) * across,
                               box.min.y + (box.max.y - box.min.y) * random_share(seed)};
        bool is_ground = false;
        for (size_t i = 0; i < count; i++) {
            const int32_t winding = winding_at(&shapes[i].rings, p);
            is_ground |= shapes[i].rule == SWARD_EVEN_ODD ? winding % 2 != 0 : winding != 0;
        }
        assert_int_equal(triangles_at(&fill, p), is_ground);
        assert_int_equal(winding_at(&fill.outline, p), is_ground);
    }
    sward_fill_destroy(&fill);
}

/* `grid` cells a side, or 0 for none; then a step of `scale` from `origin`, and `jitter`. */
static void check_random(int32_t rounds, double grid, double scale, double origin, double jitter) {
    uint32_t seed = 12345;
    for (int32_t round = 0; round < rounds; round++) {
        sward_shape shapes[3];
        const size_t count = 1 + (size_t)round % 3;
        for (size_t i = 0; i < count; i++) {
            sward_ring_builder builder = {0};
            for (int32_t point = 0; point < 3 + round % 37; point++) {
                double xy[2];
                for (size_t k = 0; k < 2; k++) {
                    const double share = random_share(&seed);
                    xy[k] = origin + scale * (grid > 0 ? floor(share * (grid + 1)) : share);
                    xy[k] += jitter * (random_share(&seed) - 0.5);
                }
                sward_ring_add(&builder, (sward_point){xy[0], xy[1]});
                if (random_share(&seed) < 0.1)
                    sward_ring_close(&builder);
            }
            CHECK(sward_ring_finish(&builder, &shapes[i].rings));
            shapes[i].rule = random_share(&seed) < 0.5 ? SWARD_EVEN_ODD : SWARD_NONZERO;
        }
        const double far = origin + scale * (grid > 0 ? grid : 1);
        check_fill(shapes, count, (sward_box){{origin, origin}, {far, far}}, &seed);
        for (size_t i = 0; i < count; i++)
            sward_rings_destroy(&shapes[i].rings);
    }
}

TEST(crossing_outlines) {
    check_random(300, 0, 100, -50, 0);
}

TEST(outlines_on_a_grid_that_touch_and_overlap) {
    check_random(600, 5, 1, 0, 0);
}

TEST(a_grid_that_doubles_cannot_hold) {
    check_random(400, 6, 0.1, 0.3, 0);
}

TEST(points_a_few_bits_apart) {
    check_random(200, 4, 1, 1, 2e-15);
    check_random(200, 4, 1, 1, 1e-13);
}

TEST(far_from_the_origin) {
    check_random(200, 7, 13.1, 1e7, 0);
}

TEST(orientation_is_exact) {
    /* Beside the line y = x, the sign is that of y - x, however small. */
    for (int32_t i = 0; i < 64; i++) {
        for (int32_t j = 0; j < 64; j++) {
            const sward_point p = {0.5 + ldexp(i, -53), 0.5 + ldexp(j, -53)};
            assert_int_equal(sward_orient(p, (sward_point){12, 12}, (sward_point){24, 24}),
                             (j > i) - (j < i));
        }
    }
}

TEST(nothing_fills_nothing_and_nan_is_refused) {
    sward_fill fill;
    sward_error error;
    CHECK(sward_fill_build(NULL, 0, &fill, NULL) && !fill.index_count && !fill.outline.ring_count);
    sward_fill_destroy(&fill);
    sward_point points[] = {{0, 0}, {1, NAN}, {0, 1}};
    const sward_shape shape = {{points, (uint32_t[]){3}, 3, 1}, SWARD_NONZERO};
    CHECK(!sward_fill_build(&shape, 1, &fill, &error));
    CHECK_HAS(error.cause, "point 1");
}

TEST(ends_that_do_not_fit_the_points_are_refused) {
    sward_point points[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    uint32_t ends[][2] = {{3, 3}, {4, 5}, {9, 4}};
    const char *const causes[] = {"after 3 points", "after 5 points", "ring 1 ends before"};
    for (size_t i = 0; i < SWARD_COUNT(ends); i++) {
        sward_fill fill;
        sward_error error;
        CHECK(!sward_fill_build(&(sward_shape){{points, ends[i], 4, 2}, SWARD_NONZERO}, 1, &fill,
                                &error));
        CHECK_HAS(error.cause, causes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_outlines),
        cmocka_unit_test(outlines_on_a_grid_that_touch_and_overlap),
        cmocka_unit_test(a_grid_that_doubles_cannot_hold),
        cmocka_unit_test(points_a_few_bits_apart),
        cmocka_unit_test(far_from_the_origin),
        cmocka_unit_test(orientation_is_exact),
        cmocka_unit_test(ends_that_do_not_fit_the_points_are_refused),
        cmocka_unit_test(nothing_fills_nothing_and_nan_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
