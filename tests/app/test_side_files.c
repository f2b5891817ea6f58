#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/side_files.h"
#include "scratch.h"

#define MODEL "ship/model/hull.obj"

static path find(const char *name) {
    folder_index index = {0};
    const path found = side_file_find(&index, MODEL, name);
    folder_index_destroy(&index);
    return found;
}

static void put_empty(const char *name) {
    const path folder = path_folder(name);
    problem why;
    CHECK(folder_create(folder.text, &why));
    put_file(name, "");
}

static void check_finds(const char *name, const char *wanted) {
    const path found = find(name);
    if (!file_is_same(found.text, wanted))
        fail_msg("'%s' gave '%s', not '%s'", name, found.text, wanted);
}

static void check_misses(const char *name) {
    const path found = find(name);
    assert_string_equal(found.text, "");
}

TEST(a_name_may_be_spelt_in_any_way) {
    static const char *const names[] = {
        "Art/Old Wood.png",
        ".\\art\\OLD WOOD.PNG",
        "art\\\\old wood.png",
        "//Art/Old Wood.png",
        "Art/Old%20Wood.png",
        "../MODEL/art/old wood.png",
        "C:\\Users\\kim\\ship\\Art\\Old Wood.png",
        "\\\\studio\\share\\Art\\Old Wood.png",
        "file:///C:/work/Art/Old%20Wood.png",
        "/no/such/home/Art/Old Wood.png",
    };
    put_empty("ship/model/Art/Old Wood.png");
    put_empty("ship/model/Old Wood.png");
    for (size_t i = 0; i < SWARD_COUNT(names); i++)
        check_finds(names[i], "ship/model/Art/Old Wood.png");
    check_finds("elsewhere/old wood.png", "ship/model/Old Wood.png");
}

TEST(an_absolute_name_is_tried_where_it_points) {
    put_empty("library/oak.png");
    put_empty("ship/model/oak.png");
    path here;
    CHECK(getcwd(here.text, sizeof here.text));
    const path name = path_join(here.text, "library/oak.png");
    const path url = path_join("file://", name.text);
    check_finds(name.text, "library/oak.png");
    check_finds(url.text, "library/oak.png");
}

TEST(the_exact_spelling_wins) {
    put_empty("ship/model/a%20b.png");
    put_empty("ship/model/a b.png");
    put_empty("ship/model/A B.png");
    check_finds("a%20b.png", "ship/model/a%20b.png");
    check_finds("a b.png", "ship/model/a b.png");
    check_finds("gone/A B.png", "ship/model/A B.png");
}

TEST(the_usual_folders_are_searched) {
    put_empty("ship/model/Textures/sail.png");
    put_empty("ship/textures/rope.png");
    check_finds("D:\\sail.png", "ship/model/Textures/sail.png");
    check_finds("rope.png", "ship/textures/rope.png");
}

TEST(only_an_image_may_be_of_another_type) {
    put_empty("ship/model/DECK.PVR");
    put_empty("ship/model/deck.png");
    check_finds("deck.bmp", "ship/model/DECK.PVR");
    check_finds("maps\\deck.tif", "ship/model/DECK.PVR");
    check_finds("maps\\Deck.png", "ship/model/deck.png");
    check_misses("deck.mtl");
    check_misses("deck.bin");
}

TEST(only_regular_files_are_found) {
    put_empty("ship/model/folder.png/inside");
    CHECK(mkfifo("ship/model/pipe.png", 0600) == 0);
    check_misses("folder.png");
    check_misses("pipe.png");
    check_misses("");
    check_misses("folder.png/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_name_may_be_spelt_in_any_way),
        IN_SCRATCH(an_absolute_name_is_tried_where_it_points),
        IN_SCRATCH(the_exact_spelling_wins),
        IN_SCRATCH(the_usual_folders_are_searched),
        IN_SCRATCH(only_an_image_may_be_of_another_type),
        IN_SCRATCH(only_regular_files_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
