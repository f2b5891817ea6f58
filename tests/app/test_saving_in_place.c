/* Saves and recovery copies of a world with large heights leave those alone, and lose nothing. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "scenes/voxel/document.h"
#include "work.h"

enum { SIDE = 512, HEIGHTS_BYTES = SIDE * SIDE /* at least, when they are packed */ };

/* Level ground, but with noise that does not pack. */
static rig *start_saved(void) {
    put_small_work();
    uint32_t seed = 1;
    FILE *file = fopen("a.pgm", "wb");
    CHECK(file && fprintf(file, "P5 %d %d 65535\n", SIDE, SIDE) > 0);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        fprintf(file, "%c%c", 2, (int)(256 * random_share(&seed)));
    CHECK(!fclose(file));
    rig *r = start_sized(small_work[SCENE_TERRAIN], 16, 16);
    r->viewer.is_minimised = true;
    viewer_open(&r->viewer, "a.pgm");
    settle(r);
    viewer_save_work(&r->viewer, "a.swvox");
    settle(r);
    CHECK(file_stamp_of("a.swvox").size > HEIGHTS_BYTES);
    return r;
}

static world *world_of(rig *r) {
    return (world *)r->bench.slots[SCENE_VOXEL].scene.document;
}

/* Each call stores another chunk, high in the air. */
static void edit(rig *r) {
    world *w = world_of(r);
    const int32_t count = (int32_t)w->journal.latest;
    const int32_t row = count / 9;
    const sward_world_brush ball = {SWARD_BRUSH_ADD,
                                    {16 + 32 * (count % 9), 112, 16 + 32 * row},
                                    1,
                                    .material = (uint8_t)(count + 1)};
    sward_journal_end_stroke(&w->journal);
    CHECK(sward_journal_edit(&w->journal, w->content, &ball, NULL));
}

static void save(rig *r) {
    viewer_save_work(&r->viewer, "a.swvox");
    settle(r);
}

static uint64_t edits_in(const char *file) {
    sward_buffer content;
    sward_world *found;
    problem why;
    CHECK(file_read(file, &content, &why));
    CHECK(sward_world_load(content.items, content.count, &found, NULL) && found->source);
    const uint64_t key = found->edits ? found->edits->key : 0;
    sward_world_destroy(found);
    sward_buffer_destroy(&content);
    return key;
}

static bool holds_work(rig *r, const char *file) {
    return edits_in(file) == world_of(r)->content->edits->key;
}

/* That this process has read and written. */
static uint64_t bytes_moved(void) {
    char line[64];
    uint64_t sum = 0;
    FILE *file = fopen("/proc/self/io", "r");
    if (!file)
        skip();
    for (size_t i = 0; file && i < 2 && fgets(line, sizeof line, file); i++)
        sum += strtoull(line + strlen("rchar:"), NULL, 10);
    CHECK(file && !fclose(file) && sum);
    return sum;
}

static void check_saves_in_place(rig *r) {
    const uint64_t before = bytes_moved();
    edit(r);
    save(r);
    CHECK(!watcher_check(&r->bench.watcher, &world_of(r)->base.source.files, 0));
    CHECK(bytes_moved() - before < HEIGHTS_BYTES / 2);
    CHECK(!work_is_unsaved(r, SCENE_VOXEL) && holds_work(r, "a.swvox"));
}

TEST(later_saves_neither_read_nor_write_the_heights) {
    rig *r = start_saved();
    const uint64_t first_size = file_stamp_of("a.swvox").size;
    for (int32_t i = 0; i < 12; i++)
        check_saves_in_place(r);
    sward_buffer content;
    problem why;
    CHECK(file_read("a.swvox", &content, &why));
    CHECK(content_hash(&content) == world_of(r)->base.file.content_key);
    const size_t size = content.count;
    sward_buffer_destroy(&content);
    CHECK(document_write(&world_of(r)->base, &r->workspace, "a.swvox", &content, &why));
    CHECK(size < first_size + 3 * (content.count - world_of(r)->base.file.base.end));
    sward_buffer_destroy(&content);
    CHECK(reopen(r, "a.swvox"));
    settle(r);
    check_saves_in_place(r);
    finish(r);
}

static void flip_byte(const char *name, long at) {
    FILE *file = fopen(name, "r+b");
    CHECK(file && !fseek(file, at, at < 0 ? SEEK_END : SEEK_SET));
    const int byte = fgetc(file);
    CHECK(!fseek(file, -1, SEEK_CUR) && fputc(byte ^ 1, file) != EOF && !fclose(file));
}

/* So that a change goes unseen in its stamp, as one within a tick of the disk's clock may. */
static void take_stamp(rig *r) {
    world_of(r)->base.file.base.stamp = file_stamp_of("a.swvox");
}

static void check_keeps_theirs(rig *r) {
    const uint64_t theirs = file_hash("a.swvox");
    edit(r);
    save(r);
    CHECK(take_rescues(theirs) && holds_work(r, "a.swvox"));
    check_saves_in_place(r);
}

TEST(an_outside_change_is_kept) {
    rig *r = start_saved();
    check_saves_in_place(r);
    flip_byte("a.swvox", HEIGHTS_BYTES / 2);
    CHECK(utime("a.swvox", &(struct utimbuf){1, 1}) == 0);
    check_keeps_theirs(r);
    flip_byte("a.swvox", -1);
    take_stamp(r);
    check_keeps_theirs(r);
    finish(r);
}

TEST(worlds_whose_sections_are_of_the_same_lengths_are_told_apart) {
    uint64_t hashes[2];
    for (size_t i = 0; i < 2; i++) {
        sward_buffer file = {0};
        CHECK(sward_swvox_write(&(sward_world){.box.end = {1, 1, 1}, .has_sea = i}, NULL, NULL,
                                &file, NULL));
        hashes[i] = content_hash(&file);
        sward_buffer_destroy(&file);
    }
    CHECK(hashes[0] != hashes[1]);
}

TEST(a_hard_link_keeps_the_old_world_and_a_read_only_file_is_refused) {
    rig *r = start_saved();
    const uint64_t old = file_hash("a.swvox");
    CHECK(link("a.swvox", "b.swvox") == 0);
    take_stamp(r);
    edit(r);
    save(r);
    CHECK(file_hash("b.swvox") == old && holds_work(r, "a.swvox"));
    CHECK(chmod("a.swvox", 0444) == 0);
    take_stamp(r);
    edit(r);
    save(r);
    CHECK_HAS(r->viewer.message.text, "Permission denied");
    CHECK(!holds_work(r, "a.swvox"));
    finish(r);
}

static void limit_files(rlim_t size) {
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = size ? size : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    CHECK(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

TEST(a_full_disk_leaves_the_file_as_it_was_and_the_work_open) {
    rig *r = start_saved();
    const uint64_t old = file_hash("a.swvox");
    edit(r);
    limit_files(file_stamp_of("a.swvox").size + 20);
    save(r);
    limit_files(0);
    CHECK_HAS(r->viewer.message.text, "a.swvox: cannot write: File too large");
    CHECK(file_hash("a.swvox") == old && work_is_unsaved(r, SCENE_VOXEL));
    check_saves_in_place(r);
    finish(r);
}

static path keep_copy(rig *r) {
    recovery *kept = &r->viewer.recovery;
    static double now;
    for (int32_t i = 0; i < 4; i++) {
        recovery_follow(kept, &r->bench, now += 10);
        if (kept->job)
            job_finish((job *)kept->job);
    }
    return kept->slots[SCENE_VOXEL].copy.file;
}

/* The locks go, and the files stay. */
static void crash_and_restart(rig *r) {
    recovery *kept = &r->viewer.recovery;
    CHECK(close(kept->slots[SCENE_VOXEL].copy.lock) == 0);
    *kept = (recovery){0};
    recovery_start(kept, &r->bench);
}

TEST(only_the_first_recovery_copy_writes_the_heights_even_across_saves) {
    rig *r = start_saved();
    recovery_start(&r->viewer.recovery, &r->bench);
    edit(r);
    const path copy = keep_copy(r);
    for (int32_t i = 0; i < 4; i++) {
        if (i % 2)
            check_saves_in_place(r);
        const uint64_t before = bytes_moved();
        edit(r);
        keep_copy(r);
        CHECK(bytes_moved() - before < HEIGHTS_BYTES / 2 && holds_work(r, copy.text));
    }
    const uint64_t work = edits_in(copy.text);
    crash_and_restart(r);
    CHECK_HAS(recovery_name(&r->viewer.recovery.offer), "/a.swvox");
    obey(r, "recover");
    save(r);
    CHECK(edits_in("a.swvox") == work);
    check_saves_in_place(r);
    finish(r);
    CHECK(!file_exists(copy.text));
}

TEST(a_copy_of_work_that_was_saved_is_never_offered) {
    rig *r = start_saved();
    recovery_start(&r->viewer.recovery, &r->bench);
    edit(r);
    const path copy = keep_copy(r);
    save(r);
    CHECK(file_exists(copy.text));
    crash_and_restart(r);
    CHECK(!r->viewer.recovery.offer.file.text[0] && !file_exists(copy.text));
    edit(r);
    keep_copy(r);
    save(r);
    CHECK(file_exists(copy.text) && reopen(r, small_work[SCENE_VOXEL]));
    keep_copy(r);
    CHECK(!file_exists(copy.text));
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(later_saves_neither_read_nor_write_the_heights),
        IN_SCRATCH(an_outside_change_is_kept),
        IN_SCRATCH(worlds_whose_sections_are_of_the_same_lengths_are_told_apart),
        IN_SCRATCH(a_hard_link_keeps_the_old_world_and_a_read_only_file_is_refused),
        IN_SCRATCH(a_full_disk_leaves_the_file_as_it_was_and_the_work_open),
        IN_SCRATCH(only_the_first_recovery_copy_writes_the_heights_even_across_saves),
        IN_SCRATCH(a_copy_of_work_that_was_saved_is_never_offered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
