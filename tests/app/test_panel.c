/* The panel, under a mouse and under a finger. */
#include <stdio.h>
#include <string.h>

#include "core/slots.h"
#include "panel_rig.h"
#include "ui/colour_picker.h"
#include "work.h"

static rig *open_panel(size_t id, int32_t width, int32_t height, bool is_for_fingers) {
    put_small_work();
    rig *r = start_sized(small_work[id], width, height);
    obey(r, is_for_fingers ? "set ui.touch true" : "set ui.touch false");
    obey(r, "set view albedo");
    reach(r, "Search");
    return r;
}

static const setting *named(const rig *r, const char *name) {
    return settings_find(&r->workspace.settings, name);
}

static double number(const rig *r, const char *name) {
    return setting_now(named(r, name))->n[0];
}

static bool shows(const rig *r, const char *label) {
    return ui_find_control(&r->viewer.canvas, "panel", label) != NULL;
}

static bool shows_text(const rig *r, const char *group, const char *part) {
    const ui_canvas *c = &r->viewer.canvas;
    for (size_t i = 0; i < c->control_count; i++)
        if (!strcmp(c->controls[i].group, group) && strstr(c->controls[i].label, part))
            return true;
    return false;
}

static void search(rig *r, const char *words) {
    send_event(
        r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_f, .mod = KMOD_LCTRL}}});
    type_text(r, words);
    press(r, SDLK_RETURN);
}

static void enter(rig *r, const char *label, const char *text) {
    use(r, label);
    type_text(r, text);
    press(r, SDLK_RETURN);
}

TEST(groups_fold_and_each_kind_of_setting_is_set_and_reset) {
    rig *r = open_panel(SCENE_TERRAIN, 640, 400, false);
    use(r, "Art");
    CHECK(!shows(r, "Fill") && !shows(r, "Overhang"));
    use(r, "Border");
    const ui_rect track = reach(r, "Overhang").box;
    click_at(r, track.x + track.width - 1, track.y + 2);
    CHECK(number(r, "border.outset") == 1);
    use(r, "Reset Overhang");
    CHECK(!named(r, "border.outset")->is_set && !shows(r, "Reset Overhang"));
    use(r, "Corners");
    use(r, setting_choice(&SET_BORDER_CORNERS, 1).text);
    CHECK(number(r, "border.corners") == 1);
    reach(r, "Rock from");
    use(r, "Choose by slope");
    CHECK(number(r, "border.by_slope") == 0 && !shows(r, "Rock from"));

    enter(r, "Width value", "12,5");
    CHECK(number(r, "border.width") == 12.5);
    enter(r, "Width value", "wide");
    CHECK(number(r, "border.width") == 12.5 && r->viewer.message_is_bad);
    use(r, "Width value");
    type_text(r, "3");
    press(r, SDLK_3); /* which would otherwise switch scenes */
    press(r, SDLK_ESCAPE);
    CHECK(number(r, "border.width") == 12.5 && r->bench.current == SCENE_TERRAIN);
    use(r, "Log");
    CHECK(shows_text(r, "panel", "border.width takes"));
    finish(r);
}

TEST(a_colour_is_picked_or_typed) {
    rig *r = open_panel(SCENE_TERRAIN, 640, 400, false);
    search(r, "HIGH sky");
    CHECK(!shows(r, "Low sky"));
    use(r, "High sky");
    const ui_rect square = reach(r, "Saturation and value").box;
    click_at(r, square.x + square.width - 1, square.y + 1);
    const ui_rect hues = reach(r, "Hue").box;
    click_at(r, hues.x + 1, hues.y + hues.height / 2);
    const setting *sky = named(r, "u_sky_top");
    assert_string_equal(setting_format(sky, setting_get(sky)).text, "#ff0000");
    enter(r, "High sky value", "12aB9c");
    assert_string_equal(setting_format(sky, setting_get(sky)).text, "#12ab9c");
    finish(r);

    for (int32_t i = 0; i < 16 * 16 * 16; i++) {
        const double rgb[3] = {(i & 15) / 15.0, (i >> 4 & 15) / 15.0, (i >> 8) / 15.0};
        float hsv[3] = {0.5F, 0.5F, 0.5F};
        double back[3];
        colour_follow(rgb, hsv);
        colour_from_hsv(hsv, back);
        assert_int_equal(colour_packed(back), colour_packed(rgb));
    }
}

TEST(a_swipe_from_a_slider_scrolls_and_a_sideways_one_slides) {
    rig *r = open_panel(SCENE_TERRAIN, 360, 640, true);
    const ui_rect frame = panel_frame(&r->viewer.panel);
    CHECK(frame.y >= 320 && frame.width == 360);
    use(r, "Border");
    const ui_rect before = reach(r, "Overhang").box;
    const double usual = number(r, "border.outset");
    swipe(r, before.x + 100, before.y + 30, 5, -40);
    CHECK(!named(r, "border.outset")->is_set);
    const ui_rect after = reach(r, "Overhang").box;
    CHECK_NEAR(after.y, before.y - 40, 1);
    swipe(r, after.x + 10, after.y + 10, 20, 3);
    CHECK(number(r, "border.outset") > usual && number(r, "border.outset") < usual + 0.2);
    use(r, "Overhang value");
    type_text(r, "0.125");
    tap_control(r, "Set");
    CHECK(number(r, "border.outset") == 0.125);

    use(r, "Display");
    const ui_rect scale = reach(r, "Size of controls").box;
    swipe(r, scale.x + 150, scale.y + 20, 0, -60);
    CHECK(!named(r, "ui.scale")->is_set);
    obey(r, "set ui.scale 3");
    const ui_rect close = control_named(r, "panel:Close").box;
    CHECK(close.x >= 0 && close.x + close.width <= r->viewer.canvas.width);
    tap_control(r, "panel:Close");
    CHECK(!r->viewer.panel.is_open);
    finish(r);
}

TEST(a_costly_slider_waits_until_it_is_let_go) {
    rig *r = open_panel(SCENE_VOXEL, 360, 640, true);
    search(r, "bearing");
    const ui_rect track = reach(r, "Sun bearing").box;
    finger(r, SDL_FINGERDOWN, 1, track.x + 1, track.y + 1);
    finger(r, SDL_FINGERMOTION, 1, 350, track.y);
    CHECK(!named(r, "sun.azimuth")->is_set);
    finger(r, SDL_FINGERUP, 1, 350, track.y);
    CHECK(number(r, "sun.azimuth") == 360);
    finish(r);
}

TEST(reset_all_goes_past_what_the_document_stored) {
    rig *r = open_panel(SCENE_TERRAIN, 640, 400, false);
    const double usual[2] = {setting_default(named(r, "border.width"))->n[0],
                             number(r, "border.outset")};
    obey(r, "set border.width 3.25");
    obey(r, "set border.outset 0.9");
    obey(r, "save kept.sward");
    obey(r, "close");
    obey(r, "open kept.sward");
    CHECK(number(r, "border.width") == 3.25 && !named(r, "border.width")->is_set);
    put_file("none.settings", "version = 1\n");
    obey(r, "load none.settings");
    CHECK(number(r, "border.width") == 3.25);
    use(r, "Reset all");
    CHECK(number(r, "border.width") == usual[0] && viewer_is_unsaved(&r->viewer));
    send_event(
        r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_z, .mod = KMOD_LCTRL}}});
    CHECK(number(r, "border.width") == 3.25 && !viewer_is_unsaved(&r->viewer));
    use(r, "Reset all");
    obey(r, "save kept.sward");
    obey(r, "close");
    obey(r, "open kept.sward");
    CHECK(number(r, "border.width") == usual[0] && number(r, "border.outset") == usual[1]);
    finish(r);
}

TEST(it_shows_what_applies_to_the_tool_and_the_document) {
    rig *r = open_panel(SCENE_VOXEL, 640, 720, false);
    use(r, "Terrain");
    CHECK(shows(r, "Snow above") && !shows(r, "Kind of land") && !shows(r, "Brush radius"));
    click_control(r, "toolbar:Dig");
    CHECK(shows(r, "Brush radius") && !shows(r, "Stamp shape"));
    search(r, "stamp");
    CHECK(shows(r, "Stamp shape") && !shows(r, "Snow above"));
    finish(r);
}

TEST(a_label_is_explained_to_a_mouse_and_to_a_finger) {
    rig *r = open_panel(SCENE_TERRAIN, 640, 400, false);
    search(r, "sway");
    const ui_rect box = reach(r, "Sway of grass").box;
    send_event(r, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                         .x = (Sint32)box.x + 9,
                                         .y = (Sint32)box.y + 2}});
    CHECK(shows_text(r, "tooltip", "u_sway: 0 to 1") && shows_text(r, "tooltip", "wind bends"));
    obey(r, "set ui.touch true");
    CHECK(!shows_text(r, "tooltip", "u_sway"));
    use(r, "Sway of grass");
    CHECK(shows_text(r, "tooltip", "u_sway") && !named(r, "u_sway")->is_set);
    finish(r);
}

/* With every group open, from the top of the list to its foot. */
static void check_every_row(rig *r) {
    panel *p = &r->viewer.panel;
    const ui_canvas *c = &r->viewer.canvas;
    for (const setting_entry *each = viewer_scene(&r->viewer)->type->panel->entries; each->label;
         each++)
        if (!each->name)
            panel_open_group(p, each->label, true);
    p->scroll = 0;
    for (bool is_last = false; !is_last; panel_scroll(p, 3)) {
        viewer_draw_overlay(&r->viewer);
        is_last = p->scroll >= p->most_scroll;
        for (const ui_control *each = c->controls; each < c->controls + c->control_count; each++) {
            const bool is_small = each->box.width < UI_FINGER || each->box.height < UI_FINGER;
            if (!strcmp(each->group, "panel") &&
                (each->is_clipped || strchr(each->label, '_') ||
                 (ui_is_pressable(each) && !each->is_partial && is_small)))
                fail_msg("%s", ui_describe_control(c, each).text);
        }
    }
}

TEST(every_setting_has_a_plain_label_that_fits_a_small_phone) {
    rig *r = open_panel(SCENE_TERRAIN, 320, 500, true);
    const settings *all = &r->workspace.settings;
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        const panel_type *type = scene_types[id]->panel;
        for (const setting *each = all->items; each < SWARD_END(*all); each++)
            if (each->scenes & scene_bit(id) &&
                (!setting_entry_named(type->entries, each->name) ||
                 (each->kind == SETTING_FILE && each->definition != &SET_POST &&
                  !slot_named(type, each->name))))
                fail_msg("%s has no label, or no slot", each->name);
        CHECK(reopen(r, small_work[id]));
        viewer_show_scene(&r->viewer, id);
        settle(r);
        check_every_row(r);
    }
    finish(r);

    static const char *const names[][2] = {
        {"u_rim_light", "Rim light"},   {"uFogColor2", "Fog color 2"}, {"iTime", "Time"},
        {"maxUVScale", "Max UV scale"}, {"undertow", "Undertow"},      {"__", "__"}};
    for (size_t i = 0; i < SWARD_COUNT(names); i++)
        assert_string_equal(label_from_name(names[i][0]).text, names[i][1]);
}

TEST(it_is_remembered) {
    rig *r = open_panel(SCENE_TERRAIN, 640, 400, false);
    remembered_load(&r->viewer.remembered, "state");
    use(r, "Art");
    use(r, "Border");
    finish(r);
    r = start(small_work[SCENE_TERRAIN]);
    remembered_load(&r->viewer.remembered, "state");
    viewer_recall_panel(&r->viewer);
    obey(r, "set view albedo");
    CHECK(shows(r, "Width") && !shows(r, "Fill"));
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(groups_fold_and_each_kind_of_setting_is_set_and_reset),
        IN_SCRATCH(a_colour_is_picked_or_typed),
        IN_SCRATCH(a_swipe_from_a_slider_scrolls_and_a_sideways_one_slides),
        IN_SCRATCH(a_costly_slider_waits_until_it_is_let_go),
        IN_SCRATCH(reset_all_goes_past_what_the_document_stored),
        IN_SCRATCH(it_shows_what_applies_to_the_tool_and_the_document),
        IN_SCRATCH(a_label_is_explained_to_a_mouse_and_to_a_finger),
        IN_SCRATCH(every_setting_has_a_plain_label_that_fits_a_small_phone),
        IN_SCRATCH(it_is_remembered)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
