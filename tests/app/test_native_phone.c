/* What iOS and Android do to a program, done by standing in for SDL's functions and GL's. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */
#include <dlfcn.h>
#include <glad/gles2.h>

#include "lib/base/scalar.h"
#include "work.h"

enum { WIDTH = 96, HEIGHT = 54 };

/* The lifecycle */

static rig *start_edited(uint64_t hashes[SCENE_COUNT]) {
    put_small_work();
    rig *r = start_sized(small_work[SCENE_TERRAIN], WIDTH, HEIGHT);
    r->viewer.is_minimised = true; /* nothing more need be drawn */
    recovery_start(&r->viewer.recovery, &r->bench);
    r->viewer.keeps_recovery = true;
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        viewer_open(&r->viewer, small_work[id]);
        settle(r);
        edit_work(r);
        settle(r);
        hashes[id] = work_hash(r, id);
    }
    return r;
}

/* The program takes no step after it, and so never reads the queue. */
static void announce(Uint32 type) {
    CHECK(SDL_PushEvent(&(SDL_Event){.type = type}) == 1);
    SDL_FlushEvent(type);
}

/* A model that has been read back is not saved as the same bytes. */
static uint64_t model_picture(rig *r) {
    settle(r);
    viewer_show_scene(&r->viewer, SCENE_MODEL);
    r->bench.context.shows_cursors = false;
    sward_image frame = frame_of(r, WIDTH, HEIGHT);
    uint64_t hash = 0;
    for (size_t i = 0; i < (size_t)4 * WIDTH * HEIGHT; i++)
        hash = sward_mix_key(hash, frame.pixels[i]);
    sward_image_destroy(&frame);
    return hash;
}

TEST(unsaved_work_is_on_the_disk_before_the_background_is_entered) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    const uint64_t stamped = model_picture(r);
    settings_put(&r->workspace.settings, &SET_RECOVERY, (setting_value){{0}});
    announce(SDL_APP_WILLENTERBACKGROUND);
    finish(r); /* which puts no work aside */
    CHECK(!take_rescues(hashes[SCENE_TERRAIN]));
    r = start_sized(small_work[SCENE_TERRAIN], WIDTH, HEIGHT);
    r->viewer.is_minimised = true;
    recovery_start(&r->viewer.recovery, &r->bench);
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        viewer_recover(&r->viewer, NULL);
        settle(r);
    }
    for (size_t id = SCENE_TERRAIN; id <= SCENE_VOXEL; id++)
        CHECK(work_is_unsaved(r, id) && work_hash(r, id) == hashes[id]);
    CHECK(work_is_unsaved(r, SCENE_MODEL) && model_picture(r) == stamped);
    viewer_open(&r->viewer, small_work[SCENE_MODEL]);
    CHECK(model_picture(r) != stamped);
    finish(r);
}

TEST(a_save_under_way_is_finished_before_the_background_is_entered) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    r->bench.jobs.has_no_threads = true;
    viewer_save_work(&r->viewer, "a.glb");
    CHECK(r->viewer.service.job && !file_exists("a.glb"));
    announce(SDL_APP_WILLENTERBACKGROUND);
    CHECK(file_hash("a.glb") == hashes[SCENE_MODEL] && !work_is_unsaved(r, SCENE_MODEL));
    CHECK(!r->viewer.recovery.slots[SCENE_MODEL].copy.file.text[0]);
    finish(r);
}

TEST(the_last_keys_typed_in_a_shader_outlive_the_background) {
    put_small_work();
    put_file("toy.frag", "void main() { gl_FragColor = vec4(1.0); }\n");
    rig *r = start("toy.frag");
    recovery_start(&r->viewer.recovery, &r->bench);
    viewer_edit_shader(&r->viewer, "toy.frag:1");
    viewer_take_event(&r->viewer, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "//new"}});
    announce(SDL_APP_WILLENTERBACKGROUND);
    sward_buffer copy;
    problem why;
    CHECK(file_read(r->viewer.shader_editor.file->copy.text, &copy, &why));
    CHECK_HAS(copy.items + strlen(copy.items) + 1, "//new");
    sward_buffer_destroy(&copy);
    finish(r);
}

TEST(work_is_put_aside_before_the_program_is_ended) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    announce(SDL_APP_WILLENTERBACKGROUND);
    const path copy = r->viewer.recovery.slots[SCENE_TERRAIN].copy.file;
    announce(SDL_APP_TERMINATING);
    CHECK(take_rescues(hashes[SCENE_TERRAIN]) && !file_exists(copy.text));
    finish(r);
}

static int end_the_activity(void *nothing) {
    (void)nothing;
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return SDL_PushEvent(&(SDL_Event){.type = SDL_APP_TERMINATING});
}

TEST(an_end_announced_on_another_thread_is_met_on_the_main_one) {
    uint64_t hashes[SCENE_COUNT];
    rig *r = start_edited(hashes);
    announce(SDL_APP_WILLENTERBACKGROUND);
    SDL_WaitThread(SDL_CreateThread(end_the_activity, "activity", NULL), NULL);
    CHECK(!take_rescues(hashes[SCENE_VOXEL]));
    CHECK(!viewer_step(&r->viewer) && take_rescues(hashes[SCENE_VOXEL]));
    finish(r);
}

/* iOS ends a program that calls GL from the background. Here that would be a null pointer. */
TEST(no_gl_is_called_in_the_background) {
    put_small_work();
    rig *r = start_sized(small_work[SCENE_TERRAIN], WIDTH, HEIGHT);
    const int64_t frames = r->viewer.frames;
    viewer_open(&r->viewer, small_work[SCENE_MODEL]);
    announce(SDL_APP_WILLENTERBACKGROUND);
    glad_glBindBuffer = NULL;
    glad_glBindTexture = NULL;
    glad_glBindFramebuffer = NULL;
    glad_glCreateShader = NULL;
    glad_glUseProgram = NULL;
    for (int32_t i = 0; i < 20; i++) {
        CHECK(viewer_step(&r->viewer));
        jobs_wait(&r->bench.jobs, 0.005);
    }
    CHECK(r->viewer.frames == frames && r->bench.current == SCENE_TERRAIN);
    CHECK(gladLoadGLES2((GLADloadfunc)SDL_GL_GetProcAddress));
    send_event(r, (SDL_Event){.type = SDL_APP_DIDENTERFOREGROUND});
    CHECK(r->viewer.frames > frames && r->bench.current == SCENE_MODEL);
    finish(r);
}

/* iOS's window, which is a framebuffer object that SDL leaves bound */

static struct view {
    bool is_wanted;
    GLuint framebuffer, colour;
    int32_t frames;
} view;

static GLuint attach(GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

SDL_GLContext SDL_GL_CreateContext(SDL_Window *window) {
    SDL_GLContext (*create)(SDL_Window *);
    *(void **)&create = dlsym(RTLD_NEXT, "SDL_GL_CreateContext");
    SDL_GLContext made = create(window);
    if (made && view.is_wanted && gladLoadGLES2((GLADloadfunc)SDL_GL_GetProcAddress)) {
        glGenFramebuffers(1, &view.framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, view.framebuffer);
        attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
        view.colour = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    }
    return made;
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    GLint bound[2];
    (void)window;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound[0]);
    glGetIntegerv(GL_RENDERBUFFER_BINDING, &bound[1]);
    assert_int_equal(bound[0], view.framebuffer);
    assert_int_equal(bound[1], view.colour);
    view.frames++;
}

enum { LOOKS = 3 };
typedef struct frames {
    uint8_t pixels[LOOKS][HEIGHT][WIDTH][4];
} frames;

static void draw_looks(bool is_ios, frames *out) {
    static const char *const looks[LOOKS] = {"set view lit", "set render.scale 0.5",
                                             "set post crt"};
    view = (struct view){.is_wanted = is_ios};
    rig *r = start_sized(small_work[SCENE_TERRAIN], WIDTH, HEIGHT);
    for (size_t i = 0; i < LOOKS; i++) {
        obey(r, looks[i]);
        CHECK(!workbench_problem(&r->bench, 0) && !r->viewer.message_is_bad);
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, out->pixels[i]);
        CHECK(!i || memcmp(out->pixels[i], out->pixels[i - 1], sizeof out->pixels[i]) != 0);
    }
    CHECK(view.frames >= LOOKS && is_ios == (view.framebuffer != 0));
    finish(r);
    view = (struct view){0};
}

TEST(a_window_whose_framebuffer_is_not_0_gets_the_same_frames) {
    static frames drawn[2];
    put_small_work();
    draw_looks(false, &drawn[0]);
    draw_looks(true, &drawn[1]);
    const uint8_t *plain = (const uint8_t *)&drawn[0];
    const uint8_t *ios = (const uint8_t *)&drawn[1];
    for (size_t i = 0; i < sizeof(frames); i++)
        CHECK(i % 4 == 3 || abs(plain[i] - ios[i]) <= 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(unsaved_work_is_on_the_disk_before_the_background_is_entered),
        IN_SCRATCH(a_save_under_way_is_finished_before_the_background_is_entered),
        IN_SCRATCH(the_last_keys_typed_in_a_shader_outlive_the_background),
        IN_SCRATCH(work_is_put_aside_before_the_program_is_ended),
        IN_SCRATCH(an_end_announced_on_another_thread_is_met_on_the_main_one),
        IN_SCRATCH(no_gl_is_called_in_the_background),
        IN_SCRATCH(a_window_whose_framebuffer_is_not_0_gets_the_same_frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
