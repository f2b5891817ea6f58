/* Toys, textures, passes and clips in the window. */
#include <glad/gles2.h>

#include "app/picture.h"
#include "lib/formats/image/image_file.h"
#include "panel_rig.h"
#include "touch.h"

#define UV "gl_FragCoord.xy / u_resolution"

static void put_colour(const char *file, uint8_t red) {
    sward_buffer png = {0};
    problem why;
    CHECK(sward_png_write(&(sward_image){(uint8_t[4]){red, 0, 0, UINT8_MAX}, 1, 1}, &png, NULL));
    CHECK(file_write(file, &png, &why));
    sward_buffer_destroy(&png);
}

static void put_shader(const char *file, const char *before, const char *colour, int32_t number) {
    char text[512];
    snprintf(text, sizeof text,
             "%s\nconst float N = %d.0;\nvoid main() { gl_FragColor = vec4(%s, 255) / 255.0; }\n",
             before, (int)number, colour);
    put_file(file, text);
}

static void check_colour(rig *r, int32_t red, int32_t green, int32_t blue) {
    sward_image picture;
    problem why;
    settle(r);
    CHECK(picture_take(&r->bench, &picture, &why));
    const uint8_t *seen = picture.pixels;
    if (seen[0] != red || seen[1] != green || seen[2] != blue)
        fail_msg("%d %d %d, not %d %d %d", seen[0], seen[1], seen[2], red, green, blue);
    sward_image_destroy(&picture);
}

static int32_t live_targets(void) {
    int32_t count = 0;
    for (GLuint name = 1; name < 20000; name++)
        count += glIsFramebuffer(name) + glIsRenderbuffer(name);
    return count;
}

/* The toy shows an image's red and a buffer's green, and a pass adds blue. */
static rig *start_lab(void) {
    put_colour("a.png", 10);
    put_shader("buffer.frag", "", "0, N, 0", 20);
    put_shader("toy.frag", "uniform sampler2D u_art; // image a.png\n#iChannel0 \"buffer.frag\"",
               "255.0 * (texture(u_art, vec2(0)) + texture(iChannel0, vec2(0))).rgb", 0);
    put_shader("post.frag", "", "255.0 * texture(u_scene, " UV ").rg, N", 30);
    rig *r = start_sized("toy.frag", 16, 16);
    obey(r, "set post post.frag");
    check_colour(r, 10, 20, 30);
    return r;
}

static bool is_named(void *file, dependencies *files) {
    return dependencies_hold(files, file);
}

static void reload(rig *r, const char *file) {
    path name = path_of(file);
    CHECK(workbench_mark_changes(&r->bench, is_named, name.text));
}

/* The shaders take turns among a few texts, which the driver has compiled before. */
TEST(a_thousand_reloads_leak_nothing) {
    enum { RELOADS = 1000, ROUND = 20 };
    rig *r = start_lab();
    int32_t colour[3] = {10, 20, 30};
    int32_t objects = 0;
    size_t blocks = 0;
    for (int32_t i = 0; i < RELOADS; i++) {
        colour[0] = i % 4 == 0 ? i % ROUND : colour[0];
        colour[1] = i % 4 == 1 ? i % ROUND : colour[1];
        colour[2] = i % 4 == 2 ? i % ROUND : colour[2];
        if (i % 4 == 0)
            put_colour("a.png", (uint8_t)colour[0]);
        else if (i % 4 == 1)
            put_shader("buffer.frag", "", "0, N, 0", colour[1]);
        else if (i % 4 == 2)
            put_shader("post.frag", "", "255.0 * texture(u_scene, " UV ").rg, N", colour[2]);
        reload(r, (const char *[]){"a.png", "buffer.frag", "post.frag", "toy.frag"}[i % 4]);
        if (i % ROUND == 7) {
            obey(r, "set post none");
            obey(r, "set post post.frag");
        }
        check_colour(r, colour[0], colour[1], colour[2]);
        if (i == 2 * ROUND - 1) {
            objects = live_gl_objects() + live_targets();
            blocks = (size_t)r->counts.live;
        }
    }
    assert_int_equal(live_gl_objects() + live_targets(), objects);
    assert_int_equal(r->counts.live, blocks);
    finish(r);
}

TEST(a_lost_context_restores_them) {
    rig *r = start_lab();
    viewer_lose_context(&r->viewer);
    glUseProgram(0); /* which GL would keep */
    assert_int_equal(live_gl_objects() + live_targets(), 0);
    viewer_regain_context(&r->viewer);
    obey(r, "time 0");
    check_colour(r, 10, 20, 30);
    finish(r);
}

TEST(a_steady_frame_allocates_nothing_and_no_pass_needs_no_target) {
    rig *r = start_lab();
    obey(r, "time 1");
    const size_t calls = (size_t)r->counts.calls;
    obey(r, "time 2");
    assert_int_equal(r->counts.calls, calls);
    obey(r, "set post none");
    obey(r, "close");
    assert_int_equal(live_targets(), 0);
    assert_int_equal(r->viewer.stats.draws, 1);
    finish(r);
}

TEST(what_breaks_keeps_its_last_good_picture) {
    rig *r = start_lab();
    for (size_t i = 0; i < 4; i++) {
        const char *file = (const char *[]){"a.png", "buffer.frag", "post.frag", "toy.frag"}[i];
        put_file(file, "broken");
        reload(r, file);
        check_colour(r, 10, 20, 30);
        CHECK(workbench_problem(&r->bench, i));
    }
    finish(r);
}

TEST(a_toy_whose_code_changes_keeps_the_values_that_are_being_tried) {
    put_shader("toy.frag", "uniform float u_red; // range 0 99", "u_red, N, 0", 1);
    rig *r = start_sized("toy.frag", 16, 16);
    obey(r, "set u_red 50");
    put_shader("toy.frag", "uniform float u_red; // range 0 99", "u_red, N, 0", 2);
    reload(r, "toy.frag");
    check_colour(r, 50, 2, 0);
    obey(r, "save toy.frag");
    CHECK(!viewer_is_unsaved(&r->viewer) && !file_exists("toy-unsaved.frag"));
    obey(r, "close");
    obey(r, "open toy.frag");
    check_colour(r, 50, 2, 0);
    finish(r);
}

TEST(a_sampler_has_a_slot_to_drop_on_and_to_clear) {
    put_colour("a.png", 10);
    put_colour("b.png", 99);
    put_file("bad.png", "no picture");
    put_shader("toy.frag", "uniform sampler2D u_wall_art; // image a.png",
               "255.0 * texture(u_wall_art, vec2(0)).rgb", 0);
    rig *r = start("toy.frag");
    drop(r, "b.png");
    click_control(r, "dialog:Wall art");
    check_colour(r, 99, 0, 0);
    press(r, SDLK_TAB);
    viewer_fill_slot(&r->viewer, "u_wall_art", "bad.png");
    check_colour(r, 99, 0, 0);
    CHECK(strstr(r->viewer.message.text, "bad.png") && !workbench_problem(&r->bench, 0));
    click_control(r, "Clear Wall art");
    check_colour(r, 10, 0, 0);
    finish(r);
}

static void use_mouse(rig *r, Uint32 type, int32_t x, int32_t y) {
    send_event(r, type == SDL_MOUSEMOTION
                      ? (SDL_Event){.motion = {type, .x = x, .y = y}}
                      : (SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

TEST(the_mouse_is_as_each_convention_has_it) {
    put_shader("toy.frag", "", "iMouse.x, 128.0 + iMouse.z, 100.0 + sign(iMouse.w) + u_mouse.y", 0);
    rig *r = start_sized("toy.frag", 320, 200);
    check_colour(r, 0, 128, 100);
    use_mouse(r, SDL_MOUSEBUTTONDOWN, 40, 110);
    check_colour(r, 40, 168, 191);
    obey(r, "time 1");
    use_mouse(r, SDL_MOUSEMOTION, 70, 100);
    check_colour(r, 70, 168, 199);
    use_mouse(r, SDL_MOUSEBUTTONUP, 70, 100);
    use_mouse(r, SDL_MOUSEMOTION, 90, 120);
    check_colour(r, 70, 88, 179);
    finish(r);
}

static bool has_bar_after_a_rest(rig *r) {
    r->viewer.last_event -= 10;
    CHECK(viewer_step(&r->viewer) && viewer_lay_out_overlay(&r->viewer));
    return ui_find_control(&r->viewer.canvas, "bar", "Menu") != NULL;
}

TEST(the_bars_leave_a_playing_toy_until_the_mouse_moves) {
    put_shader("toy.frag", "", "N, 0, 0", 5);
    rig *r = start("toy.frag");
    CHECK(has_bar_after_a_rest(r));
    obey(r, "time play");
    CHECK(!has_bar_after_a_rest(r));
    use_mouse(r, SDL_MOUSEMOTION, 300, 200);
    CHECK(viewer_lay_out_overlay(&r->viewer) && ui_find_control(&r->viewer.canvas, "bar", "Menu"));
    obey(r, "set ui.touch true");
    CHECK(has_bar_after_a_rest(r));
    finish(r);
}

TEST(the_menu_begins_a_shader) {
    put_shader("toy.frag", "", "N, 0, 0", 5);
    rig *r = start("toy.frag");
    press(r, SDLK_F10);
    click_control(r, "New shader");
    press(r, SDLK_RETURN);
    CHECK(!strcmp(path_name(workbench_file(&r->bench, SCENE_TOY)), "toy-2.frag"));
    CHECK(settings_find(&r->workspace.settings, "u_breeze") && !workbench_problem(&r->bench, 0));
    finish(r);
}

TEST(a_recording_has_every_frame_at_its_own_rate) {
    put_shader("toy.frag", "", "300.0 * iTime, iFrame, 0", 0);
    rig *r = start_sized("toy.frag", 16, 16);
    obey(r, "record f%d.png");
    r->viewer.is_paused = false;
    while (r->viewer.recording.count < 5)
        CHECK(viewer_step(&r->viewer));
    press(r, SDLK_F9);
    CHECK(!viewer_is_recording(&r->viewer) && !file_exists("f5.png"));
    for (int32_t i = 0; i < 5; i++) {
        char name[16];
        sward_image frame;
        problem why;
        snprintf(name, sizeof name, "f%d.png", (int)i);
        CHECK(workspace_read_image(&r->workspace, name, &frame, &why));
        CHECK(frame.pixels[0] == 10 * i && frame.pixels[1] == i);
        sward_image_destroy(&frame);
    }
    obey(r, clip_can_be_gif() ? "record last.gif" : "record last%d.png");
    finish(r);
    CHECK(file_exists("last.gif") || file_exists("last0.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_thousand_reloads_leak_nothing),
        IN_SCRATCH(a_lost_context_restores_them),
        IN_SCRATCH(a_steady_frame_allocates_nothing_and_no_pass_needs_no_target),
        IN_SCRATCH(what_breaks_keeps_its_last_good_picture),
        IN_SCRATCH(a_toy_whose_code_changes_keeps_the_values_that_are_being_tried),
        IN_SCRATCH(a_sampler_has_a_slot_to_drop_on_and_to_clear),
        IN_SCRATCH(the_mouse_is_as_each_convention_has_it),
        IN_SCRATCH(the_bars_leave_a_playing_toy_until_the_mouse_moves),
        IN_SCRATCH(the_menu_begins_a_shader),
        IN_SCRATCH(a_recording_has_every_frame_at_its_own_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
