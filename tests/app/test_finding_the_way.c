/* Going back to the demos, finding a new slider, and slips at the console. */
#include "app/picture.h"
#include "rig.h"
#include "touch.h"

#define TRIANGLE_GLTF                                                                          \
    "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"                               \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"                       \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}]," \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"      \
    "\"uri\":\"data:application/octet-stream;base64,"                                          \
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}"

static void press_with_control(rig *r, SDL_Keycode key) {
    send_event(
        r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = KMOD_LCTRL}}});
}

static sward_image picture_of(rig *r) {
    sward_image image;
    problem why;
    settle(r);
    workbench_finish(&r->bench);
    CHECK(picture_take(&r->bench, &image, &why));
    return image;
}

static bool shows(rig *r, const sward_image *wanted) {
    sward_image now = picture_of(r);
    const bool is_same = !memcmp(now.pixels, wanted->pixels, sward_image_bytes(wanted));
    sward_image_destroy(&now);
    return is_same;
}

TEST(closing_a_file_brings_back_each_demo_as_it_was) {
    const char *const files[SCENE_COUNT][2] = {{"square.json", "[[[0,0],[9,0],[9,9],[0,9]]]"},
                                               {"hill.pgm", "P2 2 2 9 0 3 6 9\n"},
                                               {"triangle.gltf", TRIANGLE_GLTF}};
    rig *r = start(NULL);
    obey(r, "set view normals");
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        press(r, SDLK_1 + (SDL_Keycode)id);
        sward_image demo = picture_of(r);
        put_file(files[id][0], files[id][1]);
        drop(r, files[id][0]);
        if (id == SCENE_VOXEL) { /* it is a heightmap */
            press(r, SDLK_DOWN);
            press(r, SDLK_RETURN);
        }
        send_event(r, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
        CHECK(!shows(r, &demo));
        press_with_control(r, SDLK_w);
        CHECK(shows(r, &demo) && !strstr(r->viewer.title, files[id][0]));
        sward_image_destroy(&demo);
    }
    finish(r);
}

TEST(closing_puts_unsaved_work_aside) {
    put_file("cave.sward", "{\"format\":\"sward\",\"version\":1}");
    rig *r = start("cave.sward");
    obey(r, "set border.width 7");
    r->viewer.never_quits = true;
    obey(r, "close");
    CHECK(viewer_is_unsaved(&r->viewer) && r->viewer.message_is_bad);
    r->viewer.never_quits = false;
    obey(r, "close");
    CHECK(file_exists("cave-unsaved.sward") && !viewer_is_unsaved(&r->viewer));
    CHECK_HAS(r->viewer.message.text, "cave-unsaved.sward");
    finish(r);
}

TEST(save_does_not_pass_settings_off_as_a_mesh_or_a_picture) {
    rig *r = start(NULL);
    obey(r, "save level.obj");
    CHECK_HAS(r->viewer.message.text, "`export` writes a mesh");
    obey(r, "save level.PNG");
    CHECK_HAS(r->viewer.message.text, "`screenshot` writes a picture");
    obey(r, "save mine.ini");
    CHECK(!file_exists("level.obj") && !file_exists("level.PNG") && file_exists("mine.ini"));
    finish(r);
}

TEST(a_new_slider_is_announced_and_in_sight) {
    rig *r = start(NULL);
    press(r, SDLK_1);
    put_file(
        "mine/terrain/sky.glsl",
        "#ifdef VERTEX\nvoid main() { gl_Position = vec4(0.0); }\n#else\n"
        "uniform float u_red; // range 0 1\nvoid main() { gl_FragColor = vec4(u_red); }\n#endif\n");
    for (int32_t i = 0; i < 500 && !settings_find(&r->workspace.settings, "u_red"); i++) {
        SDL_Delay(10);
        viewer_step(&r->viewer);
    }
    CHECK_HAS(r->viewer.message.text, "u_red is now a setting");
    press(r, SDLK_TAB);
    CHECK(r->viewer.panel.scroll > 0 && !control_named(r, "panel:Red").is_partial);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(closing_a_file_brings_back_each_demo_as_it_was),
        IN_SCRATCH(closing_puts_unsaved_work_aside),
        IN_SCRATCH(save_does_not_pass_settings_off_as_a_mesh_or_a_picture),
        IN_SCRATCH(a_new_slider_is_announced_and_in_sight)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
