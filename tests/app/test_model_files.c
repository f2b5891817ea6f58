/* The model scene keeps its stamps, and follows the right files, through saves and reloads. */
#include <stdio.h>

#include "rig.h"
#include "scenes/model/document.h"
#include "work.h"

static const model_document *model_of(const rig *r) {
    return (const model_document *)r->bench.slots[SCENE_MODEL].scene.document;
}

static uint8_t red_of(const rig *r) {
    return model_of(r)->asset->model.images.items[0].pixels.pixels[0];
}

static void stamp_middle(rig *r) {
    press(r, SDLK_b);
    send_event(r, (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                         .button = SDL_BUTTON_LEFT,
                                         .x = 320,
                                         .y = 180}});
}

static void follow_files(rig *r) {
    r->bench.watcher.next_look = 0;
    workbench_watch(&r->bench);
    settle(r);
}

TEST(only_the_open_model_s_textures_reload_it) {
    put_model("a.gltf", "a.pgm");
    put_model("b.gltf", "b.pgm");
    put_file("bad.gltf", "{\"asset\":");
    rig *r = start("a.gltf");
    drop(r, "b.gltf");
    drop(r, "bad.gltf");
    stamp_middle(r);
    put_file("a.pgm", "P2 1 1 255 9\n");
    follow_files(r);
    assert_int_equal(model_of(r)->stamps.done, 1);
    put_file("b.pgm", "P2 1 1 255 77\n");
    follow_files(r);
    CHECK(red_of(r) == 77 && file_exists("b-unsaved.glb"));
    finish(r);
}

TEST(a_texture_saved_while_the_model_is_broken_shows_once_that_is_mended) {
    put_model("a.gltf", "a.pgm");
    rig *r = start("a.gltf");
    put_file("a.gltf", "{\"asset\":");
    put_file("a.pgm", "P2 1 1 255 77\n");
    follow_files(r);
    CHECK(workbench_problem(&r->bench, 0) && red_of(r) == 200);
    put_model("a.gltf", "a.pgm");
    put_file("a.pgm", "P2 1 1 255 77\n");
    follow_files(r);
    CHECK(!workbench_problem(&r->bench, 0) && red_of(r) == 77);
    finish(r);
}

TEST(a_saved_model_keeps_its_marks_over_the_user_s_texture) {
    put_model("a.gltf", "a.pgm");
    put_file("mine.pgm", "P2 1 1 255 240\n");
    rig *r = start("a.gltf");
    give_option(r, &OPT_TEXTURE, "mine.pgm");
    obey(r, "reload");
    assert_int_equal(red_of(r), 240);
    stamp_middle(r);
    const uint8_t marked = red_of(r);
    obey(r, "save kept.glb");
    obey(r, "reload");
    CHECK(marked < 100 && red_of(r) == marked && model_of(r)->base.file.is_native);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(only_the_open_model_s_textures_reload_it),
        IN_SCRATCH(a_texture_saved_while_the_model_is_broken_shows_once_that_is_mended),
        IN_SCRATCH(a_saved_model_keeps_its_marks_over_the_user_s_texture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
