/* Sculpting at low quality, where the cursor is a pass of its own and fine meshes come on demand.
 */
#include "rig.h"

enum { WIDTH = 640, HEIGHT = 360 };

static size_t pixels_changed(rig *r, const sward_image *before) {
    sward_image now = frame_of(r, WIDTH, HEIGHT);
    size_t count = 0;
    for (size_t at = 0; at < sward_image_bytes(&now); at += 4)
        count += memcmp(now.pixels + at, before->pixels + at, 4) != 0;
    sward_image_destroy(&now);
    return count;
}

static void click(rig *r, Uint32 type) {
    send_event(
        r,
        (SDL_Event){
            .button = {.type = type, .button = SDL_BUTTON_LEFT, .x = WIDTH / 2, .y = HEIGHT / 2}});
}

TEST(the_cursor_shows_and_a_dab_is_drawn_and_undone) {
    rig *r = start(NULL);
    obey(r, "set quality low");
    obey(r, "set camera.eye 100,60,170");
    obey(r, "set camera.target 100,10,169");
    press(r, SDLK_2);
    sward_image before = frame_of(r, WIDTH, HEIGHT);

    press(r, SDLK_b);
    send_event(r,
               (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = WIDTH / 2, .y = HEIGHT / 2}});
    const size_t under_cursor = pixels_changed(r, &before);
    assert_in_range(under_cursor, 7000, 20000);

    click(r, SDL_MOUSEBUTTONDOWN);
    click(r, SDL_MOUSEBUTTONUP);
    press(r, SDLK_h);
    CHECK(pixels_changed(r, &before) > under_cursor / 2);
    send_event(
        r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_z, .mod = KMOD_LCTRL}}});
    assert_in_range(pixels_changed(r, &before), 0, under_cursor / 100);
    sward_image_destroy(&before);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SCRATCH(the_cursor_shows_and_a_dab_is_drawn_and_undone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
