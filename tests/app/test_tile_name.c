/* The names that materials are shown by. */
#include "../unit/support.h"

#include "scenes/voxel/tile_name.h"

static void expect_label(const char *file, size_t size, const char *wanted) {
    char label[32];
    tile_name readings[MOST_READINGS];
    tile_name_read(file, readings);
    tile_name_label(path_name(readings->material.text), label, size);
    assert_string_equal(label, wanted);
}

static void labels_drop_numbering_and_suffixes(void **state) {
    (void)state;
    expect_label("00-grass.png", 32, "grass");
    expect_label("01-dirt_side.png", 32, "dirt");
    expect_label("Rock030_2K-JPG_Color.jpg", 32, "Rock030");
    expect_label("coast_sand_01_diff_4k.jpg", 32, "coast sand 01");
    expect_label("12.png", 32, "12");
    expect_label("3d_wall.png", 32, "3d wall");
}

static void a_long_label_is_cut_between_characters(void **state) {
    (void)state;
    expect_label("grès.png", 4, "gr");
    expect_label("grès.png", 5, "grè");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_drop_numbering_and_suffixes),
        cmocka_unit_test(a_long_label_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
