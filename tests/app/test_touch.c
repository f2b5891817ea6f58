/* Fingers, the background and a lost context, through SDL's own events. */
#include <glad/gles2.h>
#include <math.h>
#include <string.h>

#include "app/picture.h"
#include "panel_rig.h"
#include "scenes/model/view.h"
#include "scenes/terrain/view.h"

/* A level of 100 by 100 from (270, 130) in the window, at one pixel to a unit. */
static rig *start_on_square(void) {
    put_file("square.json", "[[[0,0],[100,0],[100,100],[0,100]]]");
    rig *r = start("square.json");
    obey(r, "set camera.zoom 1");
    obey(r, "set ui.touch true");
    return r;
}

static bool is_near(const rig *r, setting_id id, size_t part, double expected) {
    return fabs(settings_value(&r->workspace.settings, id).n[part] - expected) < 1e-3;
}

static const sward_spline *square_of(const rig *r) {
    return ((const level *)r->bench.slots[SCENE_TERRAIN].scene.document)->content.splines.items;
}

TEST(one_finger_pans_and_two_pinch_without_editing) {
    rig *r = start_on_square();
    swipe(r, 300, 150, 30, 0);
    send_event(r, (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                         .which = SDL_TOUCH_MOUSEID,
                                         .button = SDL_BUTTON_LEFT}});
    CHECK(is_near(r, &SET_CAMERA_CENTER, 0, 20) && !r->viewer.held);
    press(r, SDLK_x);
    finger(r, SDL_FINGERDOWN, 1, 310, 180);
    finger(r, SDL_FINGERDOWN, 2, 330, 180);
    finger(r, SDL_FINGERMOTION, 1, 290, 180);
    finger(r, SDL_FINGERMOTION, 2, 350, 180);
    finger(r, SDL_FINGERUP, 1, 290, 180);
    finger(r, SDL_FINGERMOTION, 2, 400, 100);
    finger(r, SDL_FINGERUP, 2, 400, 100);
    CHECK(is_near(r, &SET_CAMERA_ZOOM, 0, 3) && is_near(r, &SET_CAMERA_CENTER, 0, 20));
    CHECK(!viewer_is_unsaved(&r->viewer));
    tap(r, 320, 180);
    CHECK(viewer_is_unsaved(&r->viewer));
    press(r, SDLK_h);
    finish(r);
}

TEST(a_finger_drags_a_point_from_beside_it_and_a_rest_deletes_none) {
    rig *r = start_on_square();
    press(r, SDLK_p);
    swipe(r, 270 - 14, 130 - 14, -20, 10);
    const sward_point moved = square_of(r)->nodes.items[0].at;
    CHECK(fabs(moved.x + 20) < 1e-3 && fabs(moved.y - 10) < 1e-3);
    finger(r, SDL_FINGERDOWN, 1, 370, 230);
    assert_int_equal(square_of(r)->nodes.count, 4);
    viewer_follow_fingers(&r->viewer, r->viewer.fingers.started + 1);
    finger(r, SDL_FINGERUP, 1, 370, 230);
    assert_int_equal(square_of(r)->nodes.count, 4);
    finish(r);
}

TEST(fingers_reach_the_panel_and_the_model) {
    rig *r = start_on_square();
    tap_control(r, "Settings");
    use(r, "Display");
    use(r, "View");
    use(r, "albedo");
    CHECK(settings_view(&r->workspace.settings) == VIEW_ALBEDO);
    tap_control(r, "Settings");

    obey(r, "set model.shape sphere");
    tap_control(r, "bar:Model");
    const render_model *e = &((const model_view *)workbench_scene(&r->bench)->view)->geometry.model;
    const double x = settings_value(&r->workspace.settings, &SET_CAMERA_EYE).n[0];
    assert_int_equal(e->picks.count, 0);
    tap(r, 320, 180);
    CHECK(e->picks.count == 1 && is_near(r, &SET_CAMERA_EYE, 0, x));
    swipe(r, 320, 180, 60, 0);
    CHECK(!is_near(r, &SET_CAMERA_EYE, 0, x));
    tap_control(r, "Home");
    CHECK(is_near(r, &SET_CAMERA_EYE, 0, x));
    tap_control(r, "Stamp");
    tap(r, 320, 150);
    assert_int_equal(((const model_document *)workbench_scene(&r->bench)->document)->stamps.done,
                     1);
    finish(r);
}

TEST(the_background_pauses_and_lets_go) {
    rig *r = start_on_square();
    press(r, SDLK_SPACE);
    finger(r, SDL_FINGERDOWN, 1, 100, 100);
    finger(r, SDL_FINGERMOTION, 1, 150, 100);
    const int64_t frames = r->viewer.frames;
    const double time = r->bench.context.time;
    send_event(r, (SDL_Event){.type = SDL_APP_WILLENTERBACKGROUND});
    CHECK(viewer_step(&r->viewer) && !r->viewer.held);
    CHECK(r->viewer.frames == frames && r->bench.context.time == time);
    send_event(r, (SDL_Event){.type = SDL_APP_DIDENTERFOREGROUND});
    CHECK(r->viewer.frames == frames + 1 && r->bench.context.time > time);
    finish(r);
}

static sward_image picture_of(rig *r, size_t id) {
    sward_image image;
    problem why;
    press(r, SDLK_1 + (SDL_Keycode)id);
    workbench_finish(&r->bench);
    CHECK(picture_take(&r->bench, &image, &why) && viewer_is_unsaved(&r->viewer));
    return image;
}

TEST(a_new_context_shows_every_scene_as_it_was_edited) {
    static const SDL_Keycode tools[SCENE_COUNT] = {SDLK_x, SDLK_x, SDLK_b};
    put_file("hill.pgm", "P2 2 2 9 5 5 5 5\n");
    rig *r = start_on_square();
    obey(r, "set model.shape cube");
    obey(r, "set render.scale 0.25");
    obey(r, "set quality low");
    obey(r, "open hill.pgm");
    sward_image before[SCENE_COUNT];
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        press(r, SDLK_1 + (SDL_Keycode)id);
        press(r, tools[id]);
        tap(r, 320, 180);
        before[id] = picture_of(r, id);
    }
    gfx_device *gfx = &r->bench.gfx;
    viewer_lose_context(&r->viewer);
    obey(r, "scene terrain");
    glUseProgram(0); /* the one in use outlives its deletion */
    assert_int_equal(live_gl_objects(), 0);
    SDL_GL_DeleteContext(gfx->context);
    gfx->context = SDL_GL_CreateContext(gfx->window);
    viewer_regain_context(&r->viewer);
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        sward_image after = picture_of(r, id);
        CHECK(!memcmp(after.pixels, before[id].pixels, sward_image_bytes(&after)));
        sward_image_destroy(&after);
        sward_image_destroy(&before[id]);
    }
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(one_finger_pans_and_two_pinch_without_editing),
        IN_SCRATCH(a_finger_drags_a_point_from_beside_it_and_a_rest_deletes_none),
        IN_SCRATCH(fingers_reach_the_panel_and_the_model),
        IN_SCRATCH(the_background_pauses_and_lets_go),
        IN_SCRATCH(a_new_context_shows_every_scene_as_it_was_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
