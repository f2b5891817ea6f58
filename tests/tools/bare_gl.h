/* A context and a program, for the oracles and peers that share no code with sward. */
#ifndef TESTS_TOOLS_BARE_GL_H
#define TESTS_TOOLS_BARE_GL_H

#include <SDL.h>
#include <glad/gles2.h>

#include "require.h"

static inline void bare_open_context(int32_t es) {
    enum { UNSEEN_WINDOW = 16 };
    REQUIRE(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, es);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, UNSEEN_WINDOW, UNSEEN_WINDOW,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    REQUIRE(window && SDL_GL_CreateContext(window));
    REQUIRE(gladLoadGLES2((GLADloadfunc)SDL_GL_GetProcAddress));
}

/* The attributes' names are in the order of their locations, and end with a null. */
static inline void bare_use_program(const char *vertex, const char *fragment,
                                    const char *const *attributes) {
    const GLuint program = glCreateProgram();
    for (size_t i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        char log[1024] = "";
        glShaderSource(shader, 1, i ? &fragment : &vertex, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fputs(log, stderr);
        glAttachShader(program, shader);
    }
    for (GLuint i = 0; attributes[i]; i++)
        glBindAttribLocation(program, i, attributes[i]);
    glLinkProgram(program);
    glUseProgram(program);
}

#endif
