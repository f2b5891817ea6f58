#include "rig.h"

#include <glad/gles2.h>

#include "app/commands/commands.h"

/* Mesa keeps memory until the process ends. The ledger finds the program's own leaks. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_leaks=0";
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
        (options){.width = width, .height = height, .inputs.shaders = "mine", .has_time = true};
    CHECK(workbench_create(&r->bench, &r->options, true, &why) == EXIT_DONE);
    CHECK(command_start(&r->bench, &r->options, file, false, &why));
    viewer_start(&r->viewer, &r->bench, &r->options);
    CHECK(viewer_step(&r->viewer));
    return r;
}

void finish(rig *r) {
    CHECK(!r->viewer.has_gl_error);
    viewer_destroy(&r->viewer);
    workbench_destroy(&r->bench);
    ledger_use(NULL);
    assert_int_equal(r->counts.live, 0);
    free(r);
}

void send_event(rig *r, SDL_Event event) {
    CHECK(SDL_PushEvent(&event) == 1 && viewer_step(&r->viewer));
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
    CHECK(viewer_step(&r->viewer));
}

/* Asks the driver, not the program's own count. */
int32_t live_gl_objects(void) {
    int32_t count = 0;
    for (GLuint name = 1; name < 20000; name++)
        count += glIsProgram(name) + glIsShader(name) + glIsTexture(name) + glIsBuffer(name);
    return count;
}
