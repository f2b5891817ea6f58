/* The least that an SDL program can do: one full-screen trilinear quad, drawn to the kind of target
 * that sward draws to. It draws a frame, prints the renderer's name, and does both again for each
 * line of stdin. frames.py runs it by turns with frames_timer. */
#include <stdio.h>
#include <stdlib.h>

#include "../tools/bare_gl.h"

enum { WIDTH = 1280, HEIGHT = 720, TILE = 512 };

static void bind_new_texture(GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
}

static void bind_target(void) {
    GLuint framebuffer = 0;
    GLuint depth = 0;
    GLint colour = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    bind_new_texture(GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &colour);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, (GLuint)colour, 0);
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glViewport(0, 0, WIDTH, HEIGHT);
}

static void bind_tile(void) {
    uint32_t *texels = malloc((size_t)TILE * TILE * sizeof *texels);
    REQUIRE(texels);
    for (uint32_t i = 0; i < TILE * TILE; i++)
        texels[i] = i * i;
    bind_new_texture(GL_LINEAR_MIPMAP_LINEAR);
    for (GLint level = 0; TILE >> level; level++)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, TILE >> level, TILE >> level, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, texels);
    free(texels);
}

/* A pixel spans 1.4 texels, which is halfway between two levels. */
static void use_program(void) {
    const char *const texts[2] = {
        "#version 300 es\nin vec2 p; out vec2 uv;"
        "void main() { uv = p * vec2(1.75, 0.984); gl_Position = vec4(p, 0.0, 1.0); }",
        "#version 300 es\nprecision highp float; uniform sampler2D tile; in vec2 uv;"
        "out vec4 color; void main() { color = texture(tile, uv); }"};
    bare_use_program(texts[0], texts[1], (const char *const[]){"p", NULL});
}

int main(void) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    bare_open_context(3);
    bind_target();
    bind_tile();
    use_program();
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    do {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glFinish();
        REQUIRE(glGetError() == GL_NO_ERROR);
        puts((const char *)glGetString(GL_RENDERER));
        fflush(stdout);
    } while (getchar() != EOF);
    SDL_Quit();
}
