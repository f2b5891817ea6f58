/* The clock is the test's own, so nothing here waits. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "platform/watcher.h"
#include "scratch.h"

typedef struct watched {
    watcher watcher;
    dependencies lists[3];
} watched;

static watched watch_two(void) {
    watched w = {.lists = {{.is_watched = true}, {.is_watched = true}, {.is_watched = true}}};
    put_file("a", "first");
    put_file("b", "first");
    watcher_start(&w.watcher);
    dependencies_add(&w.lists[0], "a");
    dependencies_add(&w.lists[1], "b");
    return w;
}

/* A bit for each list that has changed. */
static uint32_t changes(watched *w, double now) {
    uint32_t bits = 0;
    CHECK(watcher_is_due(&w->watcher, now));
    for (size_t i = 0; i < SWARD_COUNT(w->lists); i++)
        bits |= (uint32_t)watcher_check(&w->watcher, &w->lists[i], now) << i;
    return bits;
}

static void stop(watched *w) {
    for (size_t i = 0; i < SWARD_COUNT(w->lists); i++)
        dependencies_clear(&w->lists[i]);
    watcher_destroy(&w->watcher);
}

TEST(only_a_change_of_content_counts) {
    watched w = watch_two();
    put_file("a", "first");
    assert_int_equal(changes(&w, 1), 0);
    put_file("b", "other");
    assert_int_equal(changes(&w, 2), 2);
    assert_int_equal(changes(&w, 3), 0);
    stop(&w);
}

TEST(saves_of_one_size_and_time_are_all_seen) {
    watched w = watch_two();
    for (int32_t i = 1; i <= 20; i++) {
        put_file("a", i % 2 ? "odd.." : "even.");
        CHECK(utimensat(AT_FDCWD, "a", (struct timespec[2]){{1, 0}, {1, 0}}, 0) == 0);
        assert_int_equal(changes(&w, i), 1);
    }
    stop(&w);
}

TEST(a_file_may_be_gone_or_empty_for_a_moment) {
    watched w = watch_two();
    CHECK(remove("a") == 0);
    assert_int_equal(changes(&w, 1), 0);
    put_file("a", "");
    assert_int_equal(changes(&w, 1.3), 0);
    put_file("a", "second");
    assert_int_equal(changes(&w, 1.6), 1);
    CHECK(remove("a") == 0);
    assert_int_equal(changes(&w, 2), 0);
    assert_int_equal(changes(&w, 3), 1);
    stop(&w);
}

TEST(a_file_may_appear_in_a_folder_that_was_not_there) {
    watched w = watch_two();
    dependencies_add(&w.lists[2], "later/c");
    assert_int_equal(changes(&w, 1), 0);
    put_file("later/c", "new");
    assert_int_equal(changes(&w, 2), 4);
    dependencies_clear(&w.lists[2]);
    put_file("later/c", "newer");
    assert_int_equal(changes(&w, 3), 0);
    stop(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(only_a_change_of_content_counts),
        IN_SCRATCH(saves_of_one_size_and_time_are_all_seen),
        IN_SCRATCH(a_file_may_be_gone_or_empty_for_a_moment),
        IN_SCRATCH(a_file_may_appear_in_a_folder_that_was_not_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
