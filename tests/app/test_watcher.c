/* The clock is the test's own, so nothing here waits. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "scratch.h"
#include "tweak/watcher.h"

static watcher watch_two(void) {
    watcher w = {0};
    put_file("a", "first");
    put_file("b", "first");
    watcher_go_live(&w);
    watcher_add(&w, "a", 1);
    watcher_add(&w, "b", 2);
    return w;
}

TEST(only_a_change_of_content_counts) {
    watcher w = watch_two();
    put_file("a", "first");
    assert_int_equal(watcher_poll(&w, 1), 0);
    put_file("b", "other");
    assert_int_equal(watcher_poll(&w, 2), 2);
    assert_int_equal(watcher_poll(&w, 3), 0);
    watcher_destroy(&w);
}

TEST(saves_of_one_size_and_time_are_all_seen) {
    watcher w = watch_two();
    for (int32_t i = 1; i <= 20; i++) {
        put_file("a", i % 2 ? "odd.." : "even.");
        CHECK(utimensat(AT_FDCWD, "a", (struct timespec[2]){{1, 0}, {1, 0}}, 0) == 0);
        assert_int_equal(watcher_poll(&w, i), 1);
    }
    watcher_destroy(&w);
}

TEST(a_file_may_be_gone_or_empty_for_a_moment) {
    watcher w = watch_two();
    CHECK(remove("a") == 0);
    assert_int_equal(watcher_poll(&w, 1), 0);
    put_file("a", "");
    assert_int_equal(watcher_poll(&w, 1.3), 0);
    put_file("a", "second");
    assert_int_equal(watcher_poll(&w, 1.6), 1);
    CHECK(remove("a") == 0);
    assert_int_equal(watcher_poll(&w, 2), 0);
    assert_int_equal(watcher_poll(&w, 3), 1);
    watcher_destroy(&w);
}

TEST(a_file_may_appear_in_a_folder_that_was_not_there) {
    watcher w = watch_two();
    watcher_add(&w, "later/c", 4);
    assert_int_equal(watcher_poll(&w, 1), 0);
    put_file("later/c", "new");
    assert_int_equal(watcher_poll(&w, 2), 4);
    watcher_remove(&w, NULL, 4);
    put_file("later/c", "newer");
    assert_int_equal(watcher_poll(&w, 3), 0);
    watcher_destroy(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(only_a_change_of_content_counts),
        IN_SCRATCH(saves_of_one_size_and_time_are_all_seen),
        IN_SCRATCH(a_file_may_be_gone_or_empty_for_a_moment),
        IN_SCRATCH(a_file_may_appear_in_a_folder_that_was_not_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
