#include "gfx/target.h"

#include <glad/gles2.h>

enum { TARGET_SAMPLES = 4 };

static GLuint bind_new_framebuffer(void) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static GLuint attach_renderbuffer(GLenum attachment, GLenum format, int32_t samples, int32_t width,
                                  int32_t height) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    if (samples)
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    else
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static GLuint attach_texture(GLenum attachment, GLenum format, GLenum type, int32_t width,
                             int32_t height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    const bool is_depth = attachment == GL_DEPTH_ATTACHMENT;
    gfx_texture_sample_bound((gfx_sampling){is_depth, .clamps_u = true, .clamps_v = true});
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, type, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static int32_t stored_side(const gfx_caps *caps, int32_t side) {
    return caps->takes_any_size ? side : sward_power_of_two(side);
}

static GLenum colour_format(const gfx_caps *caps, uint32_t wishes) {
    if (!(wishes & GFX_FLOATS))
        return GL_RGBA;
    return caps->has_float_targets ? GL_RGBA32F : caps->has_half_targets ? GL_RGBA16F : GL_RGBA;
}

bool gfx_target_create_as(gfx_device *gfx, int32_t width, int32_t height, uint32_t wishes,
                          gfx_target *target, problem *why) {
    const gfx_caps *caps = &gfx->caps;
    *target = (gfx_target){.width = width, .height = height};
    if (width > caps->max_texture_size || height > caps->max_texture_size)
        return PROBLEM(why, "sward: cannot draw %dx%d pixels: this GPU's limit is %d a side",
                       (int)width, (int)height, (int)caps->max_texture_size);
    const int32_t across = target->stored_width = stored_side(caps, width);
    const int32_t down = target->stored_height = stored_side(caps, height);
    const int32_t samples = wishes & GFX_MULTISAMPLED && caps->max_target_samples >= TARGET_SAMPLES
                                ? TARGET_SAMPLES
                                : 0;
    const GLenum format = colour_format(caps, wishes);
    target->framebuffer = bind_new_framebuffer();
    target->texture = attach_texture(GL_COLOR_ATTACHMENT0, format,
                                     format == GL_RGBA ? GL_UNSIGNED_BYTE : GL_FLOAT, across, down);
    if (wishes & GFX_READABLE_DEPTH && across == width && down == height && caps->has_depth_texture)
        target->depth_texture = attach_texture(
            GL_DEPTH_ATTACHMENT, caps->es >= 3 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT,
            GL_UNSIGNED_INT, across, down);
    if (samples) {
        target->sampled_framebuffer = bind_new_framebuffer();
        target->sampled_colour =
            attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, across, down);
    }
    if (!(wishes & GFX_NO_DEPTH) && (samples || !target->depth_texture))
        target->depth = attach_renderbuffer(
            GL_DEPTH_ATTACHMENT, caps->has_depth24 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT16,
            samples, across, down);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gfx_target_destroy(target);
    return PROBLEM(why, "sward: the GPU has no room for a picture of %dx%d", (int)width,
                   (int)height);
}

bool gfx_target_create(gfx_device *gfx, int32_t width, int32_t height, bool wants_multisampling,
                       gfx_target *target, problem *why) {
    return gfx_target_create_as(gfx, width, height, wants_multisampling ? GFX_MULTISAMPLED : 0,
                                target, why);
}

void gfx_target_destroy(gfx_target *target) {
    if (target->framebuffer) {
        glDeleteFramebuffers(2, (GLuint[]){target->framebuffer, target->sampled_framebuffer});
        glDeleteRenderbuffers(2, (GLuint[]){target->depth, target->sampled_colour});
        glDeleteTextures(2, (GLuint[]){target->texture, target->depth_texture});
    }
    *target = (gfx_target){0};
}

static GLuint resolved_framebuffer(const gfx_target *target) {
    return target->framebuffer ? target->framebuffer : target->window_framebuffer;
}

static GLuint drawn_framebuffer(const gfx_target *target) {
    return target->sampled_framebuffer ? target->sampled_framebuffer : resolved_framebuffer(target);
}

void gfx_target_resolve(const gfx_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_framebuffer(target));
    if (!target->sampled_framebuffer)
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->sampled_framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT | (target->depth_texture ? GL_DEPTH_BUFFER_BIT : 0),
                      GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
}

gfx_texture gfx_target_texture(const gfx_target *target) {
    return (gfx_texture){target->texture, GL_TEXTURE_2D, NULL};
}

gfx_texture gfx_target_depth(const gfx_target *target) {
    return (gfx_texture){target->depth_texture, GL_TEXTURE_2D, NULL};
}

bool gfx_target_read(const gfx_target *target, sward_image *image, problem *why) {
    const int32_t width = target->width;
    const int32_t height = target->height;
    if (!sward_image_create(width, height, image, NULL))
        return PROBLEM_MEMORY(why);
    gfx_target_resolve(target);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    sward_image_flip(image);
    sward_image_unpremultiply(image);
    return true;
}

void gfx_target_read_pixel(const gfx_target *target, int32_t x, int32_t y, uint8_t rgba[4]) {
    gfx_target_resolve(target);
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    sward_image_unpremultiply(&(sward_image){rgba, 1, 1});
}

bool gfx_copy_window(const gfx_device *gfx, int32_t width, int32_t height, gfx_window_copy *copy) {
    const int32_t across = stored_side(&gfx->caps, width);
    const int32_t down = stored_side(&gfx->caps, height);
    if (across > gfx->caps.max_texture_size || down > gfx->caps.max_texture_size)
        return false;
    if (!copy->texture.name || copy->width != across || copy->height != down) {
        gfx_texture_destroy(&copy->texture);
        *copy = (gfx_window_copy){{.kind = GL_TEXTURE_2D}, across, down};
        glGenTextures(1, &copy->texture.name);
        glBindTexture(GL_TEXTURE_2D, copy->texture.name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, across, down, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
    }
    glBindTexture(GL_TEXTURE_2D, copy->texture.name);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    return true;
}

/* Mesa 22's glClear() hides a change of target from the program that drew last. If that draws next,
 * its gl_FragCoord is upside down; so the target is changed once more. */
static void renew_target(const gfx_target *target) {
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version || !SDL_strstr(version, "Mesa"))
        return;
    const GLuint other = bind_new_framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_framebuffer(target));
    glDeleteFramebuffers(1, &other);
}

void gfx_bind(const gfx_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_framebuffer(target));
    glViewport(0, 0, target->width, target->height);
}

static void clear(const gfx_target *target, const float rgba[4], GLbitfield buffers) {
    gfx_bind(target);
    glDepthMask(GL_TRUE);
    glClearColor(rgba[0], rgba[1], rgba[2], rgba[3]);
    glClear(buffers);
    renew_target(target);
}

void gfx_clear(const gfx_target *target, const float rgba[4]) {
    clear(target, rgba, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void gfx_clear_colour(const gfx_target *target, const float rgba[4]) {
    clear(target, rgba, GL_COLOR_BUFFER_BIT);
}

/* With the stencil, which may share its buffer. Desktop GL 3.3 has no such call. */
void gfx_drop_depth(const gfx_device *gfx, const gfx_target *target) {
    static const GLenum own[] = {GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT};
    static const GLenum systems[] = {GL_DEPTH, GL_STENCIL};
    const GLenum *buffers = drawn_framebuffer(target) ? own : systems;
    if (gfx->caps.is_desktop)
        return;
    if (gfx->caps.es >= 3)
        glInvalidateFramebuffer(GL_FRAMEBUFFER, 2, buffers);
    else if (GLAD_GL_EXT_discard_framebuffer)
        glDiscardFramebufferEXT(GL_FRAMEBUFFER, 2, buffers);
}

static void enable(GLenum feature, bool is_on) {
    if (is_on)
        glEnable(feature);
    else
        glDisable(feature);
}

void gfx_set_state(gfx_state state) {
    enable(GL_BLEND, state.blend != GFX_OPAQUE);
    glBlendFunc(GL_ONE, state.blend == GFX_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    enable(GL_DEPTH_TEST, state.tests_depth);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(state.writes_depth);
    enable(GL_CULL_FACE, state.culls_back || state.culls_front);
    glCullFace(state.culls_front ? GL_FRONT : GL_BACK);
    glFrontFace(state.is_mirrored ? GL_CW : GL_CCW);
}
