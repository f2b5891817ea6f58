/* The least that a scene can be, and a pattern for a new one: a grey from a file, times a setting.
 * mk/swatch.mk adds it to the program, by changing only the list of scenes. */
#include <stdlib.h>
#include <string.h>

#include "core/export.h"
#include "core/scene.h"
#include "gfx/mesh.h"

#define MAGIC "swatch "

/* The settings */

static const setting SET_GAIN = {"swatch.gain", A_NUMBER(0, 4, 1),
                                 .meaning = "Multiplies the grey"};
static const setting_id swatch_settings[] = {&SET_GAIN, NULL};

/* The document */

typedef struct swatch {
    document base;
    double grey;
} swatch;

static double shown_grey(const document *d, const settings *all) {
    return ((const swatch *)d)->grey * settings_number(all, &SET_GAIN);
}

static bool opens(sward_content found, const sward_buffer *content) {
    (void)found;
    return content->count > strlen(MAGIC) && !memcmp(content->items, MAGIC, strlen(MAGIC));
}

static bool read_swatch(document *d, const document_reading *reading, problem *why) {
    const sward_buffer *content = reading->content;
    if (content && !opens((sward_content){0}, content))
        return PROBLEM(why, "%s: this is no swatch", d->file.name.text);
    ((swatch *)d)->grey = content ? strtod(content->items + strlen(MAGIC), NULL) : 1;
    return true;
}

static revision revision_of(const document *d) {
    (void)d;
    return (revision){0, 0};
}

static const document_type swatch_document = {.size = sizeof(swatch),
                                              .demo_stem = "swatch",
                                              .opens_what = "a swatch",
                                              .opens = opens,
                                              .read = read_swatch,
                                              .revision = revision_of};

/* The view */

static const shader flat_shader = {.file = "swatch/swatch.glsl"};
static const shader *const swatch_shaders[] = {&flat_shader, NULL};

static bool update(scene *s, context *c) {
    gfx_mesh *square = s->view;
    problem why;
    (void)c;
    return s->is_drawable || gfx_mesh_load_square(square, &why);
}

static void draw(const scene *s, context *c) {
    const gfx_program *program = context_use(c, &flat_shader, 0);
    if (!program)
        return;
    gfx_set_state((gfx_state){0});
    GFX_SET(program, "u_grey", (float)shown_grey(s->document, c->settings));
    gfx_mesh_draw(c->gfx, s->view);
}

static void release(void *square) {
    gfx_mesh_destroy(square);
}

static const view_type swatch_view = {sizeof(gfx_mesh), update, draw, .release = release};
static const editor_type no_editor = {0};

/* The export */

static scene_job *begin_export(document *d, const workspace *ws, const char *file) {
    static const job_type type = {
        sizeof(export_job), {{ON_WORKER, export_write_files}}, export_destroy};
    export_job *e = export_create(&type, ws, d, file);
    if (e)
        sward_buffer_format(&e->content, "grey %g\n", shown_grey(d, &ws->settings));
    if (e && !e->content.failed)
        return &e->base;
    job_release((job *)e);
    return NULL;
}

static bool describe(document *d, workspace *ws, facts *f, problem *why) {
    (void)why;
    facts_number(f, "grey", shown_grey(d, &ws->settings));
    return true;
}

static const char *const extensions[] = {".grey", NULL};
static const export_type swatch_exports = {"a swatch", extensions, begin_export, describe};

const scene_type swatch_scene = {.name = "swatch",
                                 .settings = swatch_settings,
                                 .shaders = swatch_shaders,
                                 .document = &swatch_document,
                                 .view = &swatch_view,
                                 .editor = &no_editor,
                                 .exports = &swatch_exports};
