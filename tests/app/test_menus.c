/* The menu, its dialogs and the file browser. */
#include <glad/gles2.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "touch.h"
#include "work.h"

#define SQUARE "[[[0,0],[9,0],[9,9],[0,9]]]"

static void draw_no_elements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    (void)mode, (void)count, (void)type, (void)indices;
}

static void clear_nothing(GLbitfield mask) {
    (void)mask;
}

/* With no threads a folder is listed in the same steps every time. No test here reads a pixel. */
static rig *begin(void) {
    put_small_work();
    rig *r = start(small_work[SCENE_TERRAIN]);
    r->bench.jobs.has_no_threads = true;
    glad_glDrawElements = draw_no_elements;
    glad_glClear = clear_nothing;
    return r;
}

static void rest(rig *r) {
    do {
        r->viewer.wants_frame = true;
        CHECK(viewer_step(&r->viewer));
    } while (r->bench.jobs.first || r->viewer.thumbnails.job || viewer_is_busy(&r->viewer));
}

static void chord(rig *r, SDL_Keycode key, Uint16 mod) {
    send_event(r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = mod}}});
    rest(r);
}

static void type(rig *r, const char *text) {
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    viewer_take_event(&r->viewer, &event);
    rest(r);
}

static void enter(rig *r, const char *text) {
    type(r, text);
    chord(r, SDLK_RETURN, 0);
}

static void choose(rig *r, const char *name) {
    click_control(r, name);
    rest(r);
}

static void from_menu(rig *r, const char *name) {
    chord(r, SDLK_F10, 0);
    choose(r, name);
}

static const char *open_name(rig *r) {
    return path_name(workbench_file(&r->bench, r->bench.current));
}

static ui_dialog *uppermost(rig *r) {
    CHECK(r->viewer.dialogs.count);
    return &r->viewer.dialogs.open[r->viewer.dialogs.count - 1].ui;
}

/* Whether it then quits. */
static bool quits_on(rig *r, SDL_Event event) {
    bool goes_on = true;
    viewer_take_event(&r->viewer, &event);
    while ((goes_on = viewer_step(&r->viewer)) && viewer_is_busy(&r->viewer))
        continue;
    return !goes_on;
}

static const SDL_Event close_button = {
    .window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}};
static const SDL_Event return_key = {.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}};

TEST(escape_never_quits_and_a_modified_key_is_not_the_plain_one) {
    static const SDL_Keycode keys[] = {SDLK_v,  SDLK_2,      SDLK_SPACE, SDLK_TAB,
                                       SDLK_F1, SDLK_PERIOD, SDLK_F10,   SDLK_x};
    static const Uint16 mods[] = {KMOD_LCTRL, KMOD_LALT, KMOD_LGUI};
    rig *r = begin();
    const viewer *v = &r->viewer;
    for (size_t i = 0; i < SWARD_COUNT(keys) * SWARD_COUNT(mods); i++) {
        chord(r, keys[i / SWARD_COUNT(mods)], mods[i % SWARD_COUNT(mods)]);
        CHECK(!settings_view(&r->workspace.settings) && r->bench.current == SCENE_TERRAIN &&
              v->is_paused);
        CHECK(!v->panel.is_open && !v->shows_keys && !v->dialogs.count &&
              r->bench.context.time == 0);
        CHECK(control_named(r, "Pan").is_lit);
    }
    chord(r, SDLK_ESCAPE, 0);
    chord(r, SDLK_ESCAPE, 0);
    CHECK(!v->has_quit);
    finish(r);
}

TEST(the_keyboard_alone_saves_under_a_name_and_is_asked_before_replacing) {
    rig *r = begin();
    put_file("taken.sward", "mine");
    const uint64_t taken = file_hash("taken.sward");
    chord(r, SDLK_F10, 0);
    for (int32_t i = 0; i < 20 && !control_named(r, "menu:Save as").is_focused; i++)
        chord(r, SDLK_DOWN, 0);
    chord(r, SDLK_RETURN, 0);
    enter(r, "taken");
    CHECK(find_control(r, "Replace") && file_hash("taken.sward") == taken);
    chord(r, SDLK_ESCAPE, 0);
    CHECK(file_hash("taken.sward") == taken);
    chord(r, SDLK_RETURN, 0);
    chord(r, SDLK_RETURN, 0);
    CHECK(!r->viewer.dialogs.count && file_hash("taken.sward") == work_hash(r, SCENE_TERRAIN));
    CHECK(file_hash("taken.sward.bak") == taken);

    chord(r, SDLK_s, KMOD_CTRL | KMOD_SHIFT);
    choose(r, "New folder");
    enter(r, "caves");
    enter(r, "c\xC3\xB4te");
    CHECK(file_exists("caves/c\xC3\xB4te.sward"));
    from_menu(r, "Recent files");
    choose(r, "taken.sward");
    assert_string_equal(open_name(r), "taken.sward");
    finish(r);
}

TEST(each_way_of_closing_unsaved_work_asks) {
    static const SDL_Keycode keys[] = {SDLK_q, SDLK_w, SDLK_n, SDLK_o};
    rig *r = begin();
    put_file("other.json", SQUARE);
    edit_work(r);
    settle(r);
    const uint64_t work = work_hash(r, SCENE_TERRAIN);
    for (size_t i = 0; i <= SWARD_COUNT(keys); i++) {
        if (i == SWARD_COUNT(keys))
            CHECK(!quits_on(r, close_button));
        else
            chord(r, keys[i], KMOD_CTRL);
        if (find_control(r, "other.json"))
            choose(r, "other.json");
        CHECK(find_control(r, "dialog:Save") && find_control(r, "Discard"));
        choose(r, "Cancel");
        CHECK(work_is_unsaved(r, SCENE_TERRAIN) && work_hash(r, SCENE_TERRAIN) == work);
    }
    chord(r, SDLK_o, KMOD_CTRL);
    choose(r, "other.json");
    choose(r, "dialog:Save");
    CHECK(file_hash("level.sward") == work && !strcmp(open_name(r), "other.json"));

    edit_work(r);
    chord(r, SDLK_n, KMOD_CTRL);
    choose(r, "Discard");
    CHECK(!strcmp(open_name(r), "untitled.sward") && !file_exists("other-unsaved.sward") &&
          !file_exists("other.sward"));
    finish(r);
}

TEST(quitting_asks_about_each_scene_and_a_failed_save_stays) {
    rig *r = begin();
    edit_work(r);
    obey(r, "open model.gltf");
    edit_work(r);
    CHECK(!quits_on(r, close_button) && r->bench.current == SCENE_MODEL);
    choose(r, "Discard");
    CHECK(r->bench.current == SCENE_TERRAIN && rename("level.sward", "moved") == 0 &&
          mkdir("level.sward", 0700) == 0);
    CHECK(!quits_on(r, return_key) && r->viewer.message_is_bad && !r->viewer.dialogs.count);
    CHECK(document_is_at_risk(r->bench.slots[SCENE_MODEL].scene.document, &r->workspace));

    CHECK(rmdir("level.sward") == 0 && rename("moved", "level.sward") == 0);
    CHECK(!quits_on(r, close_button));
    CHECK(!quits_on(r, return_key) && !work_is_unsaved(r, SCENE_TERRAIN));
    chord(r, SDLK_LEFT, 0);
    problem why;
    CHECK(quits_on(r, return_key) && workbench_rescue(&r->bench, &why));
    CHECK(!file_exists("model-unsaved.glb") && !file_exists("model.glb"));
    finish(r);
}

TEST(a_signal_puts_work_aside_even_while_the_question_stands) {
    rig *r = begin();
    edit_work(r);
    CHECK(!quits_on(r, close_button));
    const uint64_t work = work_hash(r, SCENE_TERRAIN);
    CHECK(quits_on(r, (SDL_Event){.type = SDL_QUIT}) && take_rescues(work));
    finish(r);
}

TEST(work_is_not_discarded_for_a_file_that_fails_to_open) {
    rig *r = begin();
    put_file("other.json", SQUARE);
    edit_work(r);
    chord(r, SDLK_o, KMOD_CTRL);
    choose(r, "other.json");
    put_file("other.json", "[[[");
    choose(r, "Discard");
    CHECK(r->viewer.message_is_bad &&
          document_is_at_risk(viewer_scene(&r->viewer)->document, &r->workspace));
    finish(r);
}

TEST(a_new_world_is_ready_to_sculpt_and_asks_for_a_name) {
    rig *r = begin();
    from_menu(r, "New world");
    chord(r, SDLK_F5, 0);
    CHECK(!workbench_problem(&r->bench, 0) && !work_is_unsaved(r, SCENE_VOXEL));
    workbench_finish(&r->bench);
    click_at(r, 320, 160);
    CHECK(work_is_unsaved(r, SCENE_VOXEL) && !file_exists("untitled.swvox"));
    chord(r, SDLK_s, KMOD_CTRL);
    enter(r, "lawn");
    CHECK(!work_is_unsaved(r, SCENE_VOXEL) && reopen(r, "lawn.swvox"));
    finish(r);
}

TEST(export_has_a_format_options_and_a_destination) {
    rig *r = begin();
    put_file("game/level.obj", "mine");
    chord(r, SDLK_e, KMOD_CTRL | KMOD_SHIFT);
    choose(r, "Format");
    CHECK(control_named(r, "glTF, in one file").is_lit && !control_named(r, "Level").is_lit);
    choose(r, "Wavefront OBJ");
    choose(r, "Folder");
    choose(r, "game");
    choose(r, "Use this folder");
    choose(r, "dialog:Scale");
    enter(r, "fish");
    CHECK(uppermost(r)->notice[0] &&
          settings_number(&r->workspace.settings, &SET_EXPORT_SCALE) == 1);
    choose(r, "dialog:Scale");
    enter(r, "1000");
    choose(r, "dialog:Bake the shade");
    CHECK(!settings_index(&r->workspace.settings, &SET_EXPORT_SHADE));
    choose(r, "dialog:Export");
    choose(r, "Replace");
    sward_buffer obj;
    problem why;
    CHECK(file_read("game/level.obj", &obj, &why) && strstr(obj.items, "\nv 160000 "));
    sward_buffer_destroy(&obj);

    chord(r, SDLK_e, KMOD_CTRL | KMOD_SHIFT);
    chord(r, SDLK_a, KMOD_CTRL);
    enter(r, "typed.json");
    CHECK(file_exists("game/typed.json"));
    finish(r);
}

TEST(odd_names_stay_text_and_open) {
    path longest = path_of(NULL);
    memset(longest.text, 'w', 255);
    const char *const names[] = {"%s%n%41.json",     "--help",     "-o.json",
                                 "a\nb\x1B[2J.json", longest.text, "\xE6\x97\xA5.json",
                                 "\xFF\xC3.json"};
    rig *r = begin();
    for (size_t i = 0; i < SWARD_COUNT(names); i++) {
        const path file = path_join("odd \xFE", names[i]);
        put_file(file.text, SQUARE);
    }
    CHECK(mkfifo("odd \xFE/0 pipe.png", 0600) == 0);
    for (size_t i = 0; i < SWARD_COUNT(names); i++) {
        chord(r, SDLK_o, KMOD_CTRL);
        if (!i)
            enter(r, "odd");
        assert_int_equal(uppermost(r)->row_count, SWARD_COUNT(names));
        for (size_t k = 0; k <= i; k++)
            chord(r, SDLK_DOWN, 0);
        chord(r, SDLK_RETURN, 0);
        assert_string_equal(open_name(r), names[i]);
    }
    from_menu(r, "Recent files");
    for (size_t k = 0; k < 4; k++)
        chord(r, SDLK_DOWN, 0);
    chord(r, SDLK_RETURN, 0);
    assert_string_equal(open_name(r), names[3]);
    finish(r);
}

static size_t count_thumbnails(const rig *r) {
    size_t count = 0;
    for (size_t i = 0; i < MOST_THUMBNAILS; i++)
        count += gfx_texture_exists(&r->viewer.thumbnails.items[i].texture);
    return count;
}

TEST(a_large_folder_is_listed_in_slices_and_only_rows_in_sight_are_decoded) {
    enum { FILES = 20000 };
    rig *r = begin();
    put_file("many/0.pgm", "P5 30000 4000 255 ");
    for (int32_t i = 1; i < FILES; i++) {
        char name[32];
        snprintf(name, sizeof name, "many/%d.pgm", (int)i);
        CHECK(link("skin.pgm", name) == 0);
    }
    chord(r, SDLK_o, KMOD_CTRL);
    type(r, "many");
    SDL_Event event = return_key;
    viewer_take_event(&r->viewer, &event);
    int32_t turns = 0;
    for (; !jobs_run(&r->bench.jobs, 0); turns++)
        continue;
    rest(r);
    CHECK(turns > 50 && uppermost(r)->row_count == FILES);
    const size_t first = count_thumbnails(r);
    CHECK(first >= 2 && first < 8 && find_control(r, "2.pgm"));
    const int64_t calls = r->counts.calls;
    rest(r);
    assert_int_equal(r->counts.calls, calls);

    const ui_rect row = control_named(r, "2.pgm").box;
    swipe(r, row.x + 50, row.y + 10, 0, -400);
    CHECK(!find_control(r, "2.pgm") && find_control(r, "12.pgm"));
    chord(r, SDLK_UP, 0);
    CHECK(find_control(r, "19999.pgm") && count_thumbnails(r) < 24);
    type(r, "1234");
    assert_int_equal(uppermost(r)->row_count, 12);
    finish(r);
}

TEST(the_browser_outlives_any_allocation_that_fails) {
    rig *r = begin();
    int64_t nth = 0;
    do {
        thumbnails_destroy(&r->viewer.thumbnails);
        r->counts.failing_call = r->counts.calls + ++nth;
        chord(r, SDLK_i, KMOD_CTRL);
        CHECK(find_control(r, "skin.pgm") || strstr(uppermost(r)->notice, "memory"));
        chord(r, SDLK_ESCAPE, 0);
    } while (r->counts.calls >= r->counts.failing_call);
    r->counts.failing_call = 0;
    CHECK(nth > 10 && count_thumbnails(r) == 2);
    finish(r);
}

static void take_picked(viewer *v, const char *file, size_t tag) {
    viewer_say(v, "%zu %s", tag, file);
}

static void pick_elsewhere(viewer *v, const file_question *q) {
    viewer_say(v, "%s", q->title);
}

TEST(a_picker_stands_in_for_the_browser) {
    rig *r = begin();
    viewer *v = &r->viewer;
    v->dialogs.picker = pick_elsewhere;
    viewer_pick_file(v, &(file_question){"Sky", PICK_IMAGE, take_picked, .tag = 7});
    CHECK(!v->dialogs.count && !strcmp(v->message.text, "Sky"));
    viewer_file_picked(v, "a.png");
    viewer_file_picked(v, "b.png");
    assert_string_equal(v->message.text, "7 a.png");
    chord(r, SDLK_s, KMOD_CTRL | KMOD_SHIFT);
    enter(r, "../named");
    CHECK(file_exists("named.sward"));
    finish(r);
}

static bool overlap(ui_rect a, ui_rect b) {
    return a.x + 0.5F < b.x + b.width && b.x + 0.5F < a.x + a.width &&
           a.y + 0.5F < b.y + b.height && b.y + 0.5F < a.y + a.height;
}

static void check_layout(rig *r) {
    const ui_canvas *c = &r->viewer.canvas;
    const float least = c->is_for_fingers ? UI_FINGER : 24;
    const ui_dialog *d = uppermost(r);
    CHECK(!d->row_count || d->list.height >= d->row_height);
    CHECK(d->shape != UI_MENU || ui_dialog_overflow(d) == 0);
    CHECK(d->shape != UI_MENU || !overlap(d->frame, find_control(r, "bar:Menu")->box));
    for (const ui_control *a = c->controls; a < c->controls + c->control_count; a++) {
        if (a->layer < UI_LAYER_MENU || a->kind == UI_KIND_SURFACE)
            continue;
        const ui_rect box = a->box;
        bool is_sound =
            !a->is_clipped && box.x >= 0 && box.y >= 0 && box.x + box.width <= c->width &&
            box.y + box.height <= c->height &&
            (!ui_is_pressable(a) || a->is_partial || fminf(box.width, box.height) > least - 0.1F);
        for (const ui_control *b = c->controls; b < a; b++)
            is_sound &= b->layer != a->layer || b->kind == UI_KIND_SURFACE || !overlap(box, b->box);
        if (!is_sound)
            fail_msg("at %gx%g: %s", (double)c->width, (double)c->height,
                     ui_describe_control(c, a).text);
    }
}

TEST(every_dialog_fits_every_window) {
    static const int sizes[][2] = {{320, 500}, {360, 640}, {640, 300}, {1280, 720}};
    static const char *const ways[][3] = {{"menu:Open"},
                                          {"Recent files"},
                                          {"New shader"},
                                          {"Shader tools"},
                                          {"Import art"},
                                          {"Save as", "New folder"},
                                          {"Save as", "dialog:Save"},
                                          {"menu:Export", "Format"},
                                          {"menu:Export", "Folder"},
                                          {"menu:Export", "dialog:Scale"},
                                          {"Quit"}};
    rig *r = begin();
    edit_work(r);
    for (size_t i = 0; i < 2 * SWARD_COUNT(sizes); i++) {
        SDL_SetWindowSize(r->bench.gfx.window, sizes[i / 2][0], sizes[i / 2][1]);
        obey(r, i % 2 ? "set ui.touch true" : "set ui.touch false");
        for (size_t way = 0; way < SWARD_COUNT(ways); way++) {
            chord(r, SDLK_F10, 0);
            check_layout(r);
            for (const char *const *name = ways[way]; *name; name++) {
                (i % 2 ? tap_control : click_control)(r, *name);
                rest(r);
                check_layout(r);
            }
            viewer_close_dialogs(&r->viewer);
        }
    }
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(escape_never_quits_and_a_modified_key_is_not_the_plain_one),
        IN_SCRATCH(the_keyboard_alone_saves_under_a_name_and_is_asked_before_replacing),
        IN_SCRATCH(each_way_of_closing_unsaved_work_asks),
        IN_SCRATCH(quitting_asks_about_each_scene_and_a_failed_save_stays),
        IN_SCRATCH(a_signal_puts_work_aside_even_while_the_question_stands),
        IN_SCRATCH(work_is_not_discarded_for_a_file_that_fails_to_open),
        IN_SCRATCH(a_new_world_is_ready_to_sculpt_and_asks_for_a_name),
        IN_SCRATCH(export_has_a_format_options_and_a_destination),
        IN_SCRATCH(odd_names_stay_text_and_open),
        IN_SCRATCH(a_large_folder_is_listed_in_slices_and_only_rows_in_sight_are_decoded),
        IN_SCRATCH(the_browser_outlives_any_allocation_that_fails),
        IN_SCRATCH(a_picker_stands_in_for_the_browser),
        IN_SCRATCH(every_dialog_fits_every_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
