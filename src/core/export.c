#include "core/export.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "core/output.h"
#include "core/saving.h"
#include "lib/formats/model/model_image.h"

/* Two stems and a number must fit in the 255 bytes that file systems allow. */
enum { STEM_SIZE = 112 };

typedef struct stem {
    char text[STEM_SIZE];
} stem;

/* With '_' for whatever could be taken for syntax. */
static stem stem_of(const char *file) {
    path printable = path_of(path_name(file));
    sward_make_printable(printable.text);
    const char *name = printable.text;
    size_t length = (size_t)(path_extension(name) - name);
    length = length < STEM_SIZE ? length : sward_fitting_length(name, STEM_SIZE - 1);
    stem out = {"_"};
    for (size_t i = 0; i < length; i++) {
        const uint8_t c = (uint8_t)name[i];
        out.text[i] = (char)(c >= 0x80 || isalnum(c) || (i && strchr("-.", c)) ? name[i] : '_');
    }
    return out;
}

/* How often the name was asked for before, or SWARD_NONE when memory runs out. Some file systems
 * ignore case. */
static uint32_t ask_for(export_job *e, const char *name) {
    char lower[SIDE_NAME_SIZE];
    size_t length = 0;
    for (; name[length]; length++)
        lower[length] = (char)tolower((unsigned char)name[length]);
    uint32_t *times = sward_lookup_add(&e->names, lower, length);
    if (!times)
        return SWARD_NONE;
    *times = *times == SWARD_NONE ? 0 : *times + 1;
    return *times;
}

static bool choose_name(export_job *e, const char *source, const char *extension,
                        char name[SIDE_NAME_SIZE]) {
    const char *after_backslash = source ? strrchr(source, '\\') : NULL;
    const stem first = stem_of(e->file.text);
    const stem second =
        source ? stem_of(after_backslash ? after_backslash + 1 : source) : (stem){""};
    char both[2 * STEM_SIZE];
    snprintf(both, sizeof both, "%s%s%s", first.text, source ? "-" : "", second.text);
    for (;;) {
        snprintf(name, SIDE_NAME_SIZE, "%s%s", both, extension);
        uint32_t times = ask_for(e, name);
        if (times && times != SWARD_NONE) {
            snprintf(name, SIDE_NAME_SIZE, "%s-%lu%s", both, (unsigned long)times + 1, extension);
            times = ask_for(e, name);
        }
        if (!times || times == SWARD_NONE)
            return !times;
    }
}

side_file *export_add(export_job *e, const char *source, const char *extension) {
    side_file *added = sward_alloc(1, sizeof *added);
    if (!added || !choose_name(e, source, extension, added->name)) {
        sward_free(added);
        return NULL;
    }
    *(e->last ? &e->last->next : &e->side_files) = added;
    return e->last = added;
}

static path path_of_side_file(const export_job *e, const side_file *each) {
    const path folder = path_folder(e->file.text);
    return path_join(path_name(e->file.text) == e->file.text ? "" : folder.text, each->name);
}

static bool list_outputs(const export_job *e, file_output *outputs, problem *why) {
    for (const side_file *each = e->side_files; each; each = each->next) {
        const path side = path_of_side_file(e, each);
        if (strcmp(path_name(side.text), each->name) != 0)
            return PROBLEM(why, "%s: the path is too long to put %s beside it", e->file.text,
                           each->name);
        *outputs++ = (file_output){side, .content = &each->content};
    }
    *outputs = (file_output){path_of(e->file.text), .content = &e->content, .head = &e->head};
    return true;
}

step_result export_write_files(void *data) {
    export_job *e = data;
    problem *why = &e->base.job.why;
    size_t count = 1;
    for (const side_file *each = e->side_files; each; each = each->next)
        count++;
    progress_step(&e->base.job.progress, "Writing");
    file_output *outputs = sward_alloc(count, sizeof *outputs);
    const bool written = (outputs || PROBLEM_MEMORY(why)) && list_outputs(e, outputs, why) &&
                         job_commit(data) &&
                         output_write_all(&e->base.workspace, outputs, count, why);
    sward_free(outputs);
    return step_done_if(written);
}

void *export_create(const job_type *type, const workspace *ws, const document *d,
                    const char *file) {
    export_job *e = output_job_create(type, ws);
    if (e) {
        e->file = path_of(file);
        e->source = d->file.name;
    }
    return e;
}

void export_drop_side_files(export_job *e) {
    while (e->side_files) {
        side_file *first = e->side_files;
        e->side_files = first->next;
        sward_buffer_destroy(&first->content);
        sward_free(first);
    }
    e->last = NULL;
}

/* The page's disk is memory too. */
bool export_spill(export_job *e) {
    enum { LONG_CONTENT = 4 << 20 };
    return e->content.count < LONG_CONTENT || e->base.workspace.is_web_page ||
           spool_take(&e->head, e->file.text, &e->content, &e->base.job.why);
}

void export_destroy(void *data) {
    export_job *e = data;
    export_drop_side_files(e);
    sward_lookup_destroy(&e->names);
    sward_buffer_destroy(&e->content);
    spool_destroy(&e->head);
    sward_gltf_writer_destroy(&e->glb);
    sward_obj_writer_destroy(&e->obj);
    sward_free((void *)e->image_names);
    sward_model_destroy(&e->mesh);
}

step_result export_fail(export_job *e, const sward_error *error) {
    problem_set_from(&e->base.job.why, e->file.text, error);
    return STEP_FAILED;
}

step_result export_fail_for_memory(export_job *e) {
    return export_fail(e, &(sward_error){.cause = SWARD_NO_MEMORY});
}

/* Meshes */

/* Images that have no name yet go beside the file, as PNGs. */
static bool add_obj_images(export_job *e) {
    const sward_model *mesh = &e->mesh;
    if (e->image_names)
        return true;
    bool *is_used = sward_alloc(mesh->images.count, sizeof *is_used);
    e->image_names = (const char **)sward_alloc(mesh->images.count, sizeof *e->image_names);
    bool added = is_used && e->image_names;
    if (added)
        sward_model_obj_mark_images(mesh, is_used);
    for (size_t i = 0; added && i < mesh->images.count; i++) {
        side_file *png = is_used[i] ? export_add(e, mesh->images.items[i].name, ".png") : NULL;
        added = !is_used[i] ||
                (png && sward_model_image_png(&mesh->images.items[i], &png->content, NULL));
        e->image_names[i] = png ? png->name : NULL;
    }
    sward_free(is_used);
    return added;
}

step_result export_begin_mesh(void *data) {
    export_job *e = data;
    if (!export_is_obj(e)) {
        if (!sward_gltf_writer_create(&e->glb, &e->mesh))
            return export_fail_for_memory(e);
        e->glb.glb.compress = e->compress;
        sward_gltf_write_start(&e->glb);
        return STEP_DONE;
    }
    side_file *mtl = add_obj_images(e) ? export_add(e, NULL, ".mtl") : NULL;
    if (!mtl)
        return export_fail_for_memory(e);
    e->obj = (sward_obj_writer){&e->mesh, e->image_names, &e->content, .mtl = &mtl->content};
    sward_obj_write_start(&e->obj, mtl->name);
    return STEP_DONE;
}

bool export_write_next(export_job *e) {
    return export_is_obj(e) ? sward_obj_write_primitive(&e->obj) : sward_gltf_write_mesh(&e->glb);
}

step_result export_end_mesh(void *data) {
    export_job *e = data;
    const bool is_obj = export_is_obj(e);
    sward_error error;
    if (export_write_next(e)) {
        sward_progress_report(progress_step(&e->base.job.progress, "Writing the mesh"),
                              is_obj ? e->obj.node : e->glb.meshes.count,
                              is_obj ? e->mesh.nodes.count : e->mesh.meshes.count);
        return STEP_AGAIN;
    }
    const bool written = is_obj ? sward_obj_write_end(&e->obj, &error)
                                : sward_gltf_write_end(&e->glb, &e->content, &error);
    sward_gltf_writer_destroy(&e->glb);
    return written ? STEP_DONE : export_fail(e, &error);
}

/* Documents */

typedef struct document_export {
    export_job base;
    snapshot copy;
} document_export;

static step_result encode_document(void *data) {
    document_export *j = data;
    return snapshot_step(j->copy, j->base.file.text, &j->base.content, data);
}

static void destroy_document_export(void *data) {
    snapshot_destroy(&((document_export *)data)->copy);
    export_destroy(data);
}

scene_job *export_document(document *d, const workspace *ws, const char *file) {
    static const job_type type = {sizeof(document_export),
                                  {{ON_WORKER, encode_document}, {ON_WORKER, export_write_files}},
                                  destroy_document_export};
    document_export *j = export_create(&type, ws, d, file);
    look_note(&d->look, ws);
    if (j && d->type->snapshot(d, ws, file, false, &j->copy))
        return &j->base.base;
    job_release((job *)j);
    return NULL;
}
