#include "scenes/voxel/view.h"

#include "core/slots.h"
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
    if (!tile_source_create(&l->source, &w->base.look, &w->listing))
        return false;
    if (!w->has_chosen_tiles || settings_at(c->settings, &SET_VOXEL_TILES)->is_set)
        return true;
    sward_look_destroy(&l->source.look.stored);
    return sward_look_copy_tiles(&w->own_tiles, &l->source.look.stored);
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
    ((world *)s->document)->has_chosen_tiles =
        settings_at(&l->base.workspace.settings, &SET_VOXEL_TILES)->is_set;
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
    const uint64_t key = sward_mix_key(texture_style_key(c), needs.is_separate);
    resource_update(&v->tiles_resource, &type, slot_key(c->settings, &SET_VOXEL_TILES, key), s, c);
}

/* The ground */

typedef struct ground_job {
    scene_job base;
    bool makes_world; /* or else `content` is a snapshot */
    uint64_t builder_key;
    heightmap_file heightmap;
    world_builder builder;
    sward_world *content;
    surface_plan plan;
    surface *surface;
    viewport picture;
    bool is_framed, is_generated;
    size_t most_wanted; /* nodes */
} ground_job;

/* Only a lit or textured view has layers, and the others show the whole mesh as it is. */
static sward_sorting sorting_wanted(const context *c) {
    const view_mode view = settings_view(c->settings);
    const bool is_textured = view == VIEW_ALBEDO || view == VIEW_CHECKER || view == VIEW_MIP;
    if (tiles_needed(c).is_separate && (view == VIEW_LIT || is_textured))
        return SWARD_BY_TILES;
    return view == VIEW_LIT && settings_are_low(c->settings) ? SWARD_BY_LAYERS : SWARD_BY_AXES;
}

static surface_plan plan_surface(const scene *s, const context *c) {
    const voxel_view *v = s->view;
    sward_node_plan nodes = {
        .sorting.by = sorting_wanted(c),
        .has_sea = settings_index(c->settings, &SET_SEA),
        .sea_level = (float)settings_number(c->settings, &SET_SEA_LEVEL),
        .plants = plants_plan(
            c->settings, world_has_stock_tiles((const world *)s->document) ? NULL : v->tiles.names,
            v->tiles.count)};
    voxel_sun_of(c->settings, nodes.sun);
    for (size_t i = 0; nodes.sorting.by == SWARD_BY_TILES && i < SWARD_MAX_MATERIALS; i++)
        nodes.sorting.has_side[i] = v->tiles.has_side[i % (size_t)v->tiles.count];
    return (surface_plan){nodes, settings_are_low(c->settings),
                          settings_view(c->settings) == VIEW_WIRE};
}

/* Names the content that the world should have. */
static uint64_t content_wanted(const scene *s) {
    const voxel_view *v = s->view;
    const world *w = (const world *)s->document;
    return world_follows_settings(w) ? v->asked_builder_key + v->map_changes : w->builder_key;
}

static bool prepare_ground(void *data, scene *s, const context *c) {
    ground_job *j = data;
    const world *w = (const world *)s->document;
    j->plan = plan_surface(s, c);
    j->builder_key = content_wanted(s);
    j->makes_world = j->builder_key != w->builder_key;
    j->picture = c->viewport;
    j->is_framed = s->is_framed;
    j->is_generated = !w->heightmap.name.text[0] && !world_is_saved(w);
    j->heightmap = w->heightmap;
    j->builder = (world_builder){&j->heightmap, .material_count = w->builder.material_count};
    j->surface = sward_alloc(1, sizeof *j->surface);
    return j->surface && (j->makes_world || sward_world_copy(w->content, &j->content, NULL));
}

static step_result make_world(void *data) {
    ground_job *j = data;
    workspace *ws = &j->base.workspace;
    const step_result result =
        j->makes_world ? world_builder_step(&j->builder, ws, &j->base.job.why) : STEP_DONE;
    if (result != STEP_DONE)
        return result;
    if (j->makes_world) {
        j->content = j->builder.world;
        j->builder.world = NULL;
    }
    const voxel_home home = voxel_home_of(j->content, j->is_generated);
    if (!j->is_framed || (j->makes_world && j->is_generated))
        voxel_home_suggest(&home, &ws->settings, &j->picture);
    return step_done_if(surface_begin(j->surface, &j->plan, &j->base.job.why));
}

/* Until it has all that the camera sees, the old surface stays. */
static step_result fill_view(void *data) {
    ground_job *j = data;
    const settings *all = &j->base.workspace.settings;
    const voxel_camera camera = voxel_camera_of(j->content, all, &j->picture);
    const sward_world_camera view = voxel_camera_detail(&camera, all, &j->picture);
    if (!surface_follow(j->surface, j->content, &view, &j->base.job.why))
        return STEP_FAILED;
    const size_t left = j->surface->frame.jobs_left;
    j->most_wanted = left > j->most_wanted ? left : j->most_wanted;
    sward_progress_report(progress_step(&j->base.job.progress, "Meshing the ground"),
                          j->most_wanted - left, j->most_wanted + 1);
    return !surface_is_busy(j->surface)                          ? STEP_DONE
           : left && streamer_has_threads(&j->surface->streamer) ? STEP_WAITING
                                                                 : STEP_AGAIN;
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
    sward_world_destroy(j->content);
}

/* On other land, the camera may be anywhere, even underground. */
static void move_home(scene *s, context *c) {
    voxel_view *v = s->view;
    const world *w = (const world *)s->document;
    const voxel_home home = voxel_home_of(w->content, world_is_island(w));
    if (s->is_framed && home.land != v->home.land) {
        setting_reset(settings_at(c->settings, &SET_CAMERA_EYE));
        setting_reset(settings_at(c->settings, &SET_CAMERA_TARGET));
    }
    v->home = home.kind == HOME_ON_BOX ? v->home : home;
}

static bool install_ground(void *data, scene *s, context *c) {
    ground_job *j = data;
    voxel_view *v = s->view;
    world *w = (world *)s->document;
    if (j->makes_world && !world_follows_settings(w))
        return false;
    destroy_surface(v->surface);
    v->surface = j->surface;
    j->surface = NULL;
    if (j->makes_world) {
        world_replace_content(w, &j->content, j->builder_key);
        resource_adopt(&w->material_map, &w->base.resources, 0, &j->base.workspace);
        w->heightmap = j->heightmap;
        move_home(s, c);
    }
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
        {sizeof(ground_job), {{ON_WORKER, make_world}, {ON_MAIN, fill_view}}, destroy_ground_job},
        prepare_ground,
        install_ground};
    voxel_view *v = s->view;
    if (sorting_wanted(c) == SWARD_BY_TILES && !v->tiles.meets.is_separate)
        return;
    if (settings_index(c->settings, &SET_PLANTS) && !v->tiles.count &&
        !world_has_stock_tiles((const world *)s->document))
        return; /* their names choose the plants */
    follow_builder_settings(s, c);
    const surface_plan plan = plan_surface(s, c);
    resource_update(&v->ground_resource, &type,
                    sward_mix_key(surface_plan_key(&plan), content_wanted(s)), s, c);
    const bool is_by_tiles = v->surface && surface_nodes(v->surface)->sorting.by == SWARD_BY_TILES;
    if (v->earlier_tiles.count && is_by_tiles == v->tiles.meets.is_separate)
        tile_set_destroy(&v->earlier_tiles);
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
    if (!s->is_framed)
        v->home = voxel_home_of(w->content, world_is_island(w));
    sward_voxel_box ground;
    if (!s->is_framed && sward_world_bounds(w->content, &ground) && sward_block_is_empty(ground))
        workspace_tell(c->workspace, false, "%s: this world has no ground to show",
                       w->base.file.name.text);
    voxel_home_suggest(&v->home, c->settings, &c->viewport);
    voxel_home reopened = v->home.kind == HOME_ON_LAND ? v->home : voxel_home_of(w->content, false);
    w->is_framed_otherwise = v->home.kind != reopened.kind ||
                             !glm_vec3_eqv(v->home.points[0], reopened.points[0]) ||
                             !glm_vec3_eqv(v->home.points[1], reopened.points[1]);
}

static void follow_camera(scene *s, context *c) {
    voxel_view *v = s->view;
    const sward_world *content = ((const world *)s->document)->content;
    const voxel_camera camera = voxel_camera_of(content, c->settings, &c->viewport);
    sward_world_camera view = voxel_camera_detail(&camera, c->settings, &c->viewport);
    view.is_still = !c->is_interactive;
    view.defers_light = v->cursor.is_held;
    problem why;
    if (!surface_follow(v->surface, content, &view, &why))
        resource_settle(&v->ground_resource, false, &why);
    else
        c->is_refining = surface_is_busy(v->surface);
    if (!view.is_still || !c->is_refining)
        plants_follow(&v->plants, c, sward_view_lod(v->surface->view), &v->tiles, camera.lens);
}

static bool update(scene *s, context *c) {
    voxel_view *v = s->view;
    update_tiles(s, c);
    update_ground(s, c);
    update_sky(s, c);
    plants_update_art(s, c);
    if (!v->surface)
        voxel_view_compile(c, sorting_wanted(c));
    if (!v->surface || !v->tiles.count)
        return false;
    frame_subject(s, c);
    if (settings_index(c->settings, &SET_CAMERA_MODE) == CAMERA_WALK &&
        (s->editor || !c->is_interactive))
        walking_settle(&v->walking, (const world *)s->document, c);
    if (s->editor) /* until then the camera is another document's */
        follow_camera(s, c);
    return true;
}

static void steer(const scene *s, context *c, const steering *input) {
    if (settings_index(c->settings, &SET_CAMERA_MODE) == CAMERA_WALK)
        walking_steer((const world *)s->document, c, input);
    else
        camera3d_steer(c->settings, &c->viewport, input, 1);
}

static void keep_framing(void *view, const void *earlier) {
    voxel_view *v = view;
    const voxel_view *old = earlier;
    v->home = old->home;
}

static void release(void *view) {
    voxel_view *v = view;
    destroy_surface(v->surface);
    v->surface = NULL;
    tile_set_destroy(&v->tiles);
    tile_set_destroy(&v->earlier_tiles);
    voxel_sky_destroy(&v->sky);
    plants_release(&v->plants);
    sward_free(v->stamp.pixels);
    v->stamp = (sward_grey_image){0};
}

const view_type voxel_view_type = {sizeof(voxel_view), update, voxel_view_draw, steer,
                                   keep_framing,       release};
