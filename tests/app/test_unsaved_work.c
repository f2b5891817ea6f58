/* What becomes of unsaved edits when the disk is full, the program is told to stop, or another
 * file arrives. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#include "scenes/terrain/document.h"
#include "work.h"

static const char *const saved_work[SCENE_COUNT] = {"a.sward", "a.swvox", "a.glb"};
static const char *const rescued_work[SCENE_COUNT] = {"level-unsaved.sward", "hill-unsaved.swvox",
                                                      "model-unsaved.glb"};

/* While it is full, no file anywhere can have more than a few bytes. */
static void fill_disk(bool is_full) {
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = is_full ? 16 : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    CHECK(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

static void take(rig *r, SDL_Event event) {
    viewer_take_event(&r->viewer, &event);
    settle(r);
}

static rig *start_edited(uint64_t hashes[SCENE_COUNT]) {
    put_small_work();
    rig *r = start_sized(small_work[SCENE_TERRAIN], 64, 36);
    r->viewer.is_minimised = true; /* nothing more need be drawn */
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        viewer_open(&r->viewer, small_work[id]);
        settle(r);
        edit_work(r);
        CHECK(work_is_unsaved(r, id));
        hashes[id] = work_hash(r, id);
    }
    return r;
}

static void check_rescued(const uint64_t hashes[SCENE_COUNT]) {
    for (size_t id = 0; id < SCENE_COUNT; id++)
        CHECK(file_hash(rescued_work[id]) == hashes[id]);
}

TEST(a_signal_keeps_the_work_of_every_scene) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    CHECK(raise(SIGTERM) == 0);
    while (viewer_step(&r->viewer))
        CHECK(viewer_is_busy(&r->viewer));
    check_rescued(hashes);
    finish(r);
}

TEST(a_full_disk_leaves_the_work_open_and_the_old_file_whole) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        put_file(saved_work[id], "old");
        const uint64_t old = file_hash(saved_work[id]);
        viewer_show_scene(&r->viewer, id);
        settle(r);
        fill_disk(true);
        viewer_save_work(&r->viewer, saved_work[id]);
        settle(r);
        const problem of_saving = r->viewer.message;
        viewer_open(&r->viewer, small_work[id]);
        settle(r);
        fill_disk(false);
        CHECK_HAS(of_saving.text, saved_work[id]);
        CHECK_HAS(of_saving.text, "File too large");
        CHECK_HAS(r->viewer.message.text, rescued_work[id]);
        CHECK(work_is_unsaved(r, id) && work_hash(r, id) == hashes[id]);
        CHECK(file_hash(saved_work[id]) == old && !file_exists(rescued_work[id]));
        viewer_save_work(&r->viewer, saved_work[id]);
        settle(r);
        CHECK(!work_is_unsaved(r, id) && file_hash(saved_work[id]) == hashes[id]);
    }
    finish(r);
}

static bool quits_with_a_full_disk(rig *r) {
    fill_disk(true);
    take(r, (SDL_Event){.type = SDL_QUIT});
    fill_disk(false);
    return r->viewer.has_quit;
}

TEST(quitting_loses_only_work_that_the_user_was_warned_of) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    CHECK(!quits_with_a_full_disk(r));
    CHECK_HAS(r->viewer.message.text, "quit again to lose it");
    edit_work(r);
    CHECK(!quits_with_a_full_disk(r));
    CHECK(quits_with_a_full_disk(r));
    finish(r);
}

TEST(a_file_dropped_in_the_middle_of_a_stroke_keeps_the_stroke) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        viewer_show_scene(&r->viewer, id);
        settle(r);
        viewer_move_pointer(&r->viewer, 27, 19);
        viewer_edit_touch(&r->viewer, EDIT_PRESS);
        const uint64_t before = hashes[id];
        hashes[id] = work_hash(r, id);
        drop(r, small_work[id]);
        if (id == SCENE_VOXEL) { /* it is a heightmap */
            press(r, SDLK_DOWN);
            press(r, SDLK_RETURN);
        }
        CHECK(hashes[id] != before && !work_is_unsaved(r, id));
    }
    check_rescued(hashes);
    finish(r);
}

TEST(saved_work_whose_file_has_gone_is_written_again) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    viewer_save_work(&r->viewer, "model.glb");
    settle(r);
    CHECK(remove("model.glb") == 0);
    take(r, (SDL_Event){.type = SDL_QUIT});
    check_rescued(hashes);
    finish(r);
}

TEST(a_level_that_could_not_be_opened_again_is_not_saved) {
    put_small_work();
    rig *r = start_sized(small_work[SCENE_TERRAIN], 64, 36);
    const level *l = (const level *)workbench_scene(&r->bench)->document;
    l->content.splines.items[0].nodes.items[0].at.x = 2 * SWARD_COORDINATE_LIMIT;
    viewer_save_work(&r->viewer, "a.sward");
    settle(r);
    CHECK_HAS(r->viewer.message.text, "a.sward: shape 1 is over 1e+15 from zero");
    CHECK(!file_exists("a.sward"));
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_signal_keeps_the_work_of_every_scene),
        IN_SCRATCH(a_full_disk_leaves_the_work_open_and_the_old_file_whole),
        IN_SCRATCH(quitting_loses_only_work_that_the_user_was_warned_of),
        IN_SCRATCH(a_file_dropped_in_the_middle_of_a_stroke_keeps_the_stroke),
        IN_SCRATCH(saved_work_whose_file_has_gone_is_written_again),
        IN_SCRATCH(a_level_that_could_not_be_opened_again_is_not_saved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
