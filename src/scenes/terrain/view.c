#include "scenes/terrain/view.h"

#include "lib/formats/image/texture_file.h"
#include "scenes/terrain/camera.h"
#include "scenes/terrain/layout.h"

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
    return sward_document_copy_art(&l->content, &j->styles);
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
    resource_invalidate(&((terrain_view *)s->view)->swatches.resource);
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
        !stored.is_bottom_up && !sward_texture_has_linear_colours(&stored) &&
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
    if (image->is_unseen)
        return STEP_AGAIN;
    j->style.is_nearest = level_image_is_nearest(image, &j->base.workspace.settings);
    return (stage_compressed(j, &image->compressed, &own->mipmapped) ||
            texture_stage(&image->pixels, level_image_kind(image), j->style, &own->mipmapped,
                          why)) &&
                   texture_stage_crisp(&image->pixels, level_image_kind(image), j->style,
                                       &own->crisp, why)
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
    SWARD_SWAP(((terrain_view *)s->view)->next_textures, ((textures_job *)data)->textures);
    return true;
}

static const resource_type textures_type = {
    "Loading the textures",
    {sizeof(textures_job),
     {{ON_WORKER, stage_textures}, {ON_MAIN, upload_textures}},
     destroy_textures_job},
    prepare_textures,
    install_textures};

/* The mesh. An edit changes it at once, and only near itself. Other changes lay it all again, in a
 * job. */

typedef struct mesh_job {
    scene_job base;
    path file;
    bool as_wire;
    sward_document art;
    sward_ground ground;
    live_level live;
    terrain_batches batches;
    uint32_t followed; /* groups */
    size_t uploaded;   /* batches */
} mesh_job;

static bool wants_wire(const context *c) {
    return settings_view(c->settings) == VIEW_WIRE;
}

static uint64_t mesh_key(const level *l, const context *c) {
    uint64_t key = wants_wire(c);
    sward_style_params params;
    for (uint32_t style = 0; style < l->content.styles.count; style++) {
        if (l->images->styles[style]) {
            layout_params(l->images, c->settings, &l->content, style, &params);
            key = sward_mix_key(sward_mix_key(key, style), sward_style_params_key(&params));
        }
    }
    return key;
}

static bool prepare_mesh(void *data, scene *s, const context *c) {
    mesh_job *j = data;
    const level *l = (const level *)s->document;
    ((terrain_view *)s->view)->edited_meanwhile = 0;
    j->file = l->base.file.name;
    j->as_wire = wants_wire(c);
    return sward_ground_copy_shape(&l->ground, &j->ground) &&
           live_create(&j->live, l->images, c->settings, &l->content) &&
           sward_document_copy_art(&l->content, &j->art);
}

static step_result lay_ground(void *data) {
    mesh_job *j = data;
    sward_error error;
    sward_progress_report(progress_step(&j->base.job.progress, "Laying the border"), j->followed,
                          2 * (size_t)j->ground.count);
    if (j->followed < j->ground.count) {
        if (live_follow(&j->live, &j->ground, j->followed++, &error))
            return STEP_AGAIN;
    } else {
        sward_ground_destroy(&j->ground);
        if (live_update(&j->live, &j->art.placements, &error))
            return STEP_DONE;
    }
    return step_done_if(PROBLEM_IN_FILE(&j->base.job.why, j->file.text, &error));
}

static step_result join_chunks(void *data) {
    mesh_job *j = data;
    progress_step(&j->base.job.progress, "Cutting triangles");
    return step_done_if(
        terrain_batches_update(&j->batches, &j->live, j->as_wire, &j->base.job.why));
}

static step_result upload_batches(void *data) {
    mesh_job *j = data;
    if (j->uploaded == j->batches.count)
        return STEP_DONE;
    gfx_mesh_upload(&j->batches.items[j->uploaded++].mesh);
    return STEP_AGAIN;
}

static void destroy_mesh_job(void *data) {
    mesh_job *j = data;
    sward_document_destroy(&j->art);
    sward_ground_destroy(&j->ground);
    live_destroy(&j->live);
    terrain_batches_destroy(&j->batches);
}

static bool install_mesh(void *data, scene *s, context *c) {
    mesh_job *j = data;
    terrain_view *v = s->view;
    level *l = (level *)s->document;
    (void)c;
    SWARD_SWAP(l->live, j->live);
    SWARD_SWAP(v->batches, j->batches);
    l->reshaped |= v->edited_meanwhile;
    v->is_built = true;
    v->as_wire = j->as_wire;
    return true;
}

static const resource_type mesh_type = {
    "Building the ground",
    {sizeof(mesh_job),
     {{ON_WORKER, lay_ground}, {ON_WORKER, join_chunks}, {ON_MAIN, upload_batches}},
     destroy_mesh_job},
    prepare_mesh,
    install_mesh};

static bool patch_mesh(terrain_view *v, level *l, uint64_t styles, problem *why) {
    sward_error error;
    bool is_patched = true;
    for (uint32_t nth = 0; nth < l->ground.count; nth++)
        if (styles & style_bit(sward_group_style(l->ground.groups[nth])))
            is_patched &= live_follow(&l->live, &l->ground, nth, &error);
    is_patched &= live_update(&l->live, &l->content.placements, &error);
    is_patched = is_patched || PROBLEM_IN_FILE(why, l->base.file.name.text, &error);
    is_patched &= terrain_batches_update(&v->batches, &l->live, v->as_wire, why);
    for (size_t i = 0; i < v->batches.count; i++)
        gfx_mesh_upload(&v->batches.items[i].mesh);
    return is_patched;
}

static void follow_edits(terrain_view *v, level *l, const settings *all) {
    level_update_outlines(l, all);
    const uint64_t styles = v->is_built ? l->reshaped : 0;
    v->edited_meanwhile |= l->reshaped;
    l->reshaped = 0;
    if (!styles)
        return;
    problem why;
    const bool patched = patch_mesh(v, l, styles, &why);
    if (!patched || v->mesh_resource.is_built)
        resource_settle(&v->mesh_resource, patched, &why);
}

/* New images may number their parts otherwise, so their textures and their mesh show together. */
static void update_ground(scene *s, context *c) {
    terrain_view *v = s->view;
    const level *l = (const level *)s->document;
    const bool is_given = setting_is_given(settings_at(c->settings, &SET_FILTER));
    resource_update(&v->textures_resource, &textures_type,
                    sward_mix_key(texture_style_key(c), is_given), s, c);
    const bool is_ahead = v->mesh_resource.job && v->textures_resource.job;
    if (!c->needs_update && !is_ahead)
        resource_update(&v->mesh_resource, &mesh_type, mesh_key(l, c), s, c);
    if (v->next_textures.list && !v->mesh_resource.job && !c->needs_update) {
        SWARD_SWAP(v->textures, v->next_textures);
        destroy_textures(&v->next_textures);
    }
}

/* The backdrop */

typedef struct backdrop_job {
    scene_job base;
    backdrop_source source;
    backdrop backdrop;
} backdrop_job;

static bool prepare_backdrop(void *data, scene *s, const context *c) {
    return backdrop_prepare(&((backdrop_job *)data)->source, ((level *)s->document)->images, c);
}

static step_result stage_backdrop(void *data) {
    backdrop_job *j = data;
    return backdrop_stage(&j->backdrop, &j->source, &j->base);
}

static step_result upload_backdrop(void *data) {
    backdrop_job *j = data;
    return step_done_if(backdrop_upload(&j->backdrop, &j->base.job.why));
}

static void destroy_backdrop_job(void *data) {
    backdrop_job *j = data;
    sward_theme_destroy(&j->source.theme);
    backdrop_destroy(&j->backdrop);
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
    const sward_style_mesh *first = l->ground.meshes[sward_group_of(0, 0)];
    const sward_edge_layer strips = sward_style_layer(sward_art_params(l->live.art, 0), 0);
    const sward_band band = sward_band_of(&(sward_band_options){.layer = &strips});
    const double *depths = band.depths;
    if (l->base.file.is_demo)
        return (level_framing){DEMO_PAGE, DEMO_PAGE, {0, 0}, .fills_window = true};
    const double grass =
        sward_max(depths[SWARD_OUTSIDE], first->paths.ring_count ? depths[SWARD_INSIDE] : 0);
    const sward_box bounds = sward_fit_bounds(&l->ground);
    const sward_box whole = level_subject(l);
    const sward_point before = sward_sub(bounds.min, whole.min);
    const sward_point after = sward_sub(whole.max, bounds.max);
    return (level_framing){bounds,
                           whole,
                           {sward_max(grass, sward_max(before.x, after.x)),
                            sward_max(grass, sward_max(before.y, after.y))},
                           .fills_window = false};
}

static bool update(scene *s, context *c) {
    terrain_view *v = s->view;
    level *l = (level *)s->document;
    if (s->editor)
        layer_import_update(&v->layers, s, c);
    follow_edits(v, l, c->settings);
    resource_update(&l->images_resource, &images_type, level_images_key(l, c->settings), s, c);
    if (c->needs_update) /* new images change the defaults */
        return s->is_drawable;
    update_ground(s, c);
    if (settings_view(c->settings) == VIEW_LIT)
        resource_update(&v->backdrop_resource, &backdrop_type, backdrop_key(l->images, c), s, c);
    follow_edits(v, l, c->settings);
    if (!v->is_built || !v->textures.list)
        return false;
    const bool stands_in = level_images_missing(v->textures.images)->text[0] != '\0';
    if (!s->is_framed || v->framing.is_stale ||
        (v->framing.is_of_stand_in && !stands_in && !l->history.revision)) {
        v->framing = framing_of(l);
        v->framing.is_of_stand_in = stands_in;
    }
    l->framed = v->framing.whole;
    v->bare_home = camera2d_frame(c, v->framing.subject, v->framing.rim, v->framing.fills_window);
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
    terrain_batches_destroy(&v->batches);
    v->is_built = false;
    destroy_textures(&v->next_textures);
    destroy_textures(&v->textures);
    backdrop_destroy(&v->backdrop);
    gfx_texture_destroy(&v->swatches.pictures);
    gfx_texture_destroy(&v->reference.texture);
    v->swatches.count = 0;
}

const view_type terrain_view_type = {sizeof(terrain_view), update, terrain_view_draw, steer,
                                     keep_framing,         release};
