/* A model as GLB, OBJ or POD, with the texgen baked in and whatever goes beside it. */
#include "scenes/model/export.h"

#ifdef SWARD_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

#include "core/export.h"
#include "core/output.h"
#include "core/texture_export.h"
#include "lib/formats/model/pod/pod.h"
#include "scenes/model/document.h"
#include "scenes/model/facts.h"
#include "scenes/model/permission.h"
#include "scenes/model/texgen.h"

typedef struct model_export {
    export_job base;
    model_share share;
    sward_losses losses;
    sward_pod_options pod;
    size_t encoded; /* of its textures */
} model_export;

static bool is_pod(const export_job *e) {
    return path_has_extension(e->file.text, ".pod");
}

static bool check_images(model_export *j) {
    export_job *e = &j->base;
    problem *why = &e->base.job.why;
    bool *is_used = sward_alloc(e->mesh.images.count, sizeof *is_used);
    const bool is_listed =
        is_used && (!is_pod(e) || sward_pod_list_textures(&e->mesh, &j->pod.textures));
    for (size_t i = 0; is_listed && i < j->pod.textures.count; i++)
        is_used[j->pod.textures.items[i].image] = true;
    if (is_listed && !is_pod(e))
        (export_is_obj(e) ? sward_model_obj_mark_images : sward_model_mark_used_images)(&e->mesh,
                                                                                        is_used);
    const bool may_go = (is_listed || PROBLEM_MEMORY(why)) &&
                        permission_for_model(&e->base.workspace, &e->mesh, is_used, why);
    sward_free(is_used);
    return may_go;
}

static step_result fill_mesh(void *data) {
    model_export *j = data;
    export_job *e = &j->base;
    workspace *ws = &e->base.workspace;
    sward_error error;
    if (!sward_model_derive(&j->share.model, &e->mesh, NULL))
        return export_fail_for_memory(e);
    if (!texgen_bake(&ws->settings, &e->mesh, &e->base.job.why) ||
        !output_check(ws, e->file.text, &e->base.job.why) || !check_images(j))
        return STEP_FAILED;
    sward_losses_add_all(&j->losses, &e->mesh.left_out);
    (is_pod(e)          ? sward_pod_list_losses
     : export_is_obj(e) ? sward_model_obj_list_losses
                        : sward_model_glb_list_losses)(&e->mesh, &j->losses);
    if (j->losses.phrases.failed)
        return export_fail_for_memory(e);
    return !export_is_obj(e) || sward_model_obj_check_size(&e->mesh, &error)
               ? STEP_DONE
               : export_fail(e, &error);
}

static step_result tell_of_result(void *data) {
    model_export *j = data;
    export_job *e = &j->base;
    for (size_t i = 0; export_is_obj(e) && i < e->mesh.materials.count; i++) {
        const sward_model_material *material = &e->mesh.materials.items[i];
        if (sward_model_obj_loses_wrap(material)) {
            workspace_tell(&e->base.workspace, false,
                           "%s: OBJ cannot mirror a texture or clamp it one way, so such textures "
                           "repeat, as in the material '%s'",
                           e->file.text, sward_name_of(material->name).text);
            break;
        }
    }
    tell_of_losses(&e->base.workspace, e->file.text, &j->losses);
    return STEP_DONE;
}

/* POD */

#ifdef SWARD_HAS_MESHOPTIMIZER
/* Equal vertices are joined first, since a cache knows them only by their indices. */
static bool order_for_cache(sward_primitive *p) {
    struct meshopt_Stream streams[SWARD_ATTRIBUTES];
    size_t count = 0;
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        const size_t size = sward_attribute_width(a) * sizeof(float);
        if (p->attributes[a])
            streams[count++] = (struct meshopt_Stream){p->attributes[a], size, size};
    }
    uint32_t *joined = sward_alloc_raw(p->index_count, sizeof *joined);
    if (!joined)
        return false;
    meshopt_generateShadowIndexBufferMulti(joined, p->indices, p->index_count, p->vertex_count,
                                           streams, count);
    meshopt_optimizeVertexCache(p->indices, joined, p->index_count, p->vertex_count);
    sward_free(joined);
    return true;
}
#endif

static bool encode_texture(const workspace *ws, const sward_image *pixels,
                           const sward_pod_texture *texture, bool flips_v, side_file *pvr,
                           problem *why) {
    sward_image image = *pixels;
    image.pixels = sward_alloc_copy(pixels->pixels, sward_image_bytes(pixels), 1);
    if (!image.pixels)
        return PROBLEM_MEMORY(why);
    if (texture->use != SWARD_POD_COLOUR_AND_ALPHA)
        sward_image_make_opaque(&image);
    sward_encode_options how = texture_export_options(ws);
    how.is_bottom_up = flips_v;
    how.is_data = texture->use == SWARD_POD_DATA;
    if (!settings_at(&ws->settings, &SET_ENCODE_WRAP)->is_set)
        how.wrap = (sward_wrap){texture->wrap[0] == SWARD_WRAP_REPEAT,
                                texture->wrap[1] == SWARD_WRAP_REPEAT};
    const bool encoded = texture_export_encode(ws, &image, 1, &how, pvr->name, &pvr->content, why);
    sward_image_destroy(&image);
    return encoded;
}

/* A missing one keeps its name, so that it can still be found later. */
static step_result encode_textures(void *data) {
    model_export *j = data;
    export_job *e = &j->base;
    j->pod.flips_v = settings_index(&e->base.workspace.settings, &SET_POD_FLIP_V) != 0;
    if (j->encoded == j->pod.textures.count)
        return STEP_DONE;
    sward_pod_texture *texture = &j->pod.textures.items[j->encoded++];
    const sward_model_image *image = &e->mesh.images.items[texture->image];
    if (sward_image_is_stand_in(image))
        return STEP_AGAIN;
    side_file *pvr = export_add(e, image->name, ".pvr");
    if (!pvr)
        return export_fail_for_memory(e);
    texture->name = pvr->name;
    return encode_texture(&e->base.workspace, &image->pixels, texture, j->pod.flips_v, pvr,
                          &e->base.job.why)
               ? STEP_AGAIN
               : STEP_FAILED;
}

static step_result write_pod(void *data) {
    model_export *j = data;
    sward_error error;
#ifdef SWARD_HAS_MESHOPTIMIZER
    j->pod.order = order_for_cache;
#endif
    return sward_pod_write(&j->base.mesh, &j->pod, &j->base.content, &error)
               ? STEP_DONE
               : export_fail(&j->base, &error);
}

/* The jobs */

static void destroy(void *data) {
    model_export *j = data;
    export_destroy(data);
    sward_losses_destroy(&j->losses);
    sward_free(j->pod.textures.items);
    model_share_end(&j->share);
}

static const job_type mesh_job = {sizeof(model_export),
                                  {{ON_WORKER, fill_mesh},
                                   {ON_WORKER, export_begin_mesh},
                                   {ON_WORKER, export_end_mesh},
                                   {ON_WORKER, export_write_files},
                                   {ON_WORKER, tell_of_result}},
                                  destroy};
static const job_type pod_job = {sizeof(model_export),
                                 {{ON_WORKER, fill_mesh},
                                  {ON_WORKER, encode_textures},
                                  {ON_WORKER, write_pod},
                                  {ON_WORKER, export_write_files},
                                  {ON_WORKER, tell_of_result}},
                                 destroy};

static scene_job *begin(document *d, const workspace *ws, const char *file) {
    model_export *j =
        export_create(path_has_extension(file, ".pod") ? &pod_job : &mesh_job, ws, d, file);
    if (j && model_share_begin(&j->share, ((model_document *)d)->asset))
        return &j->base.base;
    job_release((job *)j);
    return NULL;
}

static bool describe(document *d, workspace *ws, facts *f, problem *why) {
    sward_model *model = &((model_document *)d)->asset->model;
    return texgen_bake(&ws->settings, model, why) && model_facts(model, f, why);
}

static const char *const extensions[] = {".obj", ".glb", ".pod", NULL};

const export_type model_exports = {"a model", extensions, begin, describe};
