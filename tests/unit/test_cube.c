#include "compass_sky.h"
#include "lib/base/scalar.h"

enum { SIDE = 16 };

/* The plan has a digit for each face's cell, and a '!' for a -z that is upside down. */
static sward_image net_of(const char *plan, int32_t columns) {
    sward_image net;
    CHECK(sward_image_create(SIDE * columns, SIDE * (int32_t)strlen(plan) / columns, &net, NULL));
    for (int32_t y = 0; y < net.height; y++) {
        for (int32_t x = 0; x < net.width; x++) {
            const char cell = plan[y / SIDE * columns + x / SIDE];
            if (cell == '!')
                compass_paint(sward_image_at(&net, x, y),
                              compass_direction(5, SIDE - 1 - x % SIDE, SIDE - 1 - y % SIDE, SIDE));
            else if (cell != '.')
                compass_paint(sward_image_at(&net, x, y),
                              compass_direction(cell - '0', x % SIDE, y % SIDE, SIDE));
        }
    }
    return net;
}

TEST(crosses_and_strips_give_the_same_cube) {
    static const struct {
        const char *plan;
        int32_t columns;
    } nets[] = {{".2..1405.3..", 4}, {"..2.5140..3.", 4}, {"2...40513...", 4}, {".2.140.3..!.", 3},
                {".2.140.3..5.", 3}, {"012345", 6},       {"012345", 1}};
    for (size_t i = 0; i < SWARD_COUNT(nets); i++) {
        sward_image net = net_of(nets[i].plan, nets[i].columns);
        sward_cube cube;
        CHECK(sward_cube_from_picture(&net, &cube, NULL));
        compass_check(&cube, SIDE, 0);
        sward_image_destroy(&net);
    }
}

static sward_image panorama_of(int32_t height) {
    sward_image panorama;
    CHECK(sward_image_create(2 * height, height, &panorama, NULL));
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < 2 * height; x++) {
            const float right = (float)SWARD_PI * (((float)x + 0.5F) / (float)height - 1);
            const float down = (float)SWARD_PI * ((float)y + 0.5F) / (float)height;
            compass_paint(
                sward_image_at(&panorama, x, y),
                (sward_vec3){sinf(down) * sinf(right), cosf(down), -sinf(down) * cosf(right)});
        }
    }
    return panorama;
}

TEST(a_panorama_gives_it_too) {
    sward_image panorama = panorama_of(64);
    sward_cube cube;
    CHECK(sward_cube_from_picture(&panorama, &cube, NULL));
    compass_check(&cube, 32, 1);
    sward_image_destroy(&panorama);
}

TEST(other_aspects_are_refused) {
    static const int32_t sizes[][2] = {{1, 1}, {16, 9}, {1, 2}, {41, 30}, {64, 64}};
    for (size_t i = 0; i < SWARD_COUNT(sizes); i++) {
        sward_image picture;
        sward_cube cube;
        sward_error error;
        CHECK(sward_image_create(sizes[i][0], sizes[i][1], &picture, NULL));
        CHECK(!sward_cube_from_picture(&picture, &cube, &error) && !cube.faces[0].pixels);
        CHECK_HAS(error.cause, "a cross (4:3 or 3:4)");
        sward_image_destroy(&picture);
    }
}

TEST(resizing_keeps_directions) {
    static const int32_t sides[][2] = {{100, 32}, {50, 64}};
    for (size_t i = 0; i < SWARD_COUNT(sides); i++) {
        sward_cube cube = compass_cube(sides[i][0]);
        CHECK(sward_cube_resize(&cube, sides[i][1], NULL));
        compass_check(&cube, sides[i][1], 1);
    }
}

TEST(resizing_mixes_in_linear_light) {
    sward_cube cube = compass_cube(2);
    memset(cube.faces[0].pixels, 0, 8);
    memset(cube.faces[0].pixels + 8, UINT8_MAX, 8);
    CHECK(sward_cube_resize(&cube, 1, NULL));
    CHECK_NEAR(cube.faces[0].pixels[0], 187.5, 0.5);
    sward_cube_destroy(&cube);
}

TEST(swapped_sides_and_turned_lids_are_put_right) {
    for (int32_t way = 0; way < 2 * 4 * 4; way++) {
        sward_cube cube = compass_cube(SIDE + 1);
        const sward_image first = cube.faces[0];
        cube.faces[0] = cube.faces[way % 2];
        cube.faces[way % 2] = first;
        sward_cube_turn_face(&cube.faces[2], way / 2 % 4);
        sward_cube_turn_face(&cube.faces[3], way / 8);
        sward_cube_match_edges(&cube);
        compass_check(&cube, SIDE + 1, 0);
    }
}

TEST(faces_that_never_meet_stay_as_they_are) {
    sward_cube cubes[2] = {compass_cube(SIDE), compass_cube(SIDE)};
    const size_t bytes = sward_image_bytes(cubes[0].faces);
    uint32_t seed = 1;
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++)
        for (size_t i = 0; i < bytes; i++)
            cubes[0].faces[face].pixels[i] = cubes[1].faces[face].pixels[i] =
                (uint8_t)(256 * random_share(&seed));
    sward_cube_match_edges(&cubes[0]);
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++)
        assert_memory_equal(cubes[0].faces[face].pixels, cubes[1].faces[face].pixels, bytes);
    sward_cube_destroy(&cubes[0]);
    sward_cube_destroy(&cubes[1]);
}

TEST(a_uniform_sky_gives_its_own_colour) {
    static const uint8_t colour[4] = {3, 128, 255, 255};
    sward_cube cube = compass_cube(5);
    sward_cube blurred;
    sward_vec3 ambient[SWARD_CUBE_FACES];
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++)
        for (size_t at = 0; at < sward_image_bytes(cube.faces); at += 4)
            memcpy(cube.faces[face].pixels + at, colour, 4);
    sward_cube_ambient(&cube, ambient);
    CHECK(sward_cube_blur(&cube, &blurred, NULL));
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++) {
        CHECK_NEAR(ambient[face].x, 0.00091, 1e-5);
        CHECK_NEAR(ambient[face].y, 0.21586, 1e-4);
        CHECK_NEAR(ambient[face].z, 1, 1e-4);
        for (size_t at = 0; at < sward_image_bytes(blurred.faces); at += 4)
            assert_memory_equal(blurred.faces[face].pixels + at, colour, 4);
    }
    sward_cube_destroy(&cube);
    sward_cube_destroy(&blurred);
}

TEST(one_white_face_lights_as_a_square_lamp_does) {
    /* The form factors from the middle of a cube to the face ahead, and to one at the side. */
    const double ahead = 4 / SWARD_PI / sqrt(2) * atan(1 / sqrt(2));
    const double aside = (1 - ahead) / 4;
    static const size_t faced_by[] = {0, 1, 2, 3, 5, 4};
    for (size_t lamp = 0; lamp < SWARD_CUBE_FACES; lamp++) {
        sward_cube cube = compass_cube(SIDE);
        sward_vec3 ambient[SWARD_CUBE_FACES];
        for (size_t face = 0; face < SWARD_CUBE_FACES; face++)
            memset(cube.faces[face].pixels, face == lamp ? UINT8_MAX : 0,
                   sward_image_bytes(cube.faces));
        sward_cube_ambient(&cube, ambient);
        for (size_t i = 0; i < SWARD_CUBE_FACES; i++)
            CHECK_NEAR(ambient[i].x,
                       i == faced_by[lamp] ? ahead
                       : i / 2 == lamp / 2 ? 0
                                           : aside,
                       0.005);
        sward_cube_destroy(&cube);
    }
}

TEST(a_blurred_cube_keeps_directions_and_has_no_seams) {
    sward_cube cube = compass_cube(SIDE);
    sward_cube blurred;
    CHECK(sward_cube_blur(&cube, &blurred, NULL));
    const sward_image *faces = blurred.faces;
    const int32_t last = faces->width - 1;
    for (int32_t i = 0; i <= last; i++) {
        assert_memory_equal(sward_image_at(&faces[4], last, i), sward_image_at(&faces[0], 0, i), 4);
        assert_memory_equal(sward_image_at(&faces[4], i, 0), sward_image_at(&faces[2], i, last), 4);
        assert_memory_equal(sward_image_at(&faces[1], 0, i), sward_image_at(&faces[5], last, i), 4);
    }
    compass_check(&blurred, last + 1, 16);
    sward_cube_destroy(&cube);
}

TEST(a_sphere_map_is_read_as_gl_reads_one) {
    enum { MAP_SIDE = 256 };
    sward_cube cube = compass_cube(64);
    sward_image map;
    uint32_t seed = 2;
    CHECK(sward_cube_sphere_map(&cube, MAP_SIDE, &map, NULL));
    for (int32_t i = 0; i < 500; i++) {
        const double z = 1.9 * random_share(&seed) - 0.9;
        const double angle = 2 * SWARD_PI * random_share(&seed);
        const sward_vec3 r = {sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z};
        const double m = 2 * sqrt(r.x * r.x + r.y * r.y + (z + 1) * (z + 1));
        const uint8_t *texel = sward_image_at(&map, (int32_t)((0.5 + r.x / m) * MAP_SIDE),
                                              (int32_t)((0.5 - r.y / m) * MAP_SIDE));
        uint8_t wanted[4];
        compass_paint(wanted, r);
        for (size_t c = 0; c < 4; c++)
            CHECK_NEAR(texel[c], wanted[c], 7);
    }
    sward_image_destroy(&map);
    sward_cube_destroy(&cube);
}

static bool derive_all(sward_error *error) {
    uint8_t pixels[8 * 4 * 4] = {0};
    sward_cube cube = {0};
    sward_cube blurred = {0};
    sward_image map = {0};
    const bool made = sward_cube_from_picture(&(sward_image){pixels, 8, 4}, &cube, error) &&
                      sward_cube_resize(&cube, 4, error) &&
                      sward_cube_sphere_map(&cube, 4, &map, error) &&
                      sward_cube_blur(&cube, &blurred, error);
    sward_image_destroy(&map);
    sward_cube_destroy(&blurred);
    sward_cube_destroy(&cube);
    return made;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(derive_all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crosses_and_strips_give_the_same_cube),
        cmocka_unit_test(a_panorama_gives_it_too),
        cmocka_unit_test(other_aspects_are_refused),
        cmocka_unit_test(resizing_keeps_directions),
        cmocka_unit_test(resizing_mixes_in_linear_light),
        cmocka_unit_test(swapped_sides_and_turned_lids_are_put_right),
        cmocka_unit_test(faces_that_never_meet_stay_as_they_are),
        cmocka_unit_test(a_uniform_sky_gives_its_own_colour),
        cmocka_unit_test(one_white_face_lights_as_a_square_lamp_does),
        cmocka_unit_test(a_blurred_cube_keeps_directions_and_has_no_seams),
        cmocka_unit_test(a_sphere_map_is_read_as_gl_reads_one),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
