/* Plants in the running program: under the brush, when their file changes, and after a lost
 * context. */
#include "rig.h"

enum { WIDTH = 640, HEIGHT = 360 };

typedef struct patch {
    size_t count;
    double row; /* on average */
} patch;

/* The pixels that have this channel and little else. */
static patch patch_of(rig *r, size_t channel) {
    sward_image image = frame_of(r, WIDTH, HEIGHT);
    patch found = {0};
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const int32_t row = i / WIDTH;
        const uint8_t *p = sward_image_at(&image, i % WIDTH, row);
        if (p[channel] > 30 + 3 * (p[(channel + 1) % 3] + p[(channel + 2) % 3])) {
            found.count++;
            found.row += row;
        }
    }
    sward_image_destroy(&image);
    found.row /= fmax((double)found.count, 1);
    return found;
}

static void put_plant(uint8_t red, uint8_t blue) {
    char text[32];
    snprintf(text, sizeof text, "P3 1 1 255 %d 0 %d\n", red, blue);
    put_file("plant.ppm", text);
}

/* Level ground with red squares on it. */
static rig *start_lawn(void) {
    static const char *const lines[] = {"set quality low",
                                        "set heightmap.height 4",
                                        "set camera.eye 8,16,40",
                                        "set camera.target 8,4,8",
                                        "set plants.density 0",
                                        "set plants.size 1",
                                        "set plants.spacing 2",
                                        "set plants.slope 90",
                                        "set u_wind 0",
                                        "set u_haze 0",
                                        "set voxel.detail 0",
                                        "set brush.radius 16",
                                        "set plants.file ./plant.ppm"};
    sward_buffer lawn = {0};
    sward_buffer_add(&lawn, "P2 16 16 1", strlen("P2 16 16 1"));
    for (size_t i = 0; i < (size_t)16 * 16; i++)
        sward_buffer_add(&lawn, " 1", 2);
    sward_buffer_add(&lawn, "\n", 2);
    put_file("lawn.pgm", (const char *)lawn.items);
    sward_buffer_destroy(&lawn);
    put_plant(UINT8_MAX, 0);
    rig *r = start("lawn.pgm");
    for (size_t i = 0; i < SWARD_COUNT(lines); i++)
        obey(r, lines[i]);
    return r;
}

static void dab(rig *r) {
    SDL_Event event = {.button = {.button = SDL_BUTTON_LEFT, .x = WIDTH / 2, .y = HEIGHT / 2}};
    send_event(r,
               (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = WIDTH / 2, .y = HEIGHT / 2}});
    event.type = SDL_MOUSEBUTTONDOWN;
    send_event(r, event);
    event.type = SDL_MOUSEBUTTONUP;
    send_event(r, event);
}

TEST(they_rise_with_the_brush_and_come_back_with_undo) {
    rig *r = start_lawn();
    const patch before = patch_of(r, 0);
    press(r, SDLK_b);
    dab(r);
    press(r, SDLK_h);
    CHECK(before.count > 1000 && patch_of(r, 0).row < before.row - 2);
    send_event(
        r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_z, .mod = KMOD_LCTRL}}});
    CHECK(patch_of(r, 0).row == before.row);
    finish(r);
}

static bool has_changed(void *user, dependencies *files) {
    const watcher *w = user;
    return watcher_check(w, files, w->next_look);
}

TEST(the_users_own_is_reloaded_and_restored) {
    rig *r = start_lawn();
    const size_t count = patch_of(r, 0).count;
    put_plant(1, UINT8_MAX);
    CHECK(workbench_mark_changes(&r->bench, has_changed, &r->bench.watcher));
    CHECK(count > 1000);
    assert_int_equal(patch_of(r, 0).count, 0);
    assert_int_equal(patch_of(r, 2).count, count);
    workbench_release(&r->bench);
    CHECK(patch_of(r, 2).count == count);

    const int64_t calls = r->counts.calls;
    workbench_update(&r->bench);
    assert_int_equal(r->counts.calls, calls);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SCRATCH(they_rise_with_the_brush_and_come_back_with_undo),
                                       IN_SCRATCH(the_users_own_is_reloaded_and_restored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
