#include "gfx/trial.h"

#include <glad/gles2.h>
#include <stdio.h>
#include <string.h>

#include "platform/terminal.h"

enum { LINE_SIZE = 256, STRIDE = 16 };

static GLenum enumerant(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (GLenum)value;
}

static gfx_state current_state(void) {
    const gfx_blend blend = enumerant(GL_BLEND_DST_RGB) == GL_ONE ? GFX_ADD : GFX_PREMULTIPLIED;
    const bool culls = glIsEnabled(GL_CULL_FACE);
    return (gfx_state){.blend = glIsEnabled(GL_BLEND) ? blend : GFX_OPAQUE,
                       .tests_depth = glIsEnabled(GL_DEPTH_TEST),
                       .writes_depth = enumerant(GL_DEPTH_WRITEMASK),
                       .culls_back = culls && enumerant(GL_CULL_FACE_MODE) == GL_BACK,
                       .culls_front = culls && enumerant(GL_CULL_FACE_MODE) == GL_FRONT,
                       .is_mirrored = enumerant(GL_FRONT_FACE) == GL_CW};
}

void gfx_trial_draw(gfx_device *gfx, const gfx_program *program, gfx_trial trial) {
    static const uint8_t vertex[STRIDE] = {0};
    static const uint16_t all_one_corner[3] = {0};
    gfx_layout layout = trial.layout ? *trial.layout : (gfx_layout){.slots = {{2, GFX_FLOAT, 0}}};
    layout.stride = STRIDE;
    for (size_t slot = 0; slot < GFX_SLOTS; slot++)
        layout.slots[slot].offset = 0;
    const gfx_geometry speck = {.layout = &layout,
                                .primitive = trial.is_wire ? GFX_LINES : GFX_TRIANGLES,
                                .vertices = vertex,
                                .indices = all_one_corner,
                                .vertex_count = 1,
                                .index_count = trial.is_wire ? 2 : 3};
    const gfx_state state = current_state();
    const gfx_stats stats = gfx->stats;
    gfx_mesh mesh = {0};
    problem ignored; /* only the finding of edges can fail */
    gfx_mesh_load(&mesh, &speck, &ignored);
    gfx_program_use(program);
    gfx_set_state(trial.state);
    gfx_mesh_draw(gfx, &mesh);
    gfx_mesh_destroy(&mesh);
    gfx_set_state(state);
    gfx->stats = stats;
}

/* Passes on what comes before the complaint. After it comes the shader, in thousands of lines. */
static bool finds_complaint(FILE *log) {
    char line[LINE_SIZE];
    while (fgets(line, sizeof line, log)) {
        if (strstr(line, "Failed to register allocate"))
            return true;
        fputs(line, stderr);
    }
    return false;
}

typedef struct attempt {
    gfx_device *gfx;
    const gfx_program *program;
    gfx_trial trial;
} attempt;

static void draw_attempt(void *data) {
    const attempt *a = data;
    gfx_trial_draw(a->gfx, a->program, a->trial);
}

/* The link succeeds, and GL raises no error and sends no debug message: vc4 tells only stderr. */
bool gfx_trial_allocates(gfx_device *gfx, const gfx_program *program, gfx_trial trial) {
    FILE *log = terminal_capture_errors(draw_attempt, &(attempt){gfx, program, trial});
    if (!log)
        return true;
    const bool allocates = !finds_complaint(log);
    fclose(log);
    return allocates;
}
