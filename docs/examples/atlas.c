/* Draws one tile of an atlas from `sward atlas`, and saves the picture. It uses none of sward.
 *
 *     cc atlas.c $(pkg-config --cflags --libs sdl2 glesv2 stb)
 *     ./a.out ATLAS.png ATLAS.atlas.json INDEX SHADER.vert SHADER.frag OUT.png [PLAIN.png]
 *
 * PLAIN.png is for comparisons: it becomes u_plain, an ordinary repeating, mipmapped texture. */
#include <GLES2/gl2.h>
#include <SDL.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1024, HEIGHT = 512 }; /* the strictest ES2 has only powers of two */
enum { ATLAS = 1, LAYOUT, INDEX, VERTEX_SHADER, FRAGMENT_SHADER, OUTPUT, PLAIN }; /* in argv */
enum { ATLAS_UNIT, PROBE_UNIT, PLAIN_UNIT, TARGET_UNIT };

static void require(bool holds, const char *subject, const char *cause) {
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(EXIT_FAILURE);
}

static char *read_text(const char *file) {
    char *text = SDL_LoadFile(file, NULL);
    require(text != NULL, file, SDL_GetError());
    return text;
}

/* The nth number after a key. An engine would use its JSON parser. */
static float json_number(const char *json, const char *key, int32_t nth) {
    char quoted[32];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const char *at = strstr(json, quoted);
    require(at != NULL, key, "not in the layout");
    at += strlen(quoted);
    float number = 0;
    for (int32_t i = 0; i <= nth; i++) {
        char *end = NULL;
        number = strtof(at + strspn(at, "[, "), &end);
        at = end;
    }
    return number;
}

static void bind_new_texture(GLenum unit, GLint min_filter, GLint wrap) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

/* The top row goes first, so v = 0 is the top of the image. */
static void upload_image(const char *file) {
    int width = 0;
    int height = 0;
    stbi_uc *pixels = stbi_load(file, &width, &height, NULL, 4);
    require(pixels != NULL, file, stbi_failure_reason());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    stbi_image_free(pixels);
}

/* Every texel of level k holds k times the step. */
static void upload_probe(int32_t size, int32_t step) {
    uint8_t *texels = malloc((size_t)size * (size_t)size);
    require(texels != NULL, "the probe", "out of memory");
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (GLint level = 0; size > 0; level++, size /= 2) {
        memset(texels, level * step, (size_t)size * (size_t)size);
        glTexImage2D(GL_TEXTURE_2D, level, GL_LUMINANCE, size, size, 0, GL_LUMINANCE,
                     GL_UNSIGNED_BYTE, texels);
    }
    free(texels);
}

static void set_vector(GLuint program, const char *json, const char *name, int32_t size) {
    float values[3] = {0};
    for (int32_t i = 0; i < size; i++)
        values[i] = json_number(json, name, i);
    if (size == 2)
        glUniform2fv(glGetUniformLocation(program, name), 1, values);
    else
        glUniform3fv(glGetUniformLocation(program, name), 1, values);
}

/* All that atlas.glsl needs: two textures and three vectors. */
static void use_atlas(GLuint program, const char *image, const char *layout) {
    char *json = read_text(layout);
    require(json_number(json, "version", 0) == 1, layout, "not version 1");

    bind_new_texture(ATLAS_UNIT, GL_LINEAR, GL_CLAMP_TO_EDGE);
    upload_image(image);
    glUniform1i(glGetUniformLocation(program, "u_atlas"), ATLAS_UNIT);

    bind_new_texture(PROBE_UNIT, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    upload_probe((int32_t)json_number(json, "tile_size", 0),
                 (int32_t)json_number(json, "probe_step", 0));
    glUniform1i(glGetUniformLocation(program, "u_atlas_probe"), PROBE_UNIT);

    set_vector(program, json, "u_atlas_cells", 3);
    set_vector(program, json, "u_atlas_texel", 2);
    set_vector(program, json, "u_atlas_tile", 3);
    SDL_free(json);
}

static void use_plain_texture(GLuint program, const char *image) {
    bind_new_texture(PLAIN_UNIT, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    upload_image(image);
    glGenerateMipmap(GL_TEXTURE_2D);
    glUniform1i(glGetUniformLocation(program, "u_plain"), PLAIN_UNIT);
}

static void attach_shader(GLuint program, GLenum stage, const char *file) {
    char *text = read_text(file);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *[]){text}, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    require(compiled, file, log);
    glAttachShader(program, shader);
    SDL_free(text);
}

static GLuint use_program(const char *vertex_file, const char *fragment_file) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_file);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_file);
    glBindAttribLocation(program, 0, "a_corner");
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    char log[1024] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    require(linked, fragment_file, log);
    glUseProgram(program);
    return program;
}

/* A driver that has ES3 gives it, though ES2 is asked for. */
static void open_context(void) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL", "cannot start");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    require(window && SDL_GL_CreateContext(window), "SDL", "cannot get OpenGL ES");
}

static void bind_target(void) {
    GLint texture = 0;
    GLuint framebuffer = 0;
    bind_new_texture(TARGET_UNIT, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, (GLuint)texture, 0);
    glViewport(0, 0, WIDTH, HEIGHT);
}

static void draw_and_save(const char *file) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    static uint8_t pixels[HEIGHT][WIDTH][4];
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR, file, "GL refused to draw it");
    stbi_flip_vertically_on_write(1);
    require(stbi_write_png(file, WIDTH, HEIGHT, 4, pixels, 0), file, "cannot write");
}

int main(int argc, char **argv) {
    require(argc > OUTPUT, "arguments",
            "ATLAS.png ATLAS.atlas.json INDEX SHADER.vert SHADER.frag OUT.png [PLAIN.png]");
    open_context();
    const GLuint program = use_program(argv[VERTEX_SHADER], argv[FRAGMENT_SHADER]);
    use_atlas(program, argv[ATLAS], argv[LAYOUT]);
    glUniform1f(glGetUniformLocation(program, "u_number"), strtof(argv[INDEX], NULL));
    if (argc > PLAIN)
        use_plain_texture(program, argv[PLAIN]);
    bind_target();
    draw_and_save(argv[OUTPUT]);
    SDL_Quit();
    return EXIT_SUCCESS;
}
