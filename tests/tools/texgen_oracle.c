/* What desktop GL's own glTexGen makes of vertices, read back in feedback mode.
 *
 * stdin:  jobs, each an int32 mode and count, 4 planes, a matrix, and each position and normal
 * stdout: s, t, r and q for each vertex */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "require.h"

typedef struct job {
    int32_t mode, count;
    float planes[4][4], matrix[16];
} job;

/* A point as GL_4D_COLOR_TEXTURE gives it. */
typedef struct feedback {
    float token, position[4], colour[4], coordinates[4];
} feedback;

static const struct {
    GLint name;
    GLenum width; /* how many of s, t, r and q it can give */
} MODES[] = {{GL_OBJECT_LINEAR, 4},
             {GL_EYE_LINEAR, 4},
             {GL_SPHERE_MAP, 2},
             {GL_REFLECTION_MAP, 3},
             {GL_NORMAL_MAP, 3}};

static void open_context(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    const EGLint wishes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    EGLConfig config = NULL;
    EGLint found = 0;
    REQUIRE(eglChooseConfig(display, wishes, &config, 1, &found) && found);
    const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, NULL);
    REQUIRE(context && eglMakeCurrent(display, surface, surface, context));
}

static void prepare(void) {
    /* Nothing is generated unless a complete texture is enabled. */
    const uint32_t texel = 0;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texel);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_NORMALIZE);

    const double reach = 1e6; /* so that no point is clipped */
    glMatrixMode(GL_PROJECTION);
    glOrtho(-reach, reach, -reach, reach, -reach, reach);
    glMatrixMode(GL_MODELVIEW);
}

static void use_job(const job *j) {
    REQUIRE(j->mode >= 0 && (size_t)j->mode < sizeof MODES / sizeof *MODES);
    glLoadIdentity(); /* which leaves the eye planes in eye space */
    for (GLenum i = 0; i < 4; i++) {
        glDisable(GL_TEXTURE_GEN_S + i);
        if (i >= MODES[j->mode].width)
            continue;
        glEnable(GL_TEXTURE_GEN_S + i);
        glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, MODES[j->mode].name);
        glTexGenfv(GL_S + i, GL_OBJECT_PLANE, j->planes[i]);
        glTexGenfv(GL_S + i, GL_EYE_PLANE, j->planes[i]);
    }
    glLoadMatrixf(j->matrix);
}

static void run_job(const job *j) {
    const GLsizei floats = j->count * (GLsizei)(sizeof(feedback) / sizeof(float));
    feedback *points = calloc((size_t)j->count, sizeof *points);
    REQUIRE(points != NULL);
    glFeedbackBuffer(floats, GL_4D_COLOR_TEXTURE, &points->token);
    glRenderMode(GL_FEEDBACK);
    glBegin(GL_POINTS);
    for (int32_t i = 0; i < j->count; i++) {
        float vertex[2][3];
        REQUIRE(fread(vertex, sizeof vertex, 1, stdin) == 1);
        glNormal3fv(vertex[1]);
        glVertex3fv(vertex[0]);
    }
    glEnd();
    REQUIRE(glRenderMode(GL_RENDER) == floats && glGetError() == GL_NO_ERROR);
    for (int32_t i = 0; i < j->count; i++)
        REQUIRE(fwrite(points[i].coordinates, sizeof points->coordinates, 1, stdout) == 1);
    free(points);
}

int main(void) {
    open_context();
    prepare();
    for (job j; fread(&j, sizeof j, 1, stdin) == 1;) {
        use_job(&j);
        run_job(&j);
    }
    return EXIT_SUCCESS;
}
