/* Areas here come from geometry. tests/cli/test_convert.py compares with GEOS. */
#include "lib/terrain/rings.h"
#include "support.h"
#include "sward/border.h"

static sward_border border_of(const sward_rings *outline, sward_border_options options) {
    sward_border border;
    CHECK(sward_border_build(outline, &options, &border, NULL));
    return border;
}

static sward_border slab(double length, double thickness, sward_border_options options) {
    sward_point points[] = {{0, 0}, {length, 0}, {length, thickness}, {0, thickness}};
    return border_of(&(sward_rings){points, (uint32_t[]){4}, 4, 1}, options);
}

/* Of a range drawn as one GL strip. Also checks that no triangle is turned over. */
static double strip_area(const sward_border *border, size_t start, size_t end) {
    double area = 0;
    for (size_t i = start + 2; i < end; i++) {
        const sward_point a = border->vertices[i - 2].position;
        const double turn = sward_cross(sward_sub(border->vertices[i - 1].position, a),
                                        sward_sub(border->vertices[i].position, a));
        const double piece = ((i - start) % 2 ? -turn : turn) / 2;
        CHECK(piece > -1e-6);
        area += piece;
    }
    return area;
}

/* Also checks that one draw covers what a draw for each strip does. */
static double covered_area(const sward_border *border) {
    double area = 0;
    for (size_t strip = 0, start = 0; strip < border->strip_count; start = border->ends[strip++])
        area += strip_area(border, start, border->ends[strip]);
    CHECK_NEAR(strip_area(border, 0, border->vertex_count), area, 1e-6);
    return area;
}

TEST(covers_the_band_of_a_square_once) {
    sward_border border = slab(100, 100, (sward_border_options){16, 64, 0});
    CHECK_NEAR(covered_area(&border), 100 * 100 - 68 * 68, 1e-4);
    sward_border_destroy(&border);
}

TEST(outset_has_round_corners) {
    sward_border border = slab(100, 100, (sward_border_options){20, 64, 0.5});
    CHECK_NEAR(covered_area(&border), 100 * 100 - 80 * 80 + 400 * 10 + SWARD_PI * 100, 2);
    sward_border_destroy(&border);
}

TEST(stops_in_the_middle_of_a_thin_slab) {
    sward_border border = slab(200, 6, (sward_border_options){16, 64, 0});
    CHECK_NEAR(covered_area(&border), 200 * 6, 1e-4);
    for (size_t i = 0; i < border.vertex_count; i++)
        CHECK(border.vertices[i].v <= 3.0 / 16 + 1e-6);
    sward_border_destroy(&border);
}

TEST(u_is_length_rounded_to_whole_repeats) {
    sward_border border = slab(100, 50, (sward_border_options){8, 64, 0});
    CHECK(border.strip_count == 1 && border.vertices[0].u == 0);
    CHECK_NEAR(border.vertices[border.vertex_count - 1].u, 5, 1e-12); /* 300 / 64 is 4.7 */
    for (size_t i = 0; i < border.vertex_count; i++) {
        const sward_border_vertex *at = &border.vertices[i];
        if (at->normal[1] == -1)
            CHECK_NEAR(at->u, at->position.x / 60, 1e-9);
    }
    sward_border_destroy(&border);
}

TEST(a_disc_has_one_quad_an_edge_whose_q_is_its_taper) {
    enum { SIDES = 90 };
    sward_point points[SIDES];
    for (int32_t i = 0; i < SIDES; i++)
        points[i] =
            (sward_point){100 * cos(2 * SWARD_PI * i / SIDES), 100 * sin(2 * SWARD_PI * i / SIDES)};
    sward_border border = border_of(&(sward_rings){points, (uint32_t[]){SIDES}, SIDES, 1},
                                    (sward_border_options){40, 64, 0});
    assert_int_equal(border.vertex_count, 2 * (SIDES + 1) + 2);
    for (size_t i = 1; i + 1 < border.vertex_count; i += 2) {
        CHECK(border.vertices[i].v == 0 && border.vertices[i + 1].v == 1);
        CHECK_NEAR(border.vertices[i + 1].q / border.vertices[i].q, 0.6, 1e-3);
    }
    sward_border_destroy(&border);
}

TEST(null_options_are_the_defaults) {
    sward_point points[] = {{0, 0}, {100, 0}, {100, 100}, {0, 100}};
    sward_border border;
    CHECK(sward_border_build(&(sward_rings){points, (uint32_t[]){4}, 4, 1}, NULL, &border, NULL));
    CHECK_NEAR(covered_area(&border), 100 * 100 - 68 * 68, 1e-4);
    sward_border_destroy(&border);
}

TEST(refuses_senseless_options) {
    const sward_border_options bad[] = {
        {0, 64, 0}, {16, -1, 0}, {16, 64, 1.5}, {NAN, 64, 0}, {16, 64, NAN}};
    for (size_t i = 0; i < SWARD_COUNT(bad); i++) {
        sward_border border;
        CHECK(!sward_border_build(&(sward_rings){0}, &bad[i], &border, NULL) && !border.vertices);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(covers_the_band_of_a_square_once),
        cmocka_unit_test(outset_has_round_corners),
        cmocka_unit_test(stops_in_the_middle_of_a_thin_slab),
        cmocka_unit_test(u_is_length_rounded_to_whole_repeats),
        cmocka_unit_test(a_disc_has_one_quad_an_edge_whose_q_is_its_taper),
        cmocka_unit_test(null_options_are_the_defaults),
        cmocka_unit_test(refuses_senseless_options)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
