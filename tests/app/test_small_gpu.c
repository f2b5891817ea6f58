/* What a Raspberry Pi needs of a frame, seen from GL's side by standing in for its functions. */
#include <glad/gles2.h>

#include "app/picture.h"
#include "rig.h"

enum { WHOLE = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, PI_LIMIT = 2048, WIDE = 2 * PI_LIMIT };

static struct calls {
    GLuint bound, used; /* framebuffers */
    bool is_cleared;    /* the framebuffer, since it was bound */
    bool holds_depth;   /* it does, and has not been told to drop it */
    int32_t draws, uncleared_draws, waits, longest_side, stored_depths;
} seen;

static struct {
    PFNGLBINDFRAMEBUFFERPROC bind;
    PFNGLCLEARPROC clear;
    PFNGLDRAWELEMENTSPROC draw;
    PFNGLREADPIXELSPROC read;
    PFNGLFINISHPROC finish;
    PFNGLTEXIMAGE2DPROC load;
    PFNGLINVALIDATEFRAMEBUFFERPROC drop;
} driver;

/* A GPU hears of another target only once that is used. */
static void turn_to_bound(void) {
    seen.is_cleared &= seen.used == seen.bound;
    seen.stored_depths += seen.holds_depth && seen.used != seen.bound;
    seen.holds_depth &= seen.used == seen.bound;
    seen.used = seen.bound;
}

static void GLAD_API_PTR see_bind(GLenum target, GLuint name) {
    seen.bound = name;
    driver.bind(target, name);
}

static void GLAD_API_PTR see_clear(GLbitfield buffers) {
    turn_to_bound();
    seen.is_cleared |= (buffers & WHOLE) == WHOLE && !glIsEnabled(GL_SCISSOR_TEST);
    seen.holds_depth |= (buffers & GL_DEPTH_BUFFER_BIT) != 0;
    driver.clear(buffers);
}

static void GLAD_API_PTR see_drop(GLenum target, GLsizei count, const GLenum *buffers) {
    turn_to_bound();
    for (GLsizei i = 0; i < count; i++)
        seen.holds_depth &= buffers[i] != (seen.bound ? GL_DEPTH_ATTACHMENT : GL_DEPTH);
    driver.drop(target, count, buffers);
}

static void GLAD_API_PTR see_draw(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    turn_to_bound();
    seen.draws++;
    seen.holds_depth |= glIsEnabled(GL_DEPTH_TEST);
    seen.uncleared_draws += !seen.is_cleared;
    driver.draw(mode, count, type, indices);
}

static void GLAD_API_PTR see_read(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                                  GLenum type, void *pixels) {
    seen.waits++;
    driver.read(x, y, width, height, format, type, pixels);
}

static void GLAD_API_PTR see_finish(void) {
    seen.waits++;
    driver.finish();
}

static void GLAD_API_PTR see_load(GLenum target, GLint level, GLint stored, GLsizei width,
                                  GLsizei height, GLint border, GLenum format, GLenum type,
                                  const void *pixels) {
    seen.longest_side = SDL_max(seen.longest_side, SDL_max(width, height));
    driver.load(target, level, stored, width, height, border, format, type, pixels);
}

#define WATCH(function, name) (driver.name = (function), (function) = see_##name)

/* Each start loads GL's functions afresh. */
static rig *start_watched(void) {
    put_file("square.json", "[[[0,0],[100,0],[100,100],[0,100]]]");
    rig *r = start("square.json");
    WATCH(glBindFramebuffer, bind);
    WATCH(glClear, clear);
    WATCH(glDrawElements, draw);
    WATCH(glReadPixels, read);
    WATCH(glFinish, finish);
    WATCH(glTexImage2D, load);
    obey(r, "set quality low");
    obey(r, "set model.shape cube");
    return r;
}

static void point_at(rig *r, int32_t x, int32_t y) {
    r->viewer.wants_frame = true;
    send_event(r, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
}

/* A tiled GPU reloads from memory whatever is not cleared, and stalls on a read-back. */
TEST(each_frame_clears_first_and_never_waits_for_the_gpu) {
    rig *r = start_watched();
    put_file("hill.pgm", "P2 2 2 9 5 5 5 5\n");
    obey(r, "open hill.pgm");
    for (int32_t i = 0; i < 2 * SCENE_COUNT; i++) {
        press(r, SDLK_1 + i / 2);
        obey(r, i % 2 ? "set render.scale 0.5" : "set render.scale 1");
        seen = (struct calls){0};
        point_at(r, 320, 180 + i); /* which picks */
        CHECK(seen.draws > 1);
        assert_int_equal(seen.uncleared_draws, 0);
        assert_int_equal(seen.waits, 0);
    }
    sward_image image;
    problem why;
    CHECK(picture_take(&r->bench, &image, &why) && seen.waits > 0);
    sward_image_destroy(&image);
    finish(r);
}

/* It writes to memory whatever has not been dropped. ES2 has an extension for that. */
TEST(depth_is_left_to_be_stored_only_for_a_pass_that_reads_it) {
    rig *r = start_watched();
    put_file("hill.pgm", "P2 2 2 9 5 5 5 5\n");
    obey(r, "open hill.pgm");
    for (int32_t i = 0; i < 2 * SCENE_COUNT; i++) {
        press(r, SDLK_1 + i / 2);
        obey(r, i % 2 ? "set render.scale 0.5" : "set render.scale 1");
        const bool is_read = i == 4;
        obey(r, is_read ? "set post outline" : i / 2 == 1 ? "set post crt" : "set post none");
        const int32_t es = r->bench.gfx.caps.es;
        const PFNGLINVALIDATEFRAMEBUFFERPROC invalidate = glInvalidateFramebuffer;
        const PFNGLDISCARDFRAMEBUFFEREXTPROC discard = glDiscardFramebufferEXT;
        if (i) {
            WATCH(glInvalidateFramebuffer, drop);
        } else {
            r->bench.gfx.caps.es = 2;
            WATCH(glDiscardFramebufferEXT, drop);
        }
        seen = (struct calls){0};
        point_at(r, 320, 180 + i);
        CHECK(seen.draws > 1 && !seen.holds_depth && !r->viewer.has_gl_error);
        assert_int_equal(seen.stored_depths, is_read);
        r->bench.gfx.caps.es = es;
        glInvalidateFramebuffer = invalidate;
        glDiscardFramebufferEXT = discard;
    }
    finish(r);
}

TEST(low_quality_keeps_textures_within_the_limit_of_a_pi_3) {
    char wide[32 + 2 * WIDE];
    const int32_t header = SDL_snprintf(wide, sizeof wide, "P5 %d 2 255\n", WIDE);
    memset(wide + header, 'x', (size_t)2 * WIDE);
    wide[header + 2 * WIDE] = 0;
    put_file("wide.pgm", wide);
    rig *r = start_watched();
    give_option(r, &OPT_TEXTURE, "wide.pgm");
    give_option(r, &OPT_BUMP, "wide.pgm");
    for (const option *const *image = terrain_options; *image; image++)
        give_option(r, *image, "wide.pgm");
    drop(r, "square.json");
    for (int32_t i = 0; i < 2; i++) {
        obey(r, i ? "scene model" : "scene terrain");
        seen.longest_side = 0;
        obey(r, "set quality high");
        assert_int_equal(seen.longest_side, WIDE);
        seen.longest_side = 0;
        obey(r, "set quality low");
        assert_int_equal(seen.longest_side, PI_LIMIT);
    }
    finish(r);
}

/* Of the window, just inside the tip of a pointer at (100, 200). */
static uint32_t pixel_at_the_tip(rig *r, int32_t pointer_x) {
    uint32_t pixel = 0;
    point_at(r, pointer_x, 200);
    glReadPixels(102, r->options.height - 1 - 208, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

TEST(only_the_bare_console_gets_a_pointer_of_our_own) {
    rig *r = start_watched();
    const uint32_t plain = pixel_at_the_tip(r, 200);
    CHECK(pixel_at_the_tip(r, 100) == plain && SDL_ShowCursor(SDL_QUERY));
    viewer_destroy(&r->viewer);
    r->bench.gfx.console.is_open = true;
    viewer_create(&r->viewer, &r->bench, &r->options);
    viewer_start(&r->viewer, NULL, NULL, 0);
    CHECK(pixel_at_the_tip(r, 100) != plain && !SDL_ShowCursor(SDL_QUERY));
    CHECK(pixel_at_the_tip(r, 200) == plain);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(each_frame_clears_first_and_never_waits_for_the_gpu),
        IN_SCRATCH(depth_is_left_to_be_stored_only_for_a_pass_that_reads_it),
        IN_SCRATCH(low_quality_keeps_textures_within_the_limit_of_a_pi_3),
        IN_SCRATCH(only_the_bare_console_gets_a_pointer_of_our_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
