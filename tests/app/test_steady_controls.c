/* On a phone's screen: controls keep their places, and a finger does only what was meant. */
#include <math.h>
#include <string.h>

#include "scenes/model/document.h"
#include "scenes/terrain/document.h"
#include "scenes/voxel/settings.h"
#include "touch.h"

static rig *start_phone(const char *file) {
    rig *r = start_sized(file, 360, 640);
    obey(r, "set ui.touch true");
    obey(r, "set quality low");
    obey(r, "set view albedo");
    return r;
}

/* A square from (100, 150) to (260, 310), at one point to a unit. */
static rig *start_on_square(void) {
    put_file("square.json", "[[[100,150],[260,150],[260,310],[100,310]]]");
    rig *r = start_phone("square.json");
    obey(r, "set camera.zoom 1");
    obey(r, "set camera.center 180,320");
    return r;
}

/* Each of these two has its subject at (180, 220). */
static rig *start_on_hill(void) {
    put_file("hill.pgm", "P2 2 2 9 5 5 5 5\n");
    rig *r = start_phone("hill.pgm");
    obey(r, "set brush.radius 2");
    return r;
}

static rig *start_on_cube(void) {
    rig *r = start_on_square();
    obey(r, "set model.shape cube");
    tap_control(r, "Model");
    return r;
}

static const document *document_of(const rig *r) {
    return viewer_scene(&r->viewer)->document;
}

static const sward_splines *shapes_of(const rig *r) {
    return &((const level *)document_of(r))->content.splines;
}

static uint64_t revision_of(const rig *r) {
    return document_of(r)->type->revision(document_of(r)).current;
}

static void tap_middle(rig *r, ui_rect box) {
    tap(r, box.x + box.width / 2, box.y + box.height / 2);
}

static void tap_twice(rig *r, float x, float y) {
    r->viewer.fingers.tapped = 0;
    tap(r, x, y);
    r->viewer.fingers.tapped = INFINITY; /* however slow the machine */
    tap(r, x, y);
}

static void rest(rig *r, float x, float y) {
    r->viewer.fingers.tapped = 0;
    finger(r, SDL_FINGERDOWN, 1, x, y);
    viewer_follow_fingers(&r->viewer, r->viewer.fingers.started + 0.8);
}

static void drag_on(rig *r, float x, float y) {
    finger(r, SDL_FINGERMOTION, 1, x, y);
    finger(r, SDL_FINGERUP, 1, x, y);
}

static void check_places(const rig *r, const ui_toolbar *before) {
    assert_memory_equal(&r->viewer.toolbar, before, sizeof *before);
}

TEST(choosing_a_shape_brings_no_button_under_the_finger) {
    rig *r = start_on_square();
    static const char *const tools[] = {"Edit", "Select"};
    for (size_t i = 0; i < SWARD_COUNT(tools); i++) {
        tap_control(r, tools[i]);
        const ui_toolbar before = r->viewer.toolbar;
        CHECK(control_named(r, "Style: default").is_dim);
        tap_twice(r, 180, 230);
        CHECK(!control_named(r, "Style: default").is_dim && shapes_of(r)->count == 1);
        check_places(r, &before);
        tap_control(r, "Style: default");
        check_places(r, &before);
        tap_control(r, "Style: stone");
        tap_control(r, "Pan");
    }
    finish(r);
}

TEST(a_point_tapped_twice_is_smoothed) {
    rig *r = start_on_square();
    obey(r, "set camera.center 180,235"); /* its lower corners are just above the tray */
    tap_control(r, "Edit");
    const ui_toolbar before = r->viewer.toolbar;
    tap_twice(r, 260, 395);
    check_places(r, &before);
    CHECK(shapes_of(r)->items->nodes.count == 4 && shapes_of(r)->items->nodes.items[2].is_smooth);
    finish(r);
}

TEST(the_pager_stays_put_and_a_swipe_turns_the_page) {
    rig *r = start_on_hill();
    tap_control(r, "Paint");
    const ui_rect pager = control_named(r, "Next page").box;
    const size_t count = r->viewer.tray.count;
    for (size_t i = 1; i <= count; i++) {
        tap_middle(r, pager);
        CHECK(count > 2 && r->viewer.tray.current == i % count);
    }
    const double material = settings_number(&r->workspace.settings, &SET_BRUSH_MATERIAL);
    swipe(r, pager.x - 30, pager.y + 30, -80, 5);
    CHECK(r->viewer.tray.current == 1);
    swipe(r, pager.x - 130, pager.y + 30, 80, 5);
    CHECK(r->viewer.tray.current == 0 && revision_of(r) == 0);
    CHECK(settings_number(&r->workspace.settings, &SET_BRUSH_MATERIAL) == material);
    tap_in_tray(r, "snow");
    CHECK(control_named(r, "snow").is_lit);
    finish(r);
}

TEST(undo_stays_where_it_was_whatever_the_uvs) {
    rig *r = start_on_cube();
    tap_control(r, "Stamp");
    tap(r, 180, 220);
    const ui_toolbar before = r->viewer.toolbar;
    const ui_rect undo = control_named(r, "Undo").box;
    const ui_rect uvs = control_named(r, "UVs: mesh").box;
    for (int32_t i = 1; i < setting_choice_count(&SET_TEXGEN); i++) {
        tap_middle(r, uvs);
        CHECK(settings_index(&r->workspace.settings, &SET_TEXGEN) == i);
        check_places(r, &before);
    }
    tap_middle(r, undo);
    const stamps *marks = &((const model_document *)document_of(r))->stamps;
    CHECK(marks->done == 0 && marks->list.count == 1 && find_control(r, "Shape: cube"));
    finish(r);
}

TEST(a_card_that_comes_under_a_finger_is_not_pressed) {
    rig *r = start_on_square();
    press(r, SDLK_F1);
    const ui_rect close = control_named(r, "Close").box;
    press(r, SDLK_F1);
    finger(r, SDL_FINGERDOWN, 1, close.x + 9, close.y + 9);
    press(r, SDLK_F1);
    finger(r, SDL_FINGERUP, 1, close.x + 9, close.y + 9);
    CHECK(r->viewer.shows_keys);
    tap_control(r, "Close");
    CHECK(!r->viewer.shows_keys);
    finish(r);
}

TEST(a_finger_that_rests_goes_on_as_it_would_have) {
    rig *r = start_on_square();
    tap_control(r, "Edit");
    rest(r, 260, 150);
    drag_on(r, 290, 130);
    CHECK(shapes_of(r)->items->nodes.count == 4);
    CHECK_NEAR(sward_distance(shapes_of(r)->items->nodes.items[1].at, (sward_point){290, 130}), 0,
               0.01);

    tap_control(r, "Dig");
    obey(r, "set edit.brush 10");
    rest(r, 180, 100);
    drag_on(r, 180, 360);
    CHECK(shapes_of(r)->count == 2 || shapes_of(r)->items->ends.count == 2);

    tap_control(r, "Draw");
    tap(r, 30, 80);
    tap(r, 90, 80);
    rest(r, 60, 130);
    drag_on(r, 40, 130);
    const sward_spline *drawn = SWARD_END(*shapes_of(r)) - 1;
    CHECK(drawn->nodes.count == 3 && !control_named(r, "Finish").is_dim);
    finish(r);
}

static void pinch_after_a_slide(rig *r, float slide) {
    r->viewer.fingers.tapped = 0;
    finger(r, SDL_FINGERDOWN, 1, 180, 220);
    finger(r, SDL_FINGERMOTION, 1, 180 - slide, 220);
    r->viewer.fingers.started -= 1;
    finger(r, SDL_FINGERDOWN, 2, 230, 220);
    finger(r, SDL_FINGERMOTION, 2, 235, 220);
    finger(r, SDL_FINGERUP, 1, 180 - slide, 220);
    finger(r, SDL_FINGERUP, 2, 235, 220);
}

/* After a stroke, which must stay. */
static void check_pinch(rig *r, const char *tool) {
    tap_control(r, tool);
    tap(r, 195, 235);
    const uint64_t before = revision_of(r);
    pinch_after_a_slide(r, 10);
    CHECK(before != 0 && revision_of(r) == before);
    pinch_after_a_slide(r, 70);
    CHECK(revision_of(r) != before);
    finish(r);
}

TEST(a_pinch_is_no_stroke_though_its_first_finger_has_slid) {
    check_pinch(start_on_square(), "Dig");
    check_pinch(start_on_hill(), "Dig");
    check_pinch(start_on_cube(), "Stamp");

    rig *r = start_on_square();
    tap_control(r, "Draw");
    tap(r, 30, 80);
    tap(r, 90, 80);
    pinch_after_a_slide(r, 10);
    CHECK(shapes_of(r)->items[1].nodes.count == 2);
    tap(r, 60, 130);
    CHECK(shapes_of(r)->count == 2 && shapes_of(r)->items[1].nodes.count == 3);
    finish(r);
}

/* Empty if there is none. */
static const char *text_of(const rig *r, const char *group) {
    const ui_canvas *c = &r->viewer.canvas;
    for (size_t i = 0; i < c->control_count; i++)
        if (!strcmp(c->controls[i].group, group))
            return c->controls[i].label;
    return "";
}

static void check_hints(rig *r) {
    static const char *const of_desks[] = {"lick", "Enter", "Shift", "--", "drop", "wheel"};
    scene *s = workbench_scene(&r->bench);
    size_t hints = 0;
    tap(r, 5, 100);
    for (size_t action = 0; action < s->type->editor->action_count; action++) {
        const ui_button button = s->type->editor->button(s, &r->bench.context, action);
        if (!button.label[0] || button.tier != UI_TOOLS)
            continue;
        viewer_press_toolbar(&r->viewer, action);
        CHECK(viewer_lay_out_overlay(&r->viewer));
        hints += *text_of(r, "hint") != '\0';
        for (size_t i = 0; i < SWARD_COUNT(of_desks); i++)
            CHECK(!strstr(text_of(r, "hint"), of_desks[i]));
    }
    CHECK(hints > 0);
    finish(r);
}

TEST(hints_speak_of_the_input_in_use_and_no_readout_hides_them) {
    check_hints(start_on_hill());
    check_hints(start_on_cube());
    rig *r = start_on_square();
    obey(r, "set camera.zoom 6"); /* there is ground under the toolbar */
    obey(r, "set camera.center 180,230");
    tap_control(r, "Edit");
    CHECK_HAS(text_of(r, "hint"), "Tap an edge");
    CHECK(!*text_of(r, "readout"));
    tap(r, 180, 320);
    CHECK_HAS(text_of(r, "readout"), "at 180.0, 230.0");
    CHECK_HAS(text_of(r, "hint"), "Tap an edge");
    click_control(r, "Edit");
    CHECK_HAS(text_of(r, "hint"), "Click an edge");
    CHECK(!*text_of(r, "readout"));
    check_hints(r);
}

TEST(the_keypad_types_a_place) {
    static const char *const keys[] = {"X, Y", "1", "9", "Undo", "2", ",", "-", "5", "OK"};
    rig *r = start_on_square();
    tap_control(r, "Select");
    tap(r, 180, 230);
    for (size_t i = 0; i < SWARD_COUNT(keys); i++)
        tap_control(r, keys[i]);
    CHECK(sward_same(shapes_of(r)->items->nodes.items->at, (sward_point){12, -5}));
    finish(r);
}

/* As a start with a running clock, and this state file. */
static bool is_welcomed(rig *r) {
    viewer *v = &r->viewer;
    remembered_destroy(&v->remembered);
    remembered_load(&v->remembered, "state");
    v->welcome_left = 0;
    viewer_offer_welcome(v);
    v->wants_frame = true;
    CHECK(viewer_step(v));
    viewer_follow_welcome(v, 0);
    remembered_save(&v->remembered);
    return find_control(r, "Things to try") != NULL;
}

TEST(the_first_start_shows_a_hint_once_which_takes_no_input) {
    rig *r = start_on_square();
    CHECK(!is_welcomed(r)); /* its time is fixed */
    r->viewer.is_paused = false;
    CHECK(is_welcomed(r));
    const ui_rect tip = control_named(r, "Drag to move the view, and pinch to zoom.").box;
    swipe(r, tip.x + 20, tip.y + 5, 30, 0);
    CHECK_NEAR(settings_number(&r->workspace.settings, &SET_CAMERA_CENTER), 150, 0.01);
    press(r, SDLK_x);
    CHECK(control_named(r, "Dig").is_lit && r->viewer.welcome_left < 4);
    viewer_follow_welcome(&r->viewer, 4);
    press(r, SDLK_h);
    CHECK(!find_control(r, "Things to try") && !is_welcomed(r));
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(choosing_a_shape_brings_no_button_under_the_finger),
        IN_SCRATCH(a_point_tapped_twice_is_smoothed),
        IN_SCRATCH(the_pager_stays_put_and_a_swipe_turns_the_page),
        IN_SCRATCH(undo_stays_where_it_was_whatever_the_uvs),
        IN_SCRATCH(a_card_that_comes_under_a_finger_is_not_pressed),
        IN_SCRATCH(a_finger_that_rests_goes_on_as_it_would_have),
        IN_SCRATCH(a_pinch_is_no_stroke_though_its_first_finger_has_slid),
        IN_SCRATCH(hints_speak_of_the_input_in_use_and_no_readout_hides_them),
        IN_SCRATCH(the_keypad_types_a_place),
        IN_SCRATCH(the_first_start_shows_a_hint_once_which_takes_no_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
