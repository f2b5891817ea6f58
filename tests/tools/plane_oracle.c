/* Draws one square, with a tile as its own GL_REPEAT texture: what an atlas should look like.
 *
 * stdin:  int32 width, height, tile size; 4 corners of clip x, y, z, w, u, v as floats; RGBA mips
 * stdout: RGBA pixels, bottom row first */
#include <stdio.h>
#include <stdlib.h>

#include "bare_gl.h"

static void use_program(void) {
    const char *const texts[2] = {"#version 300 es\nin vec4 p; "
                                  "in vec2 t; out vec2 uv;"
                                  "void main() { uv = t; gl_Position = p; }",
                                  "#version 300 es\nprecision highp float; uniform highp sampler2D "
                                  "tile; in vec2 uv; out vec4 color;"
                                  "void main() { color = vec4(texture(tile, uv).rgb, 1.0); }"};
    bare_use_program(texts[0], texts[1], (const char *const[]){"p", "t", NULL});
}

static void read_tile(int32_t size) {
    void *texels = malloc((size_t)size * (size_t)size * 4);
    for (GLint level = 0; size > 0; level++, size /= 2) {
        REQUIRE(texels && fread(texels, (size_t)size * (size_t)size * 4, 1, stdin) == 1);
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    free(texels);
}

static void bind_target(int32_t width, int32_t height) {
    GLuint framebuffer = 0;
    GLuint colour = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
}

int main(void) {
    int32_t sizes[3];
    float corners[4][6];
    REQUIRE(fread(sizes, sizeof sizes, 1, stdin) == 1 &&
            fread(corners, sizeof corners, 1, stdin) == 1);
    bare_open_context(3);
    use_program();
    read_tile(sizes[2]);
    bind_target(sizes[0], sizes[1]);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof corners[0], &corners[0][0]);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof corners[0], &corners[0][4]);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

    const size_t bytes = (size_t)sizes[0] * (size_t)sizes[1] * 4;
    void *pixels = malloc(bytes);
    REQUIRE(pixels != NULL);
    glReadPixels(0, 0, sizes[0], sizes[1], GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    REQUIRE(glGetError() == GL_NO_ERROR && fwrite(pixels, bytes, 1, stdout) == 1);
    free(pixels);
    return EXIT_SUCCESS;
}
