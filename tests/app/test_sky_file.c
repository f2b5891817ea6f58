#include <stdio.h>

#include "../unit/compass_sky.h"
#include "app/setup.h"
#include "core/sky_file.h"
#include "demo/sky_sun.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "scratch.h"

static const options no_options;

enum { SIDE = 16, LARGEST = 2048 };

typedef const char *const six_names[SWARD_CUBE_FACES];

static void put_bytes(const char *name, sward_buffer *content) {
    problem why;
    CHECK(folder_create(path_folder(name).text, &why) && file_write(name, content, &why));
    sward_buffer_destroy(content);
}

static void put_picture(const char *name, const sward_image *picture) {
    sward_buffer png = {0};
    CHECK(sward_png_write(picture, &png, NULL));
    put_bytes(name, &png);
}

static void put_blank(const char *name, int32_t width, int32_t height) {
    sward_image blank;
    CHECK(sward_image_create(width, height, &blank, NULL));
    put_picture(name, &blank);
    sward_image_destroy(&blank);
}

/* A null name is left out. */
static void put_faces(const char *folder, six_names names, int32_t side) {
    sward_cube cube = compass_cube(side);
    for (size_t i = 0; i < SWARD_CUBE_FACES; i++)
        if (names[i])
            put_picture(path_join(folder, names[i]).text, &cube.faces[i]);
    sward_cube_destroy(&cube);
}

static bool load(const char *file, int32_t largest, sward_cube *cube, problem *why) {
    workspace s;
    CHECK(setup_workspace(&s, &no_options, false, why) == EXIT_DONE);
    const bool loaded = sky_file_load(&s, file, largest, cube, why);
    setup_destroy(&s);
    return loaded;
}

static void check_loads(const char *file, int32_t largest, int32_t side, double slack) {
    sward_cube cube;
    problem why;
    if (!load(file, largest, &cube, &why))
        fail_msg("%s", why.text);
    compass_check(&cube, side, slack);
}

static void check_refused(const char *file, const char *message) {
    sward_cube cube;
    problem why;
    CHECK(!load(file, LARGEST, &cube, &why) && !cube.faces[0].pixels);
    CHECK_HAS(why.text, message);
}

static six_names by_axis = {"px.png", "nx.png", "py.png", "ny.png", "pz.png", "nz.png"};

TEST(six_pictures_are_found_from_their_folder_or_from_any_one) {
    static six_names sets[] = {
        {"posx.png", "negx.png", "posy.png", "negy.png", "posz.png", "negz.png"},
        {"Right.PNG", "LEFT.png", "Top.png", "bottom.png", "Front.png", "Back.png"},
        {"dayRight2.png", "dayLeft2.png", "dayUp2.png", "dayDown2.png", "dayFront2.png",
         "dayBack2.png"},
        {"a_right.png", "a_left.png", "a_up.png", "a_bottom.png", "a_front.png", "a_back.png"},
        {"bay_rt.png", "bay_lf.png", "bay_up.png", "bay_dn.png", "bay_ft.png", "bay_bk.png"},
        {"bay_lf.png", "bay_rt.png", "bay_up.png", "bay_dn.png", "bay_ft.png", "bay_bk.png"},
        {"s+x.png", "s-x.png", "s+y.png", "s-y.png", "s+z.png", "s-z.png"},
        {"s-px.png", "s-nx.png", "s-py.png", "s-ny.png", "s-pz.png", "s-nz.png"}};
    for (size_t i = 0; i < SWARD_COUNT(sets); i++) {
        char folder[16];
        snprintf(folder, sizeof folder, "%zu", i);
        put_faces(folder, sets[i], SIDE);
        put_blank(path_join(folder, "a-desktop.png").text, 3, 3);
        check_loads(folder, LARGEST, SIDE, 0);
        for (size_t face = 0; face < SWARD_CUBE_FACES; face++)
            check_loads(path_join(folder, sets[i][face]).text, LARGEST, SIDE, 0);
    }
}

TEST(a_face_keeps_to_its_own_set) {
    static six_names night = {"b_px.png", "b_nx.png", "b_py.png",
                              "b_ny.png", "b_pz.png", "b_nz.png"};
    put_faces(".", by_axis, SIDE);
    put_faces(".", night, 2 * SIDE);
    check_loads("ny.png", LARGEST, SIDE, 0);
    check_loads("b_ny.png", LARGEST, 2 * SIDE, 0);
}

TEST(faces_become_a_power_of_two_within_the_limit) {
    put_faces("sky", by_axis, 50);
    check_loads("sky", LARGEST, 64, 1);
    check_loads("sky", 40, 32, 1);
}

TEST(a_strip_is_read_even_if_it_is_named_like_a_face) {
    sward_cube cube = compass_cube(SIDE);
    sward_image strip;
    CHECK(sward_image_create(SIDE, SWARD_CUBE_FACES * SIDE, &strip, NULL));
    for (int32_t i = 0; i < SWARD_CUBE_FACES; i++)
        memcpy(sward_image_at(&strip, 0, i * SIDE), cube.faces[i].pixels,
               sward_image_bytes(cube.faces));
    put_picture("desert.png", &strip);
    check_loads("desert.png", LARGEST, SIDE, 0);
    sward_image_destroy(&strip);
    sward_cube_destroy(&cube);
}

TEST(a_cube_is_read_from_pvr_and_ktx) {
    sward_cube cube = compass_cube(SIDE);
    sward_texture texture = {SWARD_RGBA8888, SIDE, SIDE, SWARD_CUBE_FACES, .level_count = 1};
    for (size_t i = 0; i < SWARD_CUBE_FACES; i++)
        texture.levels[i][0] = cube.faces[i].pixels;
    sward_buffer pvr = {0};
    sward_buffer ktx = {0};
    CHECK(sward_pvr_write(&texture, &pvr, NULL) && sward_ktx_write(&texture, &ktx, NULL));
    put_bytes("sky.pvr", &pvr);
    put_bytes("sky.ktx", &ktx);
    check_loads("sky.pvr", LARGEST, SIDE, 0);
    check_loads("sky.ktx", LARGEST, SIDE, 0);
    sward_cube_destroy(&cube);
}

TEST(what_is_wrong_is_named) {
    put_faces("five", (six_names){"a_rt.png", "a_lf.png", "a_up.png", NULL, "a_ft.png", "a_bk.png"},
              SIDE);
    check_refused("five", "five: a sky box has six faces, but there is no a_dn.png");
    check_refused("five/a_lf.png", "there is no a_dn.png");
    check_refused("five/a_up.png", "there is no a_dn.png");
    put_faces("odd", by_axis, SIDE);
    put_blank("odd/py.png", 8, 8);
    check_refused("odd", "odd/py.png: it is 8x8, but px.png is 16x16");
    put_blank("odd/py.png", SIDE, 8);
    check_refused("odd", "odd/py.png: it is 16x8, but the faces of a sky box are square");
    put_file("odd/py.png", "words");
    check_refused("odd/px.png", "odd/py.png");
    put_blank("none/photo.png", 16, 9);
    check_refused("none", "none: no picture there is named as a face");
    check_refused("none/photo.png", "none/photo.png: it is 16x9");
    check_refused("missing.png", "missing.png");
}

TEST(the_stock_sky_has_its_sun_where_the_light_comes_from) {
    sward_cube cube;
    problem why;
    sward_vec3 white = {0};
    CHECK(load(NULL, LARGEST, &cube, &why));
    const int32_t side = cube.faces[0].width;
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++)
        for (int32_t y = 0; y < side; y++)
            for (int32_t x = 0; x < side; x++)
                if (!memcmp(sward_image_at(&cube.faces[face], x, y), "\xff\xff\xff", 3))
                    white = sward_vec3_add(white, compass_direction(face, x, y, side));
    CHECK_NEAR(sward_vec3_dot(sward_vec3_unit(white), SKY_SUN), 1, 1e-3);
    sward_cube_destroy(&cube);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(six_pictures_are_found_from_their_folder_or_from_any_one),
        IN_SCRATCH(a_face_keeps_to_its_own_set),
        IN_SCRATCH(faces_become_a_power_of_two_within_the_limit),
        IN_SCRATCH(a_strip_is_read_even_if_it_is_named_like_a_face),
        IN_SCRATCH(a_cube_is_read_from_pvr_and_ktx),
        IN_SCRATCH(what_is_wrong_is_named),
        IN_SCRATCH(the_stock_sky_has_its_sun_where_the_light_comes_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
