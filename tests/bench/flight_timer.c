/* flight_timer FRAMES PACE [OPTION...] flies the window's camera over the voxel scene, by this many
 * voxels a frame and on a weaving course. For each frame it prints the seconds, the process's
 * megabytes and the GPU's, the draws and the triangles. It needs --es 2. */
#include <glad/gles2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../tools/program.h"
#include "app/window/internal.h"
#include "platform/clock.h"
#include "scenes/voxel/document.h"

enum { MOST_NAMES = 1 << 14, PAGE = 4096, MEGABYTE = 1 << 20 };

#define ALTITUDE 90 /* above the ground */
#define WEAVE 900   /* voxels of the way for each radian of the course's sine */

static PFNGLTEXIMAGE2DPROC load_texture;
static double texture_bytes[MOST_NAMES];

static void GLAD_API_PTR note_texture(GLenum target, GLint level, GLint inner, GLsizei width,
                                      GLsizei height, GLint border, GLenum format, GLenum type,
                                      const void *pixels) {
    GLint name = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    texture_bytes[name % MOST_NAMES] =
        (level ? texture_bytes[name % MOST_NAMES] : 0) + 4.0 * width * height;
    load_texture(target, level, inner, width, height, border, format, type, pixels);
}

static double gpu_megabytes(void) {
    double bytes = 0;
    for (GLuint name = 1; name < MOST_NAMES; name++) {
        GLint size = 0;
        if (glIsBuffer(name)) {
            glBindBuffer(GL_ARRAY_BUFFER, name);
            glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
        }
        bytes += size + (glIsTexture(name) ? texture_bytes[name] : 0);
    }
    return bytes / MEGABYTE;
}

static double resident_megabytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    char *rest = line;
    if (file && fgets(line, sizeof line, file))
        (void)strtol(line, &rest, 10);
    if (file)
        fclose(file);
    return strtod(rest, NULL) * PAGE / MEGABYTE;
}

static void place_camera(viewer *v, const double at[2], double bearing) {
    const sward_source *land = ((const world *)viewer_scene(v)->document)->content->source;
    settings *all = v->bench->context.settings;
    const double y = ALTITUDE + fmax(land->type->height(land, (int32_t)at[0], (int32_t)at[1]), 0);
    settings_put(all, &SET_CAMERA_EYE, (setting_value){{at[0], y, at[1]}});
    settings_put(all, &SET_CAMERA_TARGET,
                 (setting_value){{at[0] + 100 * sin(bearing), y - 15, at[1] - 100 * cos(bearing)}});
}

static double time_frame(viewer *v) {
    const double start = clock_seconds();
    v->wants_frame = true;
    viewer_step(v);
    gfx_finish();
    return clock_seconds() - start;
}

/* With no pace it stays at home. */
static void fly(viewer *v, int64_t frames, double pace) {
    double at[2] = {0, 0};
    for (int64_t frame = 0; frame < frames; frame++) {
        const double bearing = sin((double)frame * pace / WEAVE);
        at[0] += pace * sin(bearing);
        at[1] -= pace * cos(bearing);
        if (pace > 0)
            place_camera(v, at, bearing);
        double seconds = time_frame(v);
        while (!frame && v->bench->context.is_refining)
            seconds = time_frame(v);
        printf("%f %f %f %d %d\n", seconds, resident_megabytes(), gpu_megabytes(),
               (int)v->stats.draws, (int)v->stats.triangles);
    }
}

static bool run(workspace *ws, const options *o, const char *const words[2], problem *why) {
    workbench w;
    loader first;
    const bool has_begun =
        workbench_create(&w, ws, o, why) && command_begin(&w, &first, o, NULL, false, why);
    if (has_begun) {
        viewer v;
        load_texture = glad_glTexImage2D;
        glad_glTexImage2D = note_texture;
        viewer_create(&v, &w, o);
        viewer_start(&v, &first, NULL, INFINITY);
        fly(&v, strtol(words[0], NULL, 10), strtod(words[1], NULL));
        viewer_destroy(&v);
    }
    workbench_destroy(&w);
    return has_begun;
}

int main(int argc, char **argv) {
    return run_as_command(argc, argv, true, run);
}
