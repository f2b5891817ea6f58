/* A level as a .sward file, or its mesh and textures as JSON, OBJ, GLB or Godot scene; and its
 * facts. */
#include "scenes/terrain/export.h"

#include <string.h>

#include "core/export.h"
#include "core/godot_export.h"
#include "core/output.h"
#include "lib/formats/godot/level_scene.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/level/mesh_json.h"
#include "lib/level/decorations.h"
#include "lib/mesh/level_mesh.h"
#include "scenes/terrain/document.h"
#include "scenes/terrain/flat_backdrop.h"
#include "scenes/terrain/settings.h"
#include "scenes/terrain/theme/save.h"

/* Its borders are laid afresh: those that edits have patched can differ in their last bits. */
typedef struct level_export {
    export_job base;
    problem obstacle; /* a failure of the document's, which the file must not hide */
    sward_document styles;
    level_images *images;
    sward_ground ground;
    uint32_t laid;
    sward_flat_mesh flat;
    flat_names names;
    flat_backdrop backdrop;
    size_t png_count, written;
} level_export;

static step_result lay_borders(void *data) {
    level_export *j = data;
    scene_job *base = &j->base.base;
    sward_error error;
    if (j->obstacle.text[0])
        return step_done_if(PROBLEM(&base->job.why, "%s: not written, because of %s",
                                    j->base.file.text, j->obstacle.text));
    if (j->laid == j->ground.count)
        return STEP_DONE;
    return sward_style_mesh_lay(sward_ground_mesh(&j->ground, j->laid++),
                                progress_step(&base->job.progress, "Laying the border"), &error) ||
                   PROBLEM_IN_FILE(&base->job.why, j->base.source.text, &error)
               ? STEP_AGAIN
               : STEP_FAILED;
}

static step_result flatten(void *data) {
    level_export *j = data;
    scene_job *base = &j->base.base;
    sward_error error;
    progress_step(&base->job.progress, "Cutting triangles");
    if (!sward_ground_decorate(&j->ground, &j->styles.placements))
        return export_fail_for_memory(&j->base);
    if (!flatten_level(&j->ground, &j->styles, j->images, &base->workspace.settings, &j->flat,
                       &j->names, &error))
        return step_done_if(PROBLEM_IN_FILE(&base->job.why, j->base.source.text, &error));
    sward_ground_destroy(&j->ground);
    return step_done_if(!settings_index(&base->workspace.settings, &SET_EXPORT_BACKDROP) ||
                        flat_backdrop_add(&j->backdrop, &j->images->theme, &base->workspace,
                                          &j->flat, &j->names, &base->job.why));
}

/* An image that a checker stands in for fails as it did then. */
static bool may_export(export_job *e, const level_image *image) {
    workspace *ws = &e->base.workspace;
    problem *why = &e->base.job.why;
    sward_image again = {0};
    const bool may =
        output_may_include(ws, e->source.text, image->file.text, why) &&
        (!image->has_failed || workspace_read_image(ws, image->file.text, &again, why));
    sward_image_destroy(&again);
    return may &&
           (!image->has_failed || PROBLEM(why, "%s: it is still being read", image->file.text));
}

static bool may_export_sheet(level_export *j, const level_image *sheet) {
    const level_image *list = j->images->list.items;
    for (size_t style = 0; style < SWARD_MAX_STYLES; style++) {
        const style_art *art = j->images->styles[style];
        for (uint32_t i = 0;
             art && art->sheet == (size_t)(sheet - list) + 1 && i < art->sprite_count; i++)
            if (!may_export(&j->base, &list[art->sprites[i].image - 1]))
                return false;
    }
    return true;
}

static bool make_png(level_export *j, const level_image *source, sward_wrap wrap,
                     sward_buffer *png) {
    if (!(source->is_sheet ? may_export_sheet(j, source) : may_export(&j->base, source)))
        return false;
    sward_image image = source->pixels;
    sward_error error;
    image.pixels = sward_alloc_copy(image.pixels, sward_image_bytes(&image), 1);
    if (image.pixels && level_image_kind(source) == TEXTURE_TILE)
        sward_image_make_opaque(&image);
    const bool made =
        (image.pixels || SWARD_FAIL_MEMORY(&error)) &&
        (level_image_kind(source) == TEXTURE_TILE || sward_image_bleed(&image, wrap, &error)) &&
        sward_png_write(&image, png, &error);
    sward_image_destroy(&image);
    return made || PROBLEM_IN_FILE(&j->base.base.job.why, source->file.text, &error);
}

/* One file makes different PNGs as a fill, a strip and a cap. */
static bool share_png(const level_image *a, const level_image *b) {
    return a == b || (level_image_kind(a) == level_image_kind(b) && !a->is_sheet && !b->is_sheet &&
                      file_is_same(a->file.text, b->file.text));
}

static step_result make_pngs(void *data) {
    level_export *j = data;
    const size_t i = j->png_count++;
    sward_progress_report(progress_step(&j->base.base.job.progress, "Writing the textures"), i,
                          j->flat.batches.count);
    if (i == j->flat.batches.count)
        return STEP_DONE;
    sward_flat_batch *batches = j->flat.batches.items;
    const level_image *const *images = j->names.images.items;
    for (size_t k = 0; k < i && !batches[i].texture; k++)
        batches[i].texture = share_png(images[k], images[i]) ? batches[k].texture : NULL;
    if (batches[i].texture)
        return STEP_AGAIN;
    side_file *png = export_add(&j->base, images[i]->file.text, ".png");
    if (!png ||
        !SWARD_PUSH(j->base.mesh.images, (sward_model_image){png->name, .png = &png->content}))
        return export_fail_for_memory(&j->base);
    batches[i].texture = png->name;
    return make_png(j, images[i], batches[i].wrap, &png->content) ? STEP_AGAIN : STEP_FAILED;
}

static double scale_of(const export_job *e) {
    return settings_number(&e->base.workspace.settings, &SET_EXPORT_SCALE);
}

static step_result write_json(void *data) {
    level_export *j = data;
    sward_error error;
    const size_t part = j->written++;
    sward_progress_report(progress_step(&j->base.base.job.progress, "Writing the mesh"), part,
                          j->flat.batches.count);
    if (!sward_mesh_json_write_part(&j->flat, part, scale_of(&j->base), &j->base.content, &error))
        return export_fail(&j->base, &error);
    if (part == j->flat.batches.count)
        return STEP_DONE;
    sward_flat_batch_empty(&j->flat.batches.items[part]);
    return export_spill(&j->base) ? STEP_AGAIN : STEP_FAILED;
}

static sward_collision_lines lines_of(const export_job *e) {
    if (settings_index(&e->base.workspace.settings, &SET_EXPORT_SHOW_COLLISION))
        return SWARD_PLAIN_LINES;
    return export_is_obj(e) ? SWARD_NO_LINES : SWARD_INVISIBLE_LINES;
}

/* OBJ has no way to hide a line that viewers agree on. */
static bool add_collision_obj(level_export *j) {
    export_job *e = &j->base;
    sward_flat_mesh collision = {
        .outlines = j->flat.outlines, .paths = j->flat.paths, .convex = j->flat.convex};
    const char *mtl_name = e->last->name;
    side_file *file = export_add(e, "collision", ".obj");
    sward_model model = {0};
    sward_buffer mtl = {0};
    sward_obj_writer writer = {&model, NULL, file ? &file->content : NULL, .mtl = &mtl};
    const sward_level_mesh_options options = {scale_of(e), true, SWARD_PLAIN_LINES};
    bool added = file && sward_level_mesh_fill(&model, &collision, &options);
    if (added)
        sward_obj_write_start(&writer, mtl_name);
    added = added && sward_obj_write_end(&writer, NULL);
    sward_obj_writer_destroy(&writer);
    sward_buffer_destroy(&mtl);
    sward_model_destroy(&model);
    return added;
}

static step_result fill_mesh(void *data) {
    level_export *j = data;
    export_job *e = &j->base;
    const sward_level_mesh_options options = {scale_of(e), export_is_obj(e), lines_of(e)};
    e->image_names = (const char **)sward_alloc(e->mesh.images.count, sizeof *e->image_names);
    if (!e->image_names || !sward_level_mesh_fill(&e->mesh, &j->flat, &options))
        return export_fail_for_memory(e);
    for (size_t i = 0; i < e->mesh.images.count; i++)
        e->image_names[i] = e->mesh.images.items[i].name;
    const step_result result = export_begin_mesh(data);
    if (!export_is_obj(e))
        export_drop_side_files(e);
    if (result == STEP_DONE && options.lines == SWARD_NO_LINES && !add_collision_obj(j))
        return export_fail_for_memory(e);
    sward_flat_mesh_destroy(&j->flat);
    return result;
}

static step_result write_scene(void *data) {
    level_export *j = data;
    export_job *e = &j->base;
    sward_error error;
    if (!sward_level_mesh_fill(&e->mesh, &j->flat,
                               &(sward_level_mesh_options){scale_of(e), false, SWARD_NO_LINES}))
        return export_fail_for_memory(e);
    if (!export_add_godot_textures(e, &error))
        return export_fail(e, &error);
    const sward_level_scene parts = {&e->mesh, e->image_names, &j->flat.outlines, &j->flat.paths,
                                     scale_of(e)};
    return sward_level_scene_write(&parts, &e->content, &error) ? STEP_DONE
                                                                : export_fail(e, &error);
}

/* Each step writes one primitive. */
static step_result write_mesh(void *data) {
    level_export *j = data;
    const step_result result = export_end_mesh(data);
    if (result != STEP_AGAIN)
        return result;
    sward_primitive_destroy(&j->base.mesh.primitives.items[j->written++]);
    return export_spill(&j->base) ? STEP_AGAIN : STEP_FAILED;
}

static void destroy(void *data) {
    level_export *j = data;
    sward_ground_destroy(&j->ground);
    sward_flat_mesh_destroy(&j->flat);
    flat_backdrop_destroy(&j->backdrop);
    sward_pool_destroy(&j->names.parts);
    sward_free((void *)j->names.images.items);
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
static const job_type godot_job = {sizeof(level_export),
                                   {{ON_WORKER, lay_borders},
                                    {ON_WORKER, flatten},
                                    {ON_WORKER, make_pngs},
                                    {ON_WORKER, write_scene},
                                    {ON_WORKER, export_write_files}},
                                   destroy};
static const job_type mesh_job = {sizeof(level_export),
                                  {{ON_WORKER, lay_borders},
                                   {ON_WORKER, flatten},
                                   {ON_WORKER, make_pngs},
                                   {ON_WORKER, fill_mesh},
                                   {ON_WORKER, write_mesh},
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
    if (!failed && path_has_extension(file, THEME_EXTENSION))
        return theme_export(l->images, &l->content, d, ws, file);
    level_export *j = export_create(path_has_extension(file, ".json")           ? &json_job
                                    : path_has_extension(file, GODOT_EXTENSION) ? &godot_job
                                                                                : &mesh_job,
                                    ws, d, file);
    if (!j || !sward_document_copy_art(&l->content, &j->styles) ||
        !sward_ground_copy_shape(&l->ground, &j->ground) || !theme_allow(&j->base.base.workspace)) {
        job_release((job *)j);
        return NULL;
    }
    j->images = level_images_hold(l->images);
    j->obstacle = failed ? failed->problem : *level_images_missing(l->images);
    layout_ground(l->images, &ws->settings, &l->content, &j->ground);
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
    for (uint32_t nth = 0; nth < l->ground.count; nth++)
        paths += sward_ground_mesh(&l->ground, nth)->paths.ring_count;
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
    if (!level_measure(l, ws, why))
        return false;
    if (!flatten_merge(&l->ground, &fill, &error))
        return PROBLEM_IN_FILE(why, d->file.name.text, &error);
    describe_ground(l, &fill, f);
    sward_fill_destroy(&fill);
    return true;
}

static const char *const extensions[] = {LEVEL_EXTENSION, ".json",         ".obj", ".glb",
                                         GODOT_EXTENSION, THEME_EXTENSION, NULL};

const export_type terrain_exports = {"a level", extensions, begin, describe};
