/* The least that an SDL program can do: one full-screen trilinear quad, drawn to the kind of target
 * that sward draws to. It draws a frame, prints the renderer's name, and does both again for each
 * line of stdin. frames.py runs it by turns with frames_timer. */
#include <SDL.h>
#include <glad/gles2.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, TILE = 512, UNSEEN_WINDOW = 16 };

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "frames_bare: cannot %s\n", what);
    exit(EXIT_FAILURE);
}

static void open_context(void) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "start SDL");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, UNSEEN_WINDOW, UNSEEN_WINDOW,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    require(window && SDL_GL_CreateContext(window) &&
                gladLoadGLES2((GLADloadfunc)SDL_GL_GetProcAddress),
            "get ES3");
}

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
    require(texels, "make the tile");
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
        "#version 300 es\nlayout(location = 0) in vec2 p; out vec2 uv;"
        "void main() { uv = p * vec2(1.75, 0.984); gl_Position = vec4(p, 0.0, 1.0); }",
        "#version 300 es\nprecision highp float; uniform sampler2D tile; in vec2 uv;"
        "out vec4 color; void main() { color = texture(tile, uv); }"};
    const GLuint program = glCreateProgram();
    for (size_t i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &texts[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

int main(void) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    open_context();
    bind_target();
    bind_tile();
    use_program();
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    do {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glFinish();
        require(glGetError() == GL_NO_ERROR, "draw");
        puts((const char *)glGetString(GL_RENDERER));
        fflush(stdout);
    } while (getchar() != EOF);
    SDL_Quit();
}
