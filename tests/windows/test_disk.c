/* Names, sharing and locks, as Windows has them. The runner provides D: and \\server\share. */
#include <errno.h>

#include "../app/scratch.h"
#include "import/side_files.h"
#include "platform/file_patch.h"
#include "platform/listing.h"
#include "platform/ownership.h"
#include "platform/references.h"
#include "platform/state.h"
#include "platform/watcher.h"
#include "platform/windows/wide.h"

#define CHECK_PATH(made, wanted) assert_string_equal((made).text, wanted)

static bool save(const char *name, const char *text, problem *why) {
    sward_buffer content = {0};
    sward_buffer_text(&content, text);
    const bool written = file_write(name, &content, why);
    sward_buffer_destroy(&content);
    return written;
}

static bool holds(const char *name, const char *text) {
    sward_buffer content;
    problem why;
    const bool is_same = file_read(name, &content, &why) && !strcmp(content.items, text);
    sward_buffer_destroy(&content);
    return is_same;
}

/* With hidden ones. */
static size_t count_files(const char *folder) {
    disk_listing *all = disk_list(folder);
    size_t count = 0;
    bool is_hidden = false;
    for (path name; disk_list_next(all, &name, &is_hidden);)
        count += strspn(name.text, ".") < strlen(name.text);
    disk_list_end(all);
    return count;
}

static HANDLE hold(const wchar_t *name, DWORD access, DWORD shared) {
    HANDLE file = CreateFileW(name, access, shared, NULL, OPEN_EXISTING, 0, NULL);
    CHECK(file != INVALID_HANDLE_VALUE);
    return file;
}

TEST(a_name_may_have_a_drive_a_share_or_backslashes) {
    static const char *const cases[][4] = {
        /* given, folder, name, tidied */
        {"C:\\a\\..\\b.png", "C:/a/..", "b.png", "C:/b.png"},
        {"C:\\b.png", "C:/", "b.png", "C:/b.png"},
        {"C:b.png", "C:", "b.png", "C:b.png"},
        {"C:/", "C:/", "", "C:/"},
        {"\\b", "/", "b", "/b"},
        {"\\\\server\\share\\.\\b", "//server/share/.", "b", "//server/share/b"},
        {"\\\\server\\share\\b", "//server/share/", "b", "//server/share/b"},
        {"\\\\server\\share", "//server/share", "", "//server/share"},
        {"a.d\\b", "a.d", "b", "a.d/b"}};
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        CHECK_PATH(path_folder(cases[i][0]), cases[i][1]);
        assert_string_equal(path_name(cases[i][0]), cases[i][2]);
        CHECK_PATH(sward_path_tidy(cases[i][0]), cases[i][3]);
    }
    CHECK_PATH(path_from("C:/a", "d:\\b"), "d:/b");
    CHECK_PATH(path_from("C:\\a\\", "b\\c"), "C:/a/b/c");
    CHECK(!*path_extension("a.d\\b"));
}

TEST(a_reference_is_relative_unless_it_is_to_another_drive) {
    put_file("Art/a.png", "a");
    put_file("levels/l.sward", "l");
    put_file("D:/art/b.png", "b");
    CHECK_PATH(reference_to("LEVELS\\l.sward", "art\\a.png"), "../Art/a.png");
    CHECK_PATH(reference_to("levels/l.sward", "d:\\art\\b.png"), "D:/art/b.png");
    CHECK_PATH(reference_to("D:/l.sward", "d:\\art\\b.png"), "art/b.png");
    CHECK_PATH(reference_path("levels\\l.sward", "D:/art/b.png"), "D:/art/b.png");
}

TEST(a_file_is_the_same_in_any_case) {
    put_file("Art/Ωa.png", "a");
    put_file("Art/b.png", "a");
    CHECK(file_is_same("Art/Ωa.png", "ART\\ωA.PNG") && !file_is_same("Art/Ωa.png", "Art/b.png"));
    CHECK(file_is_under("ART\\B.png", "art") && !file_is_under("Art", "Art/b.png"));
    problem why;
    CHECK(save("art/B.PNG", "new", &why) && count_files("Art") == 2);
    assert_string_equal(path_name(file_real_name("art/B.PNG").text), "b.png");
}

TEST(a_whole_drive_is_no_documents_own) {
    put_file("D:/secret.png", "s");
    put_file("D:/textures/t.png", "t");
    CHECK(!document_owns_image("D:/l.sward", "D:/secret.png"));
    CHECK(document_owns_image("D:/l.sward", "d:\\TEXTURES\\t.png"));
}

TEST(a_model_looks_on_no_share_but_its_own) {
    put_file("//server/share/far/skin.png", "s");
    folder_index index = {0};
    CHECK_PATH(side_file_find(&index, "m.obj", "\\\\server\\share\\far\\skin.png"), "");
    CHECK(holds(side_file_find(&index, "//server/share/m.obj", "far\\skin.png").text, "s"));
    folder_index_destroy(&index);
}

TEST(nor_does_any_other_file) {
    const char *const name = "\\\\server\\share\\c.png";
    put_file(name, "c");
    CHECK(holds(reference_path("//SERVER/share/l.sward", name).text, "c"));
    const char *const strangers[] = {"l.sward", "D:/l.sward", "//server/shared/l.sward",
                                     "//servers/share/l.sward"};
    for (size_t i = 0; i < SWARD_COUNT(strangers); i++)
        CHECK(!path_root_length(reference_path(strangers[i], name).text));
    CHECK(!path_root_length(reference_path("//server/share/l.sward", "//serve").text));
}

TEST(a_name_may_be_longer_than_max_path) {
    const char *const starts[] = {".", "\\\\server\\share"};
    for (size_t i = 0; i < SWARD_COUNT(starts); i++) {
        path folder = path_of(starts[i]);
        while (strlen(folder.text) < (size_t)2 * MAX_PATH)
            folder = path_join(folder.text, "a folder with a name of some length, é");
        const path file = path_join(folder.text, "a.txt");
        problem why;
        CHECK(folder_create(folder.text, &why) && save(file.text, "1", &why));
        CHECK(save(file.text, "2", &why) && holds(file.text, "2") && count_files(folder.text) == 1);
        CHECK(file_is_same(file_real_name(file.text).text, file.text));
    }
}

TEST(a_save_that_is_refused_says_why_and_leaves_all_as_it_was) {
    problem why;
    put_file("a.txt", "old");
    HANDLE other = hold(L"a.txt", GENERIC_READ, FILE_SHARE_READ);
    CHECK(!save("a.txt", "new", &why));
    CHECK_HAS(why.text, "a.txt: cannot write: Another program has it open");
    CloseHandle(other);
    CHECK(SetFileAttributesW(L"a.txt", FILE_ATTRIBUTE_READONLY) && !save("a.txt", "new", &why));
    CHECK_HAS(why.text, "Permission denied");
    CHECK(!save("what?.txt", "new", &why));
    CHECK_HAS(why.text, "Windows allows none of");
    CHECK(holds("a.txt", "old") && count_files(".") == 1);
}

static DWORD WINAPI let_go_soon(void *file) {
    Sleep(100);
    return CloseHandle(file);
}

TEST(a_save_waits_for_a_virus_scanner) {
    problem why;
    put_file("a.txt", "old");
    CloseHandle(
        CreateThread(NULL, 0, let_go_soon, hold(L"a.txt", GENERIC_READ, FILE_SHARE_READ), 0, NULL));
    CHECK(save("a.txt", "new", &why) && holds("a.txt", "new"));
}

TEST(a_backup_is_kept_and_a_spool_leaves_nothing) {
    put_file("a.txt", "old");
    spool head = {0};
    sward_buffer content = {0};
    problem why;
    sward_buffer_text(&content, "one\n");
    CHECK(spool_take(&head, "a.txt", &content, &why) && head.size == 4);
    sward_buffer_text(&content, "\x1atwo");
    file_output output = {path_of("a.txt"), &content, true, .head = &head};
    CHECK(file_write_all(&output, 1, &why));
    spool_destroy(&head);
    sward_buffer_destroy(&content);
    CHECK(holds("a.txt", "one\n\x1atwo") && holds("a.txt.bak", "old") && count_files(".") == 2);
}

TEST(a_lock_keeps_out_locks_but_not_readers) {
    const int file = state_file_lock("a.lock", false);
    file_patch patch;
    CHECK(file >= 0 && !state_file_rewrite(file, "longer", 6, false));
    CHECK(!state_file_rewrite(file, "text", 4, true) && holds("a.lock", "text"));
    CHECK(state_file_lock("a.lock", false) < 0 && errno == EWOULDBLOCK);
    CHECK(!file_patch_open("a.lock", &patch) && !disk_close(file));
    CHECK(file_patch_open("a.lock", &patch) && !file_patch_write(patch, 1, "E", 1, true));
    file_patch_trim(patch, 3);
    CHECK(!file_patch_close(patch) && holds("a.lock", "tEx"));
}

TEST(a_change_is_told_once_its_writer_lets_go) {
    put_file("a.txt", "old");
    watcher w = {0};
    dependencies d = {.is_watched = true};
    watcher_start(&w);
    dependencies_add(&d, "a.txt");
    CHECK(!watcher_check(&w, &d, 1));
    HANDLE editor = hold(L"a.txt", GENERIC_WRITE, 0);
    DWORD written = 0;
    CHECK(WriteFile(editor, "newer", 5, &written, NULL) && !watcher_check(&w, &d, 2));
    CloseHandle(editor);
    CHECK(watcher_check(&w, &d, 3) && !watcher_check(&w, &d, 4));
    dependencies_clear(&d);
    watcher_destroy(&w);
}

static bool lists(const char *folder, const char *name) {
    job_queue jobs = {0};
    listing *l = listing_start(folder, &jobs);
    bool is_there = false;
    CHECK(l && job_finish(&l->job));
    for (size_t i = 0; i < l->files.count; i++)
        is_there |= !strcmp(l->files.items[i].name, name);
    job_release(&l->job);
    jobs_destroy(&jobs);
    return is_there;
}

TEST(the_top_of_a_drive_leads_to_the_others) {
    put_file("草.png", "a");
    CHECK(lists("C:/", "D:/") && !lists("C:/", "C:/") && !lists(".", "D:/") &&
          lists(".", "草.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_may_have_a_drive_a_share_or_backslashes),
        IN_SCRATCH(a_reference_is_relative_unless_it_is_to_another_drive),
        IN_SCRATCH(a_file_is_the_same_in_any_case),
        IN_SCRATCH(a_whole_drive_is_no_documents_own),
        IN_SCRATCH(a_model_looks_on_no_share_but_its_own),
        IN_SCRATCH(nor_does_any_other_file),
        IN_SCRATCH(a_name_may_be_longer_than_max_path),
        IN_SCRATCH(a_save_that_is_refused_says_why_and_leaves_all_as_it_was),
        IN_SCRATCH(a_save_waits_for_a_virus_scanner),
        IN_SCRATCH(a_backup_is_kept_and_a_spool_leaves_nothing),
        IN_SCRATCH(a_lock_keeps_out_locks_but_not_readers),
        IN_SCRATCH(a_change_is_told_once_its_writer_lets_go),
        IN_SCRATCH(the_top_of_a_drive_leads_to_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
