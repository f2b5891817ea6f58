#include "scenes/voxel/view.h"

#include "lib/base/scalar.h"
#include "scenes/voxel/stamp.h"

/* The tiles */

static tile_needs tiles_needed(const context *c) {
    const view_mode view = settings_view(c->settings);
    const bool is_separate = settings_index(c->settings, &SET_VOXEL_TEXTURES) == TEXTURES_SEPARATE;
    const bool has_bumps =
        view == VIEW_NORMALS || (view == VIEW_LIT && !settings_are_low(c->settings));
    return (tile_needs){is_separate, !is_separate && has_bumps};
}

static bool prepare_tiles(void *data, scene *s, const context *c) {
    tile_loader *l = data;
    world *w = (world *)s->document;
    l->style = texture_style_of(c, &l->tally);
    l->set.meets = tiles_needed(c);
    l->makes_swatches = c->is_interactive;
    return tile_source_create(&l->source, &w->base.look, &w->listing);
}

/* The listing may have found new materials, which the world then names. */
static bool install_tiles(void *data, scene *s, context *c) {
    tile_loader *l = data;
    voxel_view *v = s->view;
    sward_look *stored = &s->document->look.stored;
    (void)c;
    SWARD_SWAP(stored->tiles, l->source.look.stored.tiles);
    SWARD_SWAP(stored->materials, l->source.look.stored.materials);
    ((world *)s->document)->builder.material_count = l->set.count;
    if (v->tiles.meets.is_separate != l->set.meets.is_separate)
        SWARD_SWAP(v->tiles, v->earlier_tiles);
    SWARD_SWAP(v->tiles, l->set);
    return true;
}

static void update_tiles(scene *s, context *c) {
    static const resource_type type = {"Loading the tiles",
                                       {sizeof(tile_loader),
                                        {{ON_WORKER, tile_loader_list},
                                         {ON_WORKER, tile_loader_decode},
                                         {ON_WORKER, tile_loader_plan},
                                         {ON_WORKER, tile_loader_build_mips},
                                         {ON_MAIN, tile_loader_upload}},
                                        tile_loader_destroy},
                                       prepare_tiles,
                                       install_tiles};
    voxel_view *v = s->view;
    settings_suggest(
        c->settings, &SET_VOXEL_TEXTURES,
        (setting_value){{c->gfx->caps.has_fine_fragments ? TEXTURES_ATLAS : TEXTURES_SEPARATE}});
    const tile_needs needs = tiles_needed(c);
    if (needs.has_normals && v->tiles_resource.is_built && !v->tiles_resource.job &&
        !v->tiles.meets.has_normals && !v->tiles.meets.is_separate)
        resource_invalidate(&v->tiles_resource);
    resource_update(&v->tiles_resource, &type,
                    sward_mix_key(texture_style_key(c), needs.is_separate), s, c);
}

/* The ground */

typedef struct ground_job {
    scene_job base;
    bool makes_volume; /* or else `content` is a snapshot */
    uint64_t builder_key;
    heightmap_file heightmap;
    world_builder builder;
    sward_world content;
    surface_plan plan;
    surface *surface;
} ground_job;

/* Only a lit or textured view has layers, and the others show the whole mesh as it is. */
static sward_sorting sorting_wanted(const context *c) {
    const view_mode view = settings_view(c->settings);
    const bool is_textured = view == VIEW_ALBEDO || view == VIEW_CHECKER || view == VIEW_MIP;
    if (tiles_needed(c).is_separate && (view == VIEW_LIT || is_textured))
        return SWARD_BY_TILES;
    return view == VIEW_LIT && settings_are_low(c->settings) ? SWARD_BY_LAYERS : SWARD_BY_AXES;
}

static surface_plan plan_surface(const voxel_view *v, const context *c) {
    const float bearing = glm_rad((float)settings_number(c->settings, &SET_SUN_AZIMUTH));
    const float height = glm_rad((float)settings_number(c->settings, &SET_SUN_ELEVATION));
    surface_plan plan = {
        .sun = {sinf(bearing) * cosf(height), sinf(height), -cosf(bearing) * cosf(height)},
        .sorting.by = sorting_wanted(c),
        .as_wire = settings_view(c->settings) == VIEW_WIRE,
        .has_sea = settings_index(c->settings, &SET_SEA),
        .sea_level = (float)settings_number(c->settings, &SET_SEA_LEVEL)};
    plan.is_rough = plan.sorting.by != SWARD_BY_AXES && settings_are_low(c->settings);
    for (size_t i = 0; plan.sorting.by == SWARD_BY_TILES && i < SWARD_MAX_MATERIALS; i++)
        plan.sorting.has_side[i] = v->tiles.has_side[i % (size_t)v->tiles.count];
    return plan;
}

/* Names the volume that the world should have. */
static uint64_t volume_wanted(const scene *s) {
    const voxel_view *v = s->view;
    const world *w = (const world *)s->document;
    return world_follows_settings(w) ? v->asked_builder_key + v->map_changes : w->builder_key;
}

static bool prepare_ground(void *data, scene *s, const context *c) {
    ground_job *j = data;
    voxel_view *v = s->view;
    const world *w = (const world *)s->document;
    v->changed = (sward_block){0};
    j->plan = plan_surface(v, c);
    j->builder_key = volume_wanted(s);
    j->makes_volume = j->builder_key != w->builder_key;
    j->surface = sward_alloc(1, sizeof *j->surface);
    if (!j->makes_volume)
        return j->surface && sward_volume_share(&w->content.volume, &j->content.volume);
    j->builder = (world_builder){&j->heightmap, .material_count = w->builder.material_count};
    j->heightmap = w->heightmap;
    j->heightmap.content = (sward_buffer){0};
    if (w->heightmap.content.items)
        sward_buffer_add(&j->heightmap.content, w->heightmap.content.items,
                         w->heightmap.content.count);
    return j->surface && !j->heightmap.content.failed;
}

static step_result make_volume(void *data) {
    ground_job *j = data;
    if (!j->makes_volume)
        return STEP_DONE;
    const step_result result =
        world_builder_step(&j->builder, &j->base.workspace, &j->base.job.why);
    if (result == STEP_DONE)
        SWARD_SWAP(j->content.volume, j->builder.voxelizer.volume);
    return result;
}

static step_result start_meshing(void *data) {
    ground_job *j = data;
    problem *why = &j->base.job.why;
    world_builder_destroy(&j->builder);
    return step_done_if(surface_begin(j->surface, &j->content.volume, &j->plan, why) &&
                        (!j->plan.has_sea || surface_draw_sea(j->surface, j->plan.sea_level, why)));
}

static step_result upload_ground(void *data) {
    ground_job *j = data;
    return surface_fill(j->surface, progress_step(&j->base.job.progress, "Meshing the ground"),
                        &j->base.job.why);
}

static void destroy_surface(surface *f) {
    if (f)
        surface_destroy(f);
    sward_free(f);
}

static void destroy_ground_job(void *data) {
    ground_job *j = data;
    destroy_surface(j->surface);
    world_builder_destroy(&j->builder);
    sward_buffer_destroy(&j->heightmap.content);
    sward_volume_destroy(&j->content.volume);
}

static bool install_ground(void *data, scene *s, context *c) {
    ground_job *j = data;
    voxel_view *v = s->view;
    world *w = (world *)s->document;
    (void)c;
    if (j->makes_volume && !world_follows_settings(w))
        return false;
    destroy_surface(v->surface);
    v->surface = j->surface;
    j->surface = NULL;
    if (j->makes_volume) {
        world_replace_volume(w, &j->content.volume, j->builder_key);
        resource_adopt(&w->material_map, &w->base.resources, 0, &j->base.workspace);
        SWARD_SWAP(j->heightmap, w->heightmap);
    }
    surface_attach(v->surface, &w->content.volume, j->makes_volume ? (sward_block){0} : v->changed);
    return true;
}

static void follow_builder_settings(scene *s, context *c) {
    voxel_view *v = s->view;
    world *w = (world *)s->document;
    const uint64_t key = world_builder_key(&w->heightmap, c->settings, w->builder.material_count);
    if (v->surface && key != v->asked_builder_key && w->journal.revision && !world_is_saved(w))
        workspace_tell(c->workspace, false,
                       "The ground has been sculpted, so it is not made again");
    v->asked_builder_key = key;
    v->map_changes +=
        !w->material_map.is_built && w->material_map.files.files.count && !w->journal.latest;
    w->material_map.is_built = true;
}

static void update_ground(scene *s, context *c) {
    static const resource_type type = {
        "Building the ground",
        {sizeof(ground_job),
         {{ON_WORKER, make_volume}, {ON_WORKER, start_meshing}, {ON_MAIN, upload_ground}},
         destroy_ground_job},
        prepare_ground,
        install_ground};
    voxel_view *v = s->view;
    if (sorting_wanted(c) == SWARD_BY_TILES && !v->tiles.meets.is_separate)
        return;
    follow_builder_settings(s, c);
    const surface_plan plan = plan_surface(v, c);
    resource_update(&v->ground_resource, &type,
                    sward_mix_key(surface_plan_key(&plan), volume_wanted(s)), s, c);
    const bool is_by_tiles = v->surface && v->surface->remesher.sorting.by == SWARD_BY_TILES;
    if (v->earlier_tiles.count && is_by_tiles == v->tiles.meets.is_separate)
        tile_set_destroy(&v->earlier_tiles);
}

void voxel_view_hold(voxel_view *v) {
    surface_hold(v->surface);
}

void voxel_view_release(voxel_view *v, sward_block changed) {
    surface_release(v->surface, changed);
    v->changed = sward_block_join(v->changed, changed);
}

/* The sky */

typedef struct sky_job {
    scene_job base;
    texture_style style;
    voxel_sky sky;
} sky_job;

static bool prepare_sky(void *data, scene *s, const context *c) {
    (void)s;
    ((sky_job *)data)->style = texture_style_plain(c);
    return true;
}

static step_result stage_sky(void *data) {
    sky_job *j = data;
    return step_done_if(voxel_sky_stage(&j->sky, &j->base.workspace, j->style, &j->base.job.why));
}

static step_result upload_sky(void *data) {
    sky_job *j = data;
    return step_done_if(voxel_sky_upload(&j->sky, &j->base.job.why));
}

static void destroy_sky_job(void *data) {
    voxel_sky_destroy(&((sky_job *)data)->sky);
}

static bool install_sky(void *data, scene *s, context *c) {
    (void)c;
    SWARD_SWAP(((voxel_view *)s->view)->sky, ((sky_job *)data)->sky);
    return true;
}

static void update_sky(scene *s, context *c) {
    static const resource_type type = {
        "Loading the sky",
        {sizeof(sky_job), {{ON_WORKER, stage_sky}, {ON_MAIN, upload_sky}}, destroy_sky_job},
        prepare_sky,
        install_sky};
    if (settings_view(c->settings) == VIEW_LIT)
        resource_update(&((voxel_view *)s->view)->sky_resource, &type,
                        settings_are_low(c->settings), s, c);
}

/* The stamp */

typedef struct stamp_job {
    scene_job base;
    sward_grey_image stamp;
} stamp_job;

static bool prepare_stamp(void *data, scene *s, const context *c) {
    (void)data, (void)s, (void)c;
    return true;
}

static step_result read_stamp(void *data) {
    stamp_job *j = data;
    workspace *ws = &j->base.workspace;
    return step_done_if(stamp_read(ws, settings_text(&ws->settings, &SET_BRUSH_STAMP), &j->stamp,
                                   &j->base.job.why));
}

static void destroy_stamp_job(void *data) {
    sward_free(((stamp_job *)data)->stamp.pixels);
}

static bool install_stamp(void *data, scene *s, context *c) {
    (void)c;
    SWARD_SWAP(((voxel_view *)s->view)->stamp, ((stamp_job *)data)->stamp);
    return true;
}

void voxel_view_update_stamp(scene *s, context *c) {
    static const resource_type type = {
        "Loading the stamp",
        {sizeof(stamp_job), {{ON_WORKER, read_stamp}}, destroy_stamp_job},
        prepare_stamp,
        install_stamp};
    resource_update(&((voxel_view *)s->view)->stamp_resource, &type,
                    sward_mix_text(0, settings_text(c->settings, &SET_BRUSH_STAMP)), s, c);
}

/* The view */

static void frame_subject(scene *s, context *c) {
    voxel_view *v = s->view;
    world *w = (world *)s->document;
    vec3 *bounds = v->surface->chunks.bounds;
    if (!s->is_framed)
        v->frames_island = world_is_island(w);
    if (!s->is_framed && glm_aabb_isvalid(bounds))
        memcpy(v->subject, bounds, sizeof v->subject);
    else if (!s->is_framed)
        workspace_tell(c->workspace, false, "%s: this world has no ground to show",
                       w->base.file.name.text);
    /* The island's own box has empty corners, so a cross-section of it is framed instead. */
    if (v->frames_island)
        camera3d_frame(c->settings, &c->viewport, (vec3[2]){{21, -8, 172}, {275, 50, 172}},
                       (vec3){-0.2F, 0.2F, 1});
    else
        camera3d_frame(c->settings, &c->viewport, v->subject, (vec3){-0.3F, 0.55F, 1});
    if (!v->ground_resource.problem.text[0] &&
        v->ground_resource.is_built) /* or the bounds may be of part of it */
        w->is_framed_otherwise = v->frames_island || !glm_vec3_eqv(v->subject[0], bounds[0]) ||
                                 !glm_vec3_eqv(v->subject[1], bounds[1]);
}

static bool update(scene *s, context *c) {
    voxel_view *v = s->view;
    update_tiles(s, c);
    update_ground(s, c);
    update_sky(s, c);
    surface *f = v->surface;
    if (!f)
        voxel_view_compile(c, sorting_wanted(c));
    if (!f || !v->tiles.count)
        return false;
    problem why;
    if (!surface_follow(f, !v->cursor.is_held, &why))
        resource_settle(&v->ground_resource, false, &why);
    frame_subject(s, c);
    if (settings_index(c->settings, &SET_CAMERA_MODE) == CAMERA_WALK &&
        (s->editor || !c->is_interactive))
        walking_settle(&v->walking, &((const world *)s->document)->content.volume, c);
    camera3d camera;
    voxel_view_camera(v, c, &camera);
    if (s->editor) /* until then the camera is another document's */
        surface_refine(f, &camera, voxel_view_coarse_from(v, c, &camera));
    c->is_refining =
        remesher_is_busy(&f->remesher) || (!v->cursor.is_held && !sward_block_is_empty(f->unlit));
    return true;
}

static void steer(const scene *s, context *c, const steering *input) {
    if (settings_index(c->settings, &SET_CAMERA_MODE) == CAMERA_WALK)
        walking_steer(&((const world *)s->document)->content.volume, c, input);
    else
        camera3d_steer(c->settings, &c->viewport, input, 1);
}

static void keep_framing(void *view, const void *earlier) {
    voxel_view *v = view;
    const voxel_view *old = earlier;
    memcpy(v->subject, old->subject, sizeof v->subject);
    v->frames_island = old->frames_island;
}

static void release(void *view) {
    voxel_view *v = view;
    destroy_surface(v->surface);
    v->surface = NULL;
    tile_set_destroy(&v->tiles);
    tile_set_destroy(&v->earlier_tiles);
    voxel_sky_destroy(&v->sky);
    sward_free(v->stamp.pixels);
    v->stamp = (sward_grey_image){0};
}

const view_type voxel_view_type = {sizeof(voxel_view), update, voxel_view_draw, steer,
                                   keep_framing,       release};
