/* toy_bare SHADER FRAMES: the least that an SDL program can do with one GLSL ES 3.00 fragment
 * shader in a window of 1280x720. It prints the milliseconds from the compiler's start to the end
 * of the first frame, and then the mean of the other frames. */
#include <stdio.h>
#include <stdlib.h>

#include "../tools/bare_gl.h"

enum { WIDTH = 1280, HEIGHT = 720 };

static double milliseconds(void) {
    return 1e3 * (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

int main(int argc, char **argv) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    REQUIRE(argc == 3);
    char *text = SDL_LoadFile(argv[1], NULL);
    const long frames = strtol(argv[2], NULL, 10);
    REQUIRE(text && frames > 1);
    bare_open_context(3);
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    SDL_SetWindowSize(window, WIDTH, HEIGHT);
    SDL_ShowWindow(window);
    SDL_PumpEvents();
    SDL_GL_SwapWindow(window);
    glViewport(0, 0, WIDTH, HEIGHT);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);

    const double start = milliseconds();
    double first = 0;
    GLint program = 0;
    bare_use_program("#version 300 es\nin vec2 p; void main() { gl_Position = vec4(p, 0, 1); }",
                     text, (const char *const[]){"p", NULL});
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glUniform2f(glGetUniformLocation((GLuint)program, "u_resolution"), WIDTH, HEIGHT);
    for (long i = 0; i < frames; i++) {
        SDL_PumpEvents();
        glUniform1f(glGetUniformLocation((GLuint)program, "u_time"),
                    (float)(milliseconds() - start) / 1000);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        SDL_GL_SwapWindow(window);
        first = i ? first : milliseconds() - start;
    }
    REQUIRE(glGetError() == GL_NO_ERROR);
    printf("%f %f\n", first, (milliseconds() - start - first) / (double)(frames - 1));
    SDL_free(text);
    SDL_Quit();
}
