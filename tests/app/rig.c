#include "rig.h"

#include <glad/gles2.h>
#include <math.h>

#include "app/cli/commands.h"
#include "app/setup.h"

/* Mesa keeps memory until the process ends. The ledger finds the program's own leaks. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_leaks=0";
}

static void take_steps(rig *r) {
    do
        CHECK(viewer_step(&r->viewer));
    while (viewer_is_busy(&r->viewer) && viewer_has_gl(&r->viewer));
}

void settle(rig *r) {
    viewer *v = &r->viewer;
    for (viewer_serve(v); viewer_is_busy(v) && viewer_has_gl(v); viewer_serve(v))
        jobs_serve(&r->bench.jobs);
    viewer_show_news(v);
}

static sward_image draw_scene(rig *r, int32_t width, int32_t height) {
    gfx_target target;
    sward_image image;
    problem why;
    workbench_finish(&r->bench);
    CHECK(gfx_target_create(&r->bench.gfx, width, height, false, &target, &why));
    workbench_draw(&r->bench, &target);
    CHECK(gfx_target_read(&target, &image, &why) && !workbench_problem(&r->bench, 0));
    gfx_target_destroy(&target);
    return image;
}

sward_image frame_of(rig *r, int32_t width, int32_t height) {
    settle(r);
    r->bench.context.viewport.covered = (margins){0};
    return draw_scene(r, width, height);
}

sward_image scene_in_window(rig *r) {
    settle(r);
    return draw_scene(r, r->bench.context.viewport.width, r->bench.context.viewport.height);
}

void give_option(rig *r, const option *o, const char *value) {
    CHECK(r->options.arguments.count < SWARD_COUNT(r->given));
    r->given[r->options.arguments.count++] = (option_value){o, value};
}

bool reopen(rig *r, const char *file) {
    loader l;
    problem why;
    loader_begin(&l, &r->bench, file, ANY_SCENE, LOAD_FIRST);
    return loader_wait(&l, &r->bench, INFINITY, &why) == STEP_DONE;
}

rig *start(const char *file) {
    return start_sized(file, 640, 360);
}

rig *start_sized(const char *file, int32_t width, int32_t height) {
    rig *r = calloc(1, sizeof *r);
    problem why;
    CHECK(r && folder_create("mine", &why));
    ledger_use(&r->counts);
    r->options =
        (options){.width = width, .height = height, .arguments.items = r->given, .has_time = true};
    give_option(r, &OPT_SHADERS, "mine");
    loader first;
    CHECK(setup_workspace(&r->workspace, &r->options, true, &why) == EXIT_DONE);
    CHECK(workbench_create(&r->bench, &r->workspace, &r->options, &why));
    watcher_start(&r->bench.watcher);
    CHECK(command_begin(&r->bench, &first, &r->options, file, false, &why));
    viewer_create(&r->viewer, &r->bench, &r->options);
    viewer_start(&r->viewer, &first, file, INFINITY);
    take_steps(r);
    return r;
}

void finish(rig *r) {
    CHECK(!r->viewer.has_gl_error);
    viewer_destroy(&r->viewer);
    workbench_destroy(&r->bench);
    setup_destroy(&r->workspace);
    ledger_use(NULL);
    assert_int_equal(r->counts.live, 0);
    free(r);
}

void send_event(rig *r, SDL_Event event) {
    CHECK(SDL_PushEvent(&event) == 1);
    take_steps(r);
}

void press(rig *r, SDL_Keycode key) {
    send_event(r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = key}});
}

void drop(rig *r, const char *file) {
    SDL_Event event = {.drop.type = SDL_DROPFILE};
    CHECK(SDL_asprintf(&event.drop.file, "%s", file) > 0); /* the viewer frees it */
    send_event(r, event);
}

void obey(rig *r, const char *command_line) {
    path line = path_of(command_line);
    viewer_obey(&r->viewer, line.text);
    take_steps(r);
}

/* Asks the driver, not the program's own count. */
int32_t live_gl_objects(void) {
    int32_t count = 0;
    for (GLuint name = 1; name < 20000; name++)
        count += glIsProgram(name) + glIsShader(name) + glIsTexture(name) + glIsBuffer(name);
    return count;
}
