/* The text field, and the file of what the window remembers. Neither needs a window. */
#include <sys/stat.h>

#include "app/remembered.h"
#include "scratch.h"
#include "ui/field.h"

static void key(ui_field *f, SDL_Keycode sym, Uint16 mod) {
    CHECK(ui_field_key(f, &(SDL_Keysym){.sym = sym, .mod = mod}));
}

TEST(it_edits_by_characters_and_words) {
    ui_field f = {0};
    ui_field_type(&f, "d\xC3\xA9j\xC3\xA0 \xE6\x97\xA5\n\xF0\x9F\x8C\xB1");
    key(&f, SDLK_BACKSPACE, 0);
    assert_string_equal(f.text, "d\xC3\xA9j\xC3\xA0 \xE6\x97\xA5");
    key(&f, SDLK_HOME, 0);
    key(&f, SDLK_RIGHT, 0);
    key(&f, SDLK_DELETE, 0);
    key(&f, SDLK_RIGHT, KMOD_CTRL | KMOD_SHIFT);
    ui_field_type(&f, "ew");
    assert_string_equal(f.text, "dew \xE6\x97\xA5");
    key(&f, SDLK_END, 0);
    key(&f, SDLK_BACKSPACE, KMOD_CTRL);
    assert_string_equal(f.text, "dew ");
    CHECK(!ui_field_key(&f, &(SDL_Keysym){.sym = SDLK_v}));
}

TEST(it_keeps_stray_bytes_and_never_cuts_a_character) {
    ui_field f = {0};
    ui_field_set(&f, "a\xFF\x80z");
    key(&f, SDLK_RIGHT, 0);
    key(&f, SDLK_LEFT, 0);
    key(&f, SDLK_BACKSPACE, 0);
    assert_string_equal(f.text, "a\xFFz");
    ui_field_set(&f, "");
    for (size_t i = 0; i < UI_FIELD_SIZE; i++)
        ui_field_type(&f, "\xC3\xA9");
    assert_int_equal(strlen(f.text), UI_FIELD_SIZE - 2);
}

TEST(it_cuts_copies_and_pastes) {
    ui_field f = {0};
    CHECK(SDL_VideoInit("offscreen") == 0);
    ui_field_set(&f, "c\xC3\xB4te.svg");
    key(&f, SDLK_END, 0);
    key(&f, SDLK_LEFT, KMOD_CTRL | KMOD_SHIFT);
    key(&f, SDLK_x, KMOD_CTRL);
    key(&f, SDLK_HOME, 0);
    key(&f, SDLK_v, KMOD_CTRL);
    key(&f, SDLK_a, KMOD_CTRL);
    key(&f, SDLK_c, KMOD_CTRL);
    key(&f, SDLK_END, 0);
    key(&f, SDLK_v, KMOD_GUI);
    assert_string_equal(f.text, "svgc\xC3\xB4te.svgc\xC3\xB4te.");
    SDL_VideoQuit();
}

TEST(two_windows_keep_what_each_changed_byte_for_byte) {
    path odd = path_of("\" a # b\n%41\xFF\t");
    memset(odd.text + strlen(odd.text), '\x80', 900);
    remembered windows[3] = {0};
    for (size_t i = 0; i < 2; i++)
        remembered_load(&windows[i], NULL);
    remember(&windows[0], "odd", odd.text);
    remember_number(&windows[1], "window.width", 700);
    for (size_t i = 0; i < 2; i++)
        remembered_save(&windows[i]);
    remembered_load(&windows[2], NULL);
    assert_string_equal(remembered_text(&windows[2], "odd"), odd.text);
    assert_int_equal(remembered_number(&windows[2], "window.width", 0), 700);
    assert_int_equal(remembered_number(&windows[2], "odd", 5), 5);
    for (size_t i = 0; i < 3; i++)
        remembered_destroy(&windows[i]);
}

TEST(a_damaged_or_unwritable_file_stops_nothing) {
    remembered r = {0};
    put_file("damaged", "version = 9\n\x01\xFF = =\nbig = 99999999999\nkept = 3\ncut = %4");
    remembered_load(&r, "damaged");
    assert_int_equal(remembered_number(&r, "kept", 0), 3);
    assert_int_equal(remembered_number(&r, "big", -1), -1);
    CHECK(mkdir("folder", 0700) == 0);
    remembered_load(&r, "folder");
    remember_recent(&r, "damaged");
    assert_string_equal(path_name(remembered_recent(&r, 0)), "damaged");
    remembered_destroy(&r);
}

TEST(recent_files_are_the_last_eight_with_no_repeats) {
    remembered r = {0};
    for (const char *at = "abcdefghijf"; *at; at++) {
        put_file((char[]){*at, '\0'}, "");
        remember_recent(&r, (char[]){*at, '\0'});
    }
    for (size_t i = 0; i <= 8; i++)
        assert_int_equal(*path_name(remembered_recent(&r, i)), "fjihgedc"[i]);
    remembered_destroy(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_edits_by_characters_and_words),
        cmocka_unit_test(it_keeps_stray_bytes_and_never_cuts_a_character),
        cmocka_unit_test(it_cuts_copies_and_pastes),
        IN_SCRATCH(two_windows_keep_what_each_changed_byte_for_byte),
        IN_SCRATCH(a_damaged_or_unwritable_file_stops_nothing),
        IN_SCRATCH(recent_files_are_the_last_eight_with_no_repeats)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
