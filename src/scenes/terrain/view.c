#include "scenes/terrain/view.h"

#include "lib/formats/image/texture_file.h"
#include "scenes/terrain/camera.h"

/* The demo's ground runs on past its page, which is the picture that it was drawn for. */
#define DEMO_PAGE ((sward_box){{0, 0}, {1600, 900}})

/* The images */

typedef struct images_job {
    scene_job base;
    sward_document styles;
    path names_from;
    uint64_t wanted;
    level_images *earlier, *fresh;
} images_job;

static bool prepare_images(void *data, scene *s, const context *c) {
    images_job *j = data;
    const level *l = (const level *)s->document;
    (void)c;
    j->names_from = l->base.look.base;
    j->wanted = l->used_styles;
    j->earlier = level_images_hold(l->images);
    return level_copy_styles(l, &j->styles);
}

static step_result read_images(void *data) {
    images_job *j = data;
    j->fresh = level_images_read(&j->base.workspace, &j->styles, j->names_from.text, j->wanted,
                                 j->earlier, &j->base.warning, &j->base.job.why);
    return step_done_if(j->fresh != NULL);
}

static void destroy_images_job(void *data) {
    images_job *j = data;
    sward_document_destroy(&j->styles);
    level_images_release(j->earlier);
    level_images_release(j->fresh);
}

static bool install_images(void *data, scene *s, context *c) {
    (void)c;
    level *l = (level *)s->document;
    images_job *j = data;
    level_images *old = l->images;
    l->images = j->fresh;
    j->fresh = old;
    resource_invalidate(&((terrain_view *)s->view)->textures_resource);
    return true;
}

static const resource_type images_type = {
    "Reading the images",
    {sizeof(images_job), {{ON_WORKER, read_images}}, destroy_images_job},
    prepare_images,
    install_images};

/* Their textures */

typedef struct textures_job {
    scene_job base;
    texture_style style;
    preview_tally tally;
    level_textures textures;
    size_t staged, uploaded;
} textures_job;

static void destroy_textures(level_textures *all) {
    for (size_t i = 0; all->list && i < all->images->list.count; i++) {
        gfx_texture_destroy(&all->list[i].mipmapped);
        gfx_texture_destroy(&all->list[i].crisp);
    }
    sward_free(all->list);
    level_images_release(all->images);
    *all = (level_textures){0};
}

static bool prepare_textures(void *data, scene *s, const context *c) {
    textures_job *j = data;
    level_images *images = level_images_hold(((level *)s->document)->images);
    j->style = texture_style_of(c, &j->tally);
    j->textures = (level_textures){images, sward_alloc(images->list.count, sizeof(image_textures))};
    return j->textures.list != NULL;
}

static bool stage_compressed(const textures_job *j, const sward_buffer *file,
                             gfx_texture *texture) {
    sward_texture stored = {0};
    const bool is_staged =
        file->count &&
        sward_texture_read(file->items, file->count, settings_flip(&j->base.workspace.settings),
                           &stored, NULL) &&
        !stored.is_bottom_up &&
        texture_stage_compressed(&stored, j->style, (gfx_sampling){0}, texture);
    sward_texture_destroy(&stored);
    return is_staged;
}

static step_result stage_textures(void *data) {
    textures_job *j = data;
    problem *why = &j->base.job.why;
    const size_t count = j->textures.images->list.count;
    sward_progress_report(progress_step(&j->base.job.progress, "Making mips"), j->staged, count);
    if (j->staged == count) {
        texture_report_preview(&j->base.workspace, j->style);
        return STEP_DONE;
    }
    const level_image *image = &j->textures.images->list.items[j->staged];
    image_textures *own = &j->textures.list[j->staged++];
    return (stage_compressed(j, &image->compressed, &own->mipmapped) ||
            texture_stage(&image->pixels, image->kind, j->style, &own->mipmapped, why)) &&
                   texture_stage_crisp(&image->pixels, image->kind, j->style, &own->crisp, why)
               ? STEP_AGAIN
               : STEP_FAILED;
}

static step_result upload_textures(void *data) {
    textures_job *j = data;
    image_textures *own = &j->textures.list[j->uploaded++];
    gfx_texture_upload(&own->mipmapped);
    gfx_texture_upload(&own->crisp);
    return j->uploaded < j->staged ? STEP_AGAIN : STEP_DONE;
}

static void destroy_textures_job(void *data) {
    destroy_textures(&((textures_job *)data)->textures);
}

static bool install_textures(void *data, scene *s, context *c) {
    (void)c;
    SWARD_SWAP(((terrain_view *)s->view)->textures, ((textures_job *)data)->textures);
    return true;
}

static const resource_type textures_type = {
    "Loading the textures",
    {sizeof(textures_job),
     {{ON_WORKER, stage_textures}, {ON_MAIN, upload_textures}},
     destroy_textures_job},
    prepare_textures,
    install_textures};

/* The mesh. An edit changes it at once, and only near itself. Other changes lay a whole style
 * again, in a job. */

typedef struct mesh_job {
    scene_job base;
    path file;
    uint64_t styles;
    bool as_wire;
    sward_style_mesh meshes[SWARD_MAX_STYLES];
    terrain_chunks chunks[SWARD_MAX_STYLES];
    uint32_t laid, packed, uploaded; /* styles */
    size_t next_chunk;
} mesh_job;

static bool wants_wire(const context *c) {
    return settings_view(c->settings) == VIEW_WIRE;
}

static uint64_t mesh_key(const level *l, const context *c) {
    uint64_t key = sward_mix_key(wants_wire(c), l->images->styles);
    for (uint32_t style = 0; style < l->content.styles.count; style++) {
        if (l->images->styles & style_bit(style)) {
            const sward_style_params params =
                level_images_layout(l->images, c->settings, &l->content, style);
            key = sward_mix_key(key, sward_style_params_key(&params));
        }
    }
    return key;
}

static bool prepare_mesh(void *data, scene *s, const context *c) {
    mesh_job *j = data;
    terrain_view *v = s->view;
    const level *l = (const level *)s->document;
    v->edited_meanwhile = 0;
    j->file = l->base.file.name;
    j->as_wire = wants_wire(c);
    for (uint32_t style = 0; style < l->content.styles.count; style++) {
        sward_style_mesh *mesh = &j->meshes[style];
        if (!(l->images->styles & style_bit(style)))
            continue;
        mesh->params = level_images_layout(l->images, c->settings, &l->content, style);
        if (v->built & style_bit(style) && j->as_wire == v->as_wire &&
            sward_style_params_key(&mesh->params) ==
                sward_style_params_key(&l->meshes[style].params))
            continue;
        j->styles |= style_bit(style);
        if (!sward_style_mesh_copy_shape(&l->meshes[style], mesh))
            return false;
    }
    return true;
}

/* Moves on to the next of the job's styles. False past the last. */
static bool find_style(const mesh_job *j, uint32_t *style) {
    while (*style < SWARD_MAX_STYLES && !(j->styles & style_bit(*style)))
        ++*style;
    return *style < SWARD_MAX_STYLES;
}

static step_result lay_borders(void *data) {
    mesh_job *j = data;
    if (!find_style(j, &j->laid))
        return STEP_DONE;
    sward_style_mesh *mesh = &j->meshes[j->laid++];
    const sward_style_params params = mesh->params;
    sward_error error;
    return sward_style_mesh_lay(
               mesh, &params, progress_step(&j->base.job.progress, "Laying the border"), &error) ||
                   PROBLEM_IN_FILE(&j->base.job.why, j->file.text, &error)
               ? STEP_AGAIN
               : STEP_FAILED;
}

static step_result pack_chunks(void *data) {
    mesh_job *j = data;
    if (!find_style(j, &j->packed))
        return STEP_DONE;
    const uint32_t style = j->packed++;
    progress_step(&j->base.job.progress, "Cutting triangles");
    return terrain_chunks_update(&j->chunks[style], &j->meshes[style], j->as_wire, &j->base.job.why)
               ? STEP_AGAIN
               : STEP_FAILED;
}

static step_result upload_chunks(void *data) {
    mesh_job *j = data;
    if (!find_style(j, &j->uploaded))
        return STEP_DONE;
    const terrain_chunks *chunks = &j->chunks[j->uploaded];
    if (j->next_chunk < chunks->count) {
        gfx_mesh_upload(&chunks->items[j->next_chunk++].mesh);
    } else {
        j->uploaded++;
        j->next_chunk = 0;
    }
    return STEP_AGAIN;
}

static void destroy_mesh_job(void *data) {
    mesh_job *j = data;
    for (size_t style = 0; style < SWARD_MAX_STYLES; style++) {
        sward_style_mesh_destroy(&j->meshes[style]);
        terrain_chunks_destroy(&j->chunks[style]);
    }
}

static bool install_mesh(void *data, scene *s, context *c) {
    mesh_job *j = data;
    terrain_view *v = s->view;
    level *l = (level *)s->document;
    (void)c;
    for (uint32_t style = 0; find_style(j, &style); style++) {
        SWARD_SWAP(l->meshes[style], j->meshes[style]);
        SWARD_SWAP(v->chunks[style], j->chunks[style]);
    }
    l->edited |= v->edited_meanwhile & j->styles;
    v->built |= j->styles;
    v->as_wire = j->as_wire;
    return true;
}

static const resource_type mesh_type = {
    "Building the ground",
    {sizeof(mesh_job),
     {{ON_WORKER, lay_borders}, {ON_WORKER, pack_chunks}, {ON_MAIN, upload_chunks}},
     destroy_mesh_job},
    prepare_mesh,
    install_mesh};

static bool patch_style(terrain_view *v, level *l, uint32_t style, problem *why) {
    sward_style_mesh *mesh = &l->meshes[style];
    terrain_chunks *chunks = &v->chunks[style];
    const sward_style_params params = mesh->params;
    sward_error error;
    const bool is_laid = sward_style_mesh_lay(mesh, &params, (sward_progress){0}, &error);
    const bool is_packed = terrain_chunks_update(chunks, mesh, v->as_wire, why);
    for (size_t i = 0; i < chunks->count; i++)
        gfx_mesh_upload(&chunks->items[i].mesh);
    return is_laid ? is_packed : PROBLEM_IN_FILE(why, l->base.file.name.text, &error);
}

static void follow_edits(terrain_view *v, level *l, const settings *all) {
    level_update_outlines(l, all);
    const uint64_t styles = l->reshaped & v->built;
    v->edited_meanwhile |= l->reshaped;
    l->reshaped = 0;
    problem why;
    bool patched = true;
    for (uint32_t style = 0; styles && style < SWARD_MAX_STYLES; style++)
        patched &= !(styles & style_bit(style)) || patch_style(v, l, style, &why);
    if (styles && (!patched || v->mesh_resource.is_built))
        resource_settle(&v->mesh_resource, patched, &why);
}

/* The backdrop */

typedef struct backdrop_job {
    scene_job base;
    int32_t limit, window_height;
    backdrop backdrop;
    size_t staged;
} backdrop_job;

static bool prepare_backdrop(void *data, scene *s, const context *c) {
    backdrop_job *j = data;
    (void)s;
    j->limit = texture_style_plain(c).limit;
    j->window_height = c->viewport.height;
    return true;
}

static step_result stage_backdrop(void *data) {
    backdrop_job *j = data;
    if (!backdrop_stage(&j->backdrop.layers[j->staged], j->staged, &j->base.workspace, j->limit,
                        j->window_height, &j->base.job.why))
        return STEP_FAILED;
    return ++j->staged < BACKDROP_LAYERS ? STEP_AGAIN : STEP_DONE;
}

static step_result upload_backdrop(void *data) {
    backdrop_job *j = data;
    return step_done_if(backdrop_upload(&j->backdrop, &j->base.job.why));
}

static void destroy_backdrop_job(void *data) {
    backdrop_destroy(&((backdrop_job *)data)->backdrop);
}

static bool install_backdrop(void *data, scene *s, context *c) {
    (void)c;
    SWARD_SWAP(((terrain_view *)s->view)->backdrop, ((backdrop_job *)data)->backdrop);
    return true;
}

static const resource_type backdrop_type = {
    "Loading the backdrop",
    {sizeof(backdrop_job),
     {{ON_WORKER, stage_backdrop}, {ON_MAIN, upload_backdrop}},
     destroy_backdrop_job},
    prepare_backdrop,
    install_backdrop};

/* The view */

static level_framing framing_of(const level *l) {
    const sward_style_mesh *first = l->meshes;
    const double outset = first->params.outset;
    if (l->base.file.is_demo)
        return (level_framing){DEMO_PAGE, 0, true};
    return (level_framing){fit_bounds(l->meshes, l->content.styles.count),
                           first->params.width *
                               (first->paths.ring_count ? sward_max(outset, 1 - outset) : outset),
                           false};
}

static bool update(scene *s, context *c) {
    terrain_view *v = s->view;
    level *l = (level *)s->document;
    follow_edits(v, l, c->settings);
    resource_update(&l->images_resource, &images_type, level_images_key(l, c->settings), s, c);
    resource_update(&v->textures_resource, &textures_type, texture_style_key(c), s, c);
    if (!c->needs_update) /* new images change the defaults */
        resource_update(&v->mesh_resource, &mesh_type, mesh_key(l, c), s, c);
    if (settings_view(c->settings) == VIEW_LIT)
        resource_update(&v->backdrop_resource, &backdrop_type, backdrop_key(c->viewport.height), s,
                        c);
    follow_edits(v, l, c->settings);
    if (!v->built || !v->textures.list)
        return false;
    if (!s->is_framed)
        v->framing = framing_of(l);
    camera2d_frame(c, v->framing.subject, v->framing.rim, v->framing.fills_window);
    return true;
}

static void steer(const scene *s, context *c, const steering *input) {
    (void)s;
    camera2d_steer(c, input);
}

static void keep_framing(void *view, const void *earlier) {
    ((terrain_view *)view)->framing = ((const terrain_view *)earlier)->framing;
}

static void release(void *view) {
    terrain_view *v = view;
    for (size_t style = 0; style < SWARD_MAX_STYLES; style++)
        terrain_chunks_destroy(&v->chunks[style]);
    v->built = 0;
    destroy_textures(&v->textures);
    backdrop_destroy(&v->backdrop);
}

const view_type terrain_view_type = {sizeof(terrain_view), update, terrain_view_draw, steer,
                                     keep_framing,         release};
