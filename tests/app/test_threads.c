#include <SDL.h>

#include "lib/texture/texture.h"
#include "platform/threads.h"
#include "scratch.h"

enum { MOST_TASKS = 300, SIDE = 64 };

typedef struct tally {
    SDL_threadID caller;
    _Atomic int32_t runs[MOST_TASKS], elsewhere;
} tally;

static void count_run(void *work, size_t index) {
    tally *t = work;
    t->runs[index]++;
    t->elsewhere += SDL_ThreadID() != t->caller;
}

/* Returns how many ran on other threads. */
static int32_t check_each_runs_once(size_t count) {
    tally t = {.caller = SDL_ThreadID()};
    sward_tasks_run(threads_tasks(), count_run, &t, count);
    for (size_t i = 0; i < MOST_TASKS; i++)
        assert_int_equal(t.runs[i], i < count);
    return t.elsewhere;
}

TEST(each_task_runs_once) {
    for (size_t count = 0; count <= MOST_TASKS; count++)
        check_each_runs_once(count);
}

TEST(the_caller_does_the_work_if_no_thread_can_start) {
    SDL_SetHint(SDL_HINT_THREAD_STACK_SIZE, "1000000000000000000");
    assert_int_equal(check_each_runs_once(MOST_TASKS), 0);
    SDL_ResetHint(SDL_HINT_THREAD_STACK_SIZE);
}

static void check_same_bytes(const sward_image *image, sward_encode_options how) {
    sward_texture alone;
    sward_texture shared;
    CHECK(sward_texture_encode(image, 1, &how, &alone, NULL, NULL));
    how.tasks = threads_tasks();
    CHECK(sward_texture_encode(image, 1, &how, &shared, NULL, NULL));
    for (int32_t level = 0; level < alone.level_count; level++)
        assert_memory_equal(alone.levels[0][level], shared.levels[0][level],
                            sward_texture_level_bytes(&alone, level));
    sward_texture_destroy(&alone);
    sward_texture_destroy(&shared);
}

TEST(threads_give_the_same_bytes) {
    sward_image image;
    uint32_t seed = 1;
    CHECK(sward_image_create(SIDE, SIDE, &image, NULL));
    for (size_t at = 0; at < sward_image_bytes(&image); at++)
        image.pixels[at] = (uint8_t)(256 * random_share(&seed));
    for (sward_texture_format format = 0; sward_format_is_compressed(format); format++)
        for (int32_t is_best = 0; is_best <= 1; is_best++)
            check_same_bytes(&image, (sward_encode_options){
                                         .format = format, .has_mips = true, .is_best = is_best});
    sward_image_destroy(&image);
}

/* Gives how many times the file did not then hold its own name. */
static int write_again_and_again(void *name) {
    int faults = 0;
    for (int32_t i = 0; i < 100; i++) {
        sward_buffer text = {0};
        sward_buffer found = {0};
        problem why;
        sward_buffer_text(&text, name);
        faults += !file_write(name, &text, &why) || !file_read(name, &found, &why) ||
                  found.count != text.count || memcmp(found.items, name, found.count) != 0;
        sward_buffer_destroy(&text);
        sward_buffer_destroy(&found);
    }
    return faults;
}

/* As when a shader is saved during an export. */
TEST(two_threads_may_write_in_one_folder) {
    char names[2][8] = {"one", "another"};
    int theirs = -1;
    SDL_Thread *other = SDL_CreateThread(write_again_and_again, "writer", names[0]);
    const int ours = write_again_and_again(names[1]);
    SDL_WaitThread(other, &theirs);
    CHECK(ours == 0 && theirs == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once),
        cmocka_unit_test(the_caller_does_the_work_if_no_thread_can_start),
        cmocka_unit_test(threads_give_the_same_bytes),
        IN_SCRATCH(two_threads_may_write_in_one_folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
