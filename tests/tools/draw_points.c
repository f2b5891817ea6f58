/* Draws points with the two shaders that are its arguments, on a square of 128 pixels. Their
 * sampler reads a repeating texture that is white, but for a black smallest mip.
 *
 * stdin:  for each point, the vec4s a_place, a_position and a_normal
 * stdout: RGBA pixels, bottom row first */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bare_gl.h"

enum { SIDE = 128, PIXELS = SIDE * SIDE, ATTRIBUTES = 3, TEXTURE_SIDE = 16 };

static void bind_target(void) {
    GLuint framebuffer = 0;
    GLuint colour = 0;
    glGenTextures(1, &colour);
    glBindTexture(GL_TEXTURE_2D, colour);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour, 0);
    glViewport(0, 0, SIDE, SIDE);
    glDisable(GL_DITHER);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void make_texture(void) {
    uint32_t texels[TEXTURE_SIDE * TEXTURE_SIDE];
    for (GLint level = 0, side = TEXTURE_SIDE; side > 0; level++, side /= 2) {
        memset(texels, side > 1 ? UINT8_MAX : 0, sizeof texels);
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels);
    }
}

int main(int count, char **words) {
    REQUIRE(count == 3);
    float(*points)[ATTRIBUTES][4] = calloc(PIXELS, sizeof *points);
    uint32_t *pixels = calloc(PIXELS, sizeof *pixels);
    REQUIRE(points && pixels);
    const size_t point_count = fread(points, sizeof *points, PIXELS, stdin);
    bare_open_context(2);
    bare_use_program(words[1], words[2],
                     (const char *const[]){"a_place", "a_position", "a_normal", NULL});
    bind_target();
    make_texture();
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof *points, points[0][i]);
        glEnableVertexAttribArray(i);
    }
    glDrawArrays(GL_POINTS, 0, (GLsizei)point_count);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    REQUIRE(glGetError() == GL_NO_ERROR &&
            fwrite(pixels, sizeof *pixels, PIXELS, stdout) == PIXELS);
    free(points);
    free(pixels);
    return EXIT_SUCCESS;
}
