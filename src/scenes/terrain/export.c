/* A level as a .sward file, or its mesh and textures as JSON, OBJ or GLB; and its facts. */
#include "scenes/terrain/export.h"

#include <string.h>

#include "core/export.h"
#include "core/output.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/level/mesh_json.h"
#include "lib/mesh/level_mesh.h"
#include "scenes/terrain/document.h"
#include "scenes/terrain/flatten.h"

/* Its borders are laid afresh: those that edits have patched can differ in their last bits. */
typedef struct level_export {
    export_job base;
    problem obstacle; /* a failure of the document's, which the file must not hide */
    sward_document styles;
    level_images *images;
    sward_style_mesh meshes[SWARD_MAX_STYLES];
    uint32_t laid;
    sward_flat_mesh flat;
    const char **pngs; /* by batch: the name of its side file */
    size_t png_count;
} level_export;

static step_result lay_borders(void *data) {
    level_export *j = data;
    scene_job *base = &j->base.base;
    const settings *all = &base->workspace.settings;
    const uint32_t style = j->laid++;
    sward_error error;
    if (j->obstacle.text[0])
        return step_done_if(PROBLEM(&base->job.why, "%s: not written, because of %s",
                                    j->base.file.text, j->obstacle.text));
    if (style == j->styles.styles.count)
        return STEP_DONE;
    if (!(j->images->styles & style_bit(style)))
        return STEP_AGAIN;
    const sward_style_params params = level_images_layout(j->images, all, &j->styles, style);
    return sward_style_mesh_lay(&j->meshes[style], &params,
                                progress_step(&base->job.progress, "Laying the border"), &error) ||
                   PROBLEM_IN_FILE(&base->job.why, j->base.source.text, &error)
               ? STEP_AGAIN
               : STEP_FAILED;
}

static void destroy_meshes(level_export *j) {
    for (size_t style = 0; style < SWARD_MAX_STYLES; style++)
        sward_style_mesh_destroy(&j->meshes[style]);
}

static step_result flatten(void *data) {
    level_export *j = data;
    scene_job *base = &j->base.base;
    sward_error error;
    progress_step(&base->job.progress, "Cutting triangles");
    if (!flatten_level(j->meshes, &j->styles, j->images, &base->workspace.settings, &j->flat,
                       &error))
        return step_done_if(PROBLEM_IN_FILE(&base->job.why, j->base.source.text, &error));
    destroy_meshes(j);
    j->pngs = (const char **)sward_alloc(j->flat.batches.count, sizeof *j->pngs);
    return j->pngs ? STEP_DONE : export_fail_for_memory(&j->base);
}

static bool make_png(export_job *e, const sward_flat_batch *batch, sward_buffer *png) {
    workspace *ws = &e->base.workspace;
    problem *why = &e->base.job.why;
    sward_image image;
    sward_error error;
    if (!output_may_include(ws, e->source.text, batch->texture, why) ||
        !workspace_read_image(ws, batch->texture, &image, why))
        return false;
    if (batch->slot == SWARD_FILL)
        sward_image_make_opaque(&image);
    const bool made =
        (batch->slot == SWARD_FILL || sward_image_bleed(&image, sward_flat_wrap(batch), &error)) &&
        sward_png_write(&image, png, &error);
    sward_image_destroy(&image);
    return made || PROBLEM_IN_FILE(why, batch->texture, &error);
}

/* One image makes different PNGs as a fill, a strip and a cap. */
static bool share_png(const sward_flat_batch *a, const sward_flat_batch *b) {
    const sward_wrap wraps[2] = {sward_flat_wrap(a), sward_flat_wrap(b)};
    return wraps[0].repeats_u == wraps[1].repeats_u && wraps[0].repeats_v == wraps[1].repeats_v &&
           file_is_same(a->texture, b->texture);
}

static step_result make_pngs(void *data) {
    level_export *j = data;
    sward_flat_batch *batches = j->flat.batches.items;
    const size_t i = j->png_count++;
    sward_progress_report(progress_step(&j->base.base.job.progress, "Writing the textures"), i,
                          j->flat.batches.count);
    if (i == j->flat.batches.count) {
        for (size_t k = 0; k < i; k++)
            batches[k].texture = j->pngs[k];
        return STEP_DONE;
    }
    for (size_t k = 0; k < i && !j->pngs[i]; k++)
        j->pngs[i] = share_png(&batches[k], &batches[i]) ? j->pngs[k] : NULL;
    if (j->pngs[i])
        return STEP_AGAIN;
    side_file *png = export_add(&j->base, batches[i].texture, ".png");
    if (!png ||
        !SWARD_PUSH(j->base.mesh.images, (sward_model_image){png->name, .png = &png->content}))
        return export_fail_for_memory(&j->base);
    j->pngs[i] = png->name;
    return make_png(&j->base, &batches[i], &png->content) ? STEP_AGAIN : STEP_FAILED;
}

static double scale_of(const export_job *e) {
    return settings_number(&e->base.workspace.settings, &SET_EXPORT_SCALE);
}

static step_result write_json(void *data) {
    level_export *j = data;
    sward_error error;
    return sward_mesh_json_write(&j->flat, scale_of(&j->base), &j->base.content, &error)
               ? STEP_DONE
               : export_fail(&j->base, &error);
}

static step_result fill_mesh(void *data) {
    level_export *j = data;
    export_job *e = &j->base;
    const sward_level_mesh_options options = {
        scale_of(e), settings_index(&e->base.workspace.settings, &SET_FILTER) == FILTER_NEAREST,
        export_is_obj(e)};
    e->image_names = (const char **)sward_alloc(e->mesh.images.count, sizeof *e->image_names);
    if (!e->image_names || !sward_level_mesh_fill(&e->mesh, &j->flat, &options))
        return export_fail_for_memory(e);
    sward_flat_mesh_destroy(&j->flat);
    for (size_t i = 0; i < e->mesh.images.count; i++)
        e->image_names[i] = e->mesh.images.items[i].name;
    const step_result result = export_begin_mesh(data);
    if (!export_is_obj(e))
        export_drop_side_files(e);
    return result;
}

static void destroy(void *data) {
    level_export *j = data;
    destroy_meshes(j);
    sward_flat_mesh_destroy(&j->flat);
    sward_free((void *)j->pngs);
    sward_document_destroy(&j->styles);
    level_images_release(j->images);
    export_destroy(data);
}

static const job_type json_job = {sizeof(level_export),
                                  {{ON_WORKER, lay_borders},
                                   {ON_WORKER, flatten},
                                   {ON_WORKER, make_pngs},
                                   {ON_WORKER, write_json},
                                   {ON_WORKER, export_write_files}},
                                  destroy};
static const job_type mesh_job = {sizeof(level_export),
                                  {{ON_WORKER, lay_borders},
                                   {ON_WORKER, flatten},
                                   {ON_WORKER, make_pngs},
                                   {ON_WORKER, fill_mesh},
                                   {ON_WORKER, export_end_mesh},
                                   {ON_WORKER, export_write_files}},
                                  destroy};

static scene_job *begin(document *d, const workspace *ws, const char *file) {
    level *l = (level *)d;
    level_update_outlines(l, &ws->settings);
    const resource *failed = resource_has_failed(&d->source)            ? &d->source
                             : resource_has_failed(&l->images_resource) ? &l->images_resource
                             : resource_has_failed(&l->outlines)        ? &l->outlines
                                                                        : NULL;
    if (!failed && path_has_extension(file, LEVEL_EXTENSION))
        return export_document(d, ws, file);
    level_export *j =
        export_create(path_has_extension(file, ".json") ? &json_job : &mesh_job, ws, d, file);
    bool is_ready = j && level_copy_styles(l, &j->styles);
    for (size_t style = 0; is_ready && style < l->content.styles.count; style++)
        is_ready = sward_style_mesh_copy_shape(&l->meshes[style], &j->meshes[style]);
    if (!is_ready) {
        job_release((job *)j);
        return NULL;
    }
    j->images = level_images_hold(l->images);
    j->obstacle = failed ? failed->problem : (problem){0};
    return &j->base.base;
}

static void describe_layers(const sward_document *content, facts *f) {
    for (int32_t only_taken = 0; only_taken <= 1; only_taken++) {
        facts_open_names(f, only_taken ? "ground_layers" : "layers");
        for (size_t i = 0; i < content->layers.count; i++)
            if (!only_taken || content->layers.items[i].is_taken)
                facts_name(f, content->layers.items[i].name);
        facts_close_names(f);
    }
}

static void describe_ground(const level *l, const sward_fill *fill, facts *f) {
    const sward_rings *outline = &fill->outline;
    const size_t triangles = fill->index_count / 3;
    double area = 0;
    for (size_t ring = 0; ring < outline->ring_count; ring++)
        area += sward_ring_area(outline, ring);
    size_t paths = 0;
    for (size_t style = 0; style < l->content.styles.count; style++)
        paths += l->meshes[style].paths.ring_count;
    const sward_box box = l->fit.bounds;
    facts_text(f, "kind", "level");
    facts_number(f, "shapes", (double)(l->content.splines.count - paths));
    facts_number(f, "paths", (double)paths);
    facts_number(f, "outlines", (double)outline->ring_count);
    facts_number(f, "points", (double)outline->point_count);
    facts_number(f, "triangles", (double)triangles);
    facts_number(f, "area", area);
    facts_list(f, "bounds", (double[]){box.min.x, box.min.y, box.max.x, box.max.y},
               triangles || paths ? 4 : 0);
    describe_layers(&l->content, f);
}

static bool describe(document *d, workspace *ws, facts *f, problem *why) {
    level *l = (level *)d;
    sward_fill fill;
    sward_error error;
    if (!level_measure(l, &ws->settings, why))
        return false;
    if (!flatten_merge(l->meshes, l->content.styles.count, &fill, &error))
        return PROBLEM_IN_FILE(why, d->file.name.text, &error);
    describe_ground(l, &fill, f);
    sward_fill_destroy(&fill);
    return true;
}

static const char *const extensions[] = {LEVEL_EXTENSION, ".json", ".obj", ".glb", NULL};

const export_type terrain_exports = {"a level", extensions, begin, describe};
