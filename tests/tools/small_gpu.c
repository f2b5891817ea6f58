/* Preloaded, this makes the driver a Pi 3's in one way: no texture may be over 2048 pixels. */
#include <GLES3/gl3.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { LIMIT = 2048 };

void *SDL_GL_GetProcAddress(const char *name);

static void *real(const char *name) {
    void *sdl = dlopen("libSDL2-2.0.so.0", RTLD_LAZY);
    void *(*look_up)(const char *) = (void *(*)(const char *))dlsym(sdl, "SDL_GL_GetProcAddress");
    return look_up(name);
}

static void get_integer(GLenum name, GLint *value) {
    ((PFNGLGETINTEGERVPROC)real("glGetIntegerv"))(name, value);
    if (name == GL_MAX_TEXTURE_SIZE)
        *value = LIMIT;
}

static void load_image(GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height,
                       GLint border, GLenum format, GLenum type, const void *pixels) {
    if (width > LIMIT || height > LIMIT)
        abort();
    ((PFNGLTEXIMAGE2DPROC)real("glTexImage2D"))(target, level, stored, width, height, border,
                                                format, type, pixels);
}

void *SDL_GL_GetProcAddress(const char *name) {
    if (!strcmp(name, "glGetIntegerv"))
        return (void *)get_integer;
    return strcmp(name, "glTexImage2D") ? real(name) : (void *)load_image;
}
