#include "scenes/model/view.h"

#include "lib/base/scalar.h"
#include "scenes/model/texgen.h"

/* The built-in shape, and the user's textures on any model */

typedef struct shape_job {
    scene_job base;
    built_in recipe;
    path file; /* empty for a built-in shape */
    int32_t shape;
    model_asset *asset;
} shape_job;

static int32_t shape_wanted(const model_document *m, const context *c) {
    return model_is_built_in(m) ? settings_index(c->settings, &SET_MODEL_SHAPE) : m->shape;
}

/* A recovered model's marks are in no file that it could be read from again. */
static bool may_rebuild(const model_document *m) {
    return model_is_built_in(m) || (!m->base.is_being_saved && !m->base.file.is_recovered);
}

static bool prepare_shape(void *data, scene *s, const context *c) {
    shape_job *j = data;
    const model_document *m = (const model_document *)s->document;
    j->recipe = m->built_in;
    j->file = path_of(model_is_built_in(m) ? NULL : m->base.file.name.text);
    j->shape = shape_wanted(m, c);
    j->asset = asset_create();
    return j->asset != NULL;
}

static step_result build_shape(void *data) {
    shape_job *j = data;
    workspace *ws = &j->base.workspace;
    problem *why = &j->base.job.why;
    return step_done_if(j->file.text[0] ? model_read_again(j->asset, j->file.text, ws, why)
                                        : model_build_shape(&j->asset->model, &j->recipe, ws, why));
}

static void destroy_shape_job(void *data) {
    asset_release(((shape_job *)data)->asset);
}

static bool install_shape(void *data, scene *s, context *c) {
    shape_job *j = data;
    model_document *m = (model_document *)s->document;
    workspace *ws = &j->base.workspace;
    if (!may_rebuild(m) || model_is_built_in(m) != !j->file.text[0])
        return false;
    if (!model_replace_shape(m, &j->asset, j->shape, ws))
        workspace_tell(c->workspace, true, "sward: " SWARD_NO_MEMORY);
    dependencies_merge(&m->base.source.files, &ws->read);
    resource_invalidate(&((model_view *)s->view)->model_resource);
    return true;
}

static void update_shape(scene *s, context *c) {
    static const resource_type type = {
        "Building the model",
        {sizeof(shape_job), {{ON_WORKER, build_shape}}, destroy_shape_job},
        prepare_shape,
        install_shape};
    model_document *m = (model_document *)s->document;
    resource *r = &((model_view *)s->view)->shape_resource;
    m->built_in.usual_shape = model_usual_shape(&m->built_in, c->workspace);
    document_suggest(&m->base, c->settings);
    const uint64_t wanted =
        sward_mix_key(model_art_key(&m->built_in, c->workspace), (uint64_t)shape_wanted(m, c));
    r->is_built = true; /* its files are the document's */
    r->built_key = sward_mix_key(m->art_key, (uint64_t)m->shape);
    resource_update(r, &type, may_rebuild(m) ? wanted : r->built_key, s, c);
}

/* The geometry and the textures, which must change together. Either may be kept. */

typedef struct model_job {
    scene_job base;
    model_share share;
    bool makes_geometry, as_wire, is_garden, prepares_picking;
    uint32_t grid;
    model_geometry geometry;

    map_style how;
    preview_tally tally;
    uint64_t textures_key;
    sward_model drawn;       /* the materials and images that are drawn with, and nothing else */
    model_textures textures; /* those that `kept` has a like of stay empty */
    model_textures kept;     /* a copy of the view's list, which owns nothing */
    size_t done, next_batch; /* in the phase under way */
} model_job;

static uint64_t geometry_key(const context *c) {
    return sward_mix_key(texgen_key(c->settings), settings_view(c->settings) == VIEW_WIRE);
}

static bool filters_light(const context *c) {
    return c->gfx->caps.es >= 3 &&
           !(settings_are_low(c->settings) && settings_view(c->settings) == VIEW_LIT);
}

static uint64_t textures_key(const context *c) {
    return sward_mix_key(texture_style_key(c), filters_light(c));
}

static bool prepare_model(void *data, scene *s, const context *c) {
    model_job *j = data;
    model_view *v = s->view;
    const model_document *m = (const model_document *)s->document;
    render_model *old = &v->geometry.model;
    const bool is_same_asset = old->asset == m->asset;
    j->geometry.key = geometry_key(c);
    j->makes_geometry = !is_same_asset || j->geometry.key != v->geometry.key;
    j->as_wire = settings_view(c->settings) == VIEW_WIRE;
    j->is_garden = model_is_garden(m);
    j->prepares_picking = c->is_interactive;
    j->how =
        (map_style){texture_style_of(c, &j->tally), filters_light(c), settings_flip(c->settings)};
    j->textures_key = textures_key(c);
    render_model_find_grid(m->asset, &j->base.workspace, &j->grid, &j->base.job.why);
    if (is_same_asset)
        render_model_attach(old, m->asset); /* whose images may have moved */
    for (size_t i = 0; !j->makes_geometry && i < old->shown.materials.count; i++)
        if (!SWARD_PUSH(j->drawn.materials, old->shown.materials.items[i]))
            return false;
    for (size_t i = 0;
         is_same_asset && j->textures_key == v->textures_key && i < v->textures.textures.count; i++)
        if (!SWARD_PUSH(j->kept.textures, v->textures.textures.items[i]))
            return false;
    return model_share_begin(&j->share, m->asset);
}

static step_result build_geometry(void *data) {
    model_job *j = data;
    model_geometry *g = &j->geometry;
    problem *why = &j->base.job.why;
    if (why->text[0] || !j->makes_geometry)
        return step_done_if(!why->text[0]);
    if (!render_model_build(&g->model, &j->share.model, j->grid, j->is_garden,
                            &j->base.workspace.settings, why))
        return STEP_FAILED;
    g->model.picker.model = &g->model.shown;
    g->buffers.primitives =
        sward_alloc(g->model.shown.primitives.count, sizeof *g->buffers.primitives);
    return step_done_if((g->buffers.primitives && model_list_draws(g)) || PROBLEM_MEMORY(why));
}

static step_result stage_buffers(void *data) {
    model_job *j = data;
    model_geometry *g = &j->geometry;
    problem *why = &j->base.job.why;
    const size_t next = g->buffers.count;
    const size_t count = g->model.shown.primitives.count;
    sward_progress_report(progress_step(&j->base.job.progress, "Packing the vertices"), next,
                          count);
    if (next == count)
        return STEP_DONE;
    g->buffers.count++;
    return buffers_stage(&g->model.shown, next, j->as_wire, &g->buffers.primitives[next], why) &&
                   (!j->prepares_picking ||
                    sward_picker_prepare(&g->model.picker, (uint32_t)next) || PROBLEM_MEMORY(why))
               ? STEP_AGAIN
               : STEP_FAILED;
}

static step_result list_textures(void *data) {
    model_job *j = data;
    j->drawn.images = j->share.model.images;
    return step_done_if(textures_begin(&j->textures,
                                       j->makes_geometry ? &j->geometry.model.shown : &j->drawn,
                                       &j->how, &j->base.job.why));
}

static step_result stage_textures(void *data) {
    model_job *j = data;
    const size_t count = j->textures.textures.count;
    sward_progress_report(progress_step(&j->base.job.progress, "Making mips"), j->done, count);
    if (j->done == count) {
        texture_report_preview(&j->base.workspace, j->how.style);
        j->done = 0;
        return STEP_DONE;
    }
    map_texture *t = &j->textures.textures.items[j->done++];
    return textures_find_like(&j->kept, t) ||
                   textures_stage(t, &j->share.model.images.items[t->image], &j->how,
                                  &j->base.job.why)
               ? STEP_AGAIN
               : STEP_FAILED;
}

static step_result upload_textures(void *data) {
    model_job *j = data;
    if (j->done < j->textures.textures.count) {
        map_texture *t = &j->textures.textures.items[j->done];
        j->done += !gfx_texture_upload(&t->texture) && !gfx_texture_upload(&t->light);
        return STEP_AGAIN;
    }
    gfx_texture_upload(&j->textures.white);
    gfx_texture_upload(&j->textures.blank);
    j->done = 0;
    return STEP_DONE;
}

static step_result upload_buffers(void *data) {
    model_job *j = data;
    if (j->done == j->geometry.buffers.count)
        return step_done_if(!j->makes_geometry ||
                            gfx_mesh_load_square(&j->geometry.square, &j->base.job.why));
    const primitive_buffers *next = &j->geometry.buffers.primitives[j->done];
    if (j->next_batch < next->batches.count) {
        gfx_mesh_upload(&next->batches.items[j->next_batch++]);
    } else {
        j->done++;
        j->next_batch = 0;
    }
    return STEP_AGAIN;
}

static void destroy_geometry(model_geometry *g) {
    render_model_destroy(&g->model);
    buffers_destroy(&g->buffers);
    sward_free(g->draws.items);
    gfx_mesh_destroy(&g->square);
    *g = (model_geometry){0};
}

static void destroy_model_job(void *data) {
    model_job *j = data;
    destroy_geometry(&j->geometry);
    textures_destroy(&j->textures);
    sward_free(j->kept.textures.items);
    sward_free(j->drawn.materials.items);
    model_share_end(&j->share);
}

static bool install_model(void *data, scene *s, context *c) {
    model_job *j = data;
    model_view *v = s->view;
    const bool is_new_shape = v->geometry.model.asset && v->geometry.model.asset != j->share.asset;
    (void)c;
    for (map_texture *t = j->textures.textures.items; t < SWARD_END(j->textures.textures); t++) {
        map_texture *kept = t->texture.name ? NULL : textures_find_like(&v->textures, t);
        if (kept)
            SWARD_SWAP(*t, *kept);
    }
    SWARD_SWAP(v->textures, j->textures);
    v->textures_key = j->textures_key;
    if (j->makes_geometry)
        SWARD_SWAP(v->geometry, j->geometry);
    render_model_attach(&v->geometry.model, j->share.asset);
    if (is_new_shape)
        v->home = v->geometry.model.framing;
    inset_forget(&v->inset);
    return true;
}

static void update_model(scene *s, context *c) {
    static const resource_type type = {"Preparing the model",
                                       {sizeof(model_job),
                                        {{ON_WORKER, build_geometry},
                                         {ON_WORKER, stage_buffers},
                                         {ON_WORKER, list_textures},
                                         {ON_WORKER, stage_textures},
                                         {ON_MAIN, upload_textures},
                                         {ON_MAIN, upload_buffers}},
                                        destroy_model_job},
                                       prepare_model,
                                       install_model};
    const uint64_t marks = stamps_state(&((const model_document *)s->document)->stamps);
    resource_update(&((model_view *)s->view)->model_resource, &type,
                    sward_mix_key(sward_mix_key(geometry_key(c), textures_key(c)), marks), s, c);
}

/* The mask */

typedef struct mask_job {
    scene_job base;
    sward_image mask;
} mask_job;

static step_result read_mask(void *data) {
    mask_job *j = data;
    workspace *ws = &j->base.workspace;
    const char *file = workspace_file(ws, &SET_MODEL_MASK, &OPT_MASK);
    return step_done_if(!file || workspace_read_data(ws, file, &j->mask, &j->base.job.why));
}

static void destroy_mask_job(void *data) {
    sward_image_destroy(&((mask_job *)data)->mask);
}

static bool install_mask(void *data, scene *s, context *c) {
    (void)c;
    SWARD_SWAP(((model_view *)s->view)->mask, ((mask_job *)data)->mask);
    return true;
}

static void update_mask(scene *s, context *c) {
    static const resource_type type = {
        "Reading the mask",
        {sizeof(mask_job), {{ON_WORKER, read_mask}}, destroy_mask_job},
        NULL,
        install_mask};
    resource *r = &((model_view *)s->view)->mask_resource;
    const char *file = workspace_file(c->workspace, &SET_MODEL_MASK, &OPT_MASK);
    if (file || r->is_listed)
        resource_update(r, &type, sward_mix_text(settings_flip(c->settings), file), s, c);
}

/* The sky */

typedef struct sky_job {
    scene_job base;
    path file; /* empty for the stock sky */
    texture_style style;
    sky_mips mips;
    sky_box sky;
} sky_job;

static bool prepare_sky(void *data, scene *s, const context *c) {
    sky_job *j = data;
    const built_in *recipe = &((const model_document *)s->document)->built_in;
    j->file = path_of(model_sky(recipe, c->workspace));
    j->style = texture_style_plain(c);
    return true;
}

static step_result stage_sky(void *data) {
    sky_job *j = data;
    return step_done_if(sky_box_stage(&j->sky, &j->mips, &j->base.workspace,
                                      j->file.text[0] ? j->file.text : NULL, j->style,
                                      &j->base.job.why));
}

static step_result upload_sky(void *data) {
    sky_job *j = data;
    sky_box_upload(&j->sky, &j->mips);
    return STEP_DONE;
}

static void destroy_sky_job(void *data) {
    sky_job *j = data;
    sky_mips_destroy(&j->mips);
    sky_box_destroy(&j->sky);
}

static bool install_sky(void *data, scene *s, context *c) {
    (void)c;
    SWARD_SWAP(((model_view *)s->view)->sky, ((sky_job *)data)->sky);
    return true;
}

static void update_sky(scene *s, context *c) {
    static const resource_type type = {
        "Loading the sky",
        {sizeof(sky_job), {{ON_WORKER, stage_sky}, {ON_MAIN, upload_sky}}, destroy_sky_job},
        prepare_sky,
        install_sky};
    const char *file = model_sky(&((const model_document *)s->document)->built_in, c->workspace);
    if (settings_view(c->settings) == VIEW_LIT)
        resource_update(&((model_view *)s->view)->sky_resource, &type,
                        sward_mix_text(settings_flip(c->settings), file), s, c);
}

/* The view */

static bool update(scene *s, context *c) {
    model_view *v = s->view;
    const render_model *model = &v->geometry.model;
    update_shape(s, c);
    update_model(s, c);
    update_mask(s, c);
    update_sky(s, c);
    if (!model->asset)
        return false;
    problem why;
    resource_list(&v->camera_resource, &s->document->resources);
    /* Until it is shown, the camera is another document's. */
    const bool has_camera = !s->editor || render_model_check_camera(model, c->settings, &why);
    if (has_camera || !v->camera_resource.problem.text[0])
        resource_settle(&v->camera_resource, has_camera, &why);
    if (!s->is_framed)
        v->home = model->framing;
    render_model_suggest(model, &v->home, c->settings, &c->viewport);
    return true;
}

static void steer(const scene *s, context *c, const steering *input) {
    camera_steer(c->settings, &c->viewport, &((const model_view *)s->view)->geometry.model.shown,
                 input);
}

static void keep_framing(void *view, const void *earlier) {
    ((model_view *)view)->home = ((const model_view *)earlier)->home;
}

static void release(void *view) {
    model_view *v = view;
    inset_forget(&v->inset);
    destroy_geometry(&v->geometry);
    textures_destroy(&v->textures);
    sky_box_destroy(&v->sky);
    sward_image_destroy(&v->mask);
}

const view_type model_view_type = {sizeof(model_view), update, model_view_draw, steer,
                                   keep_framing,       release};
