#include "scenes/voxel/scene.h"

#define SEA_REACH 30        /* sizes of the world: the haze has hidden it by then */
#define WIDEST_COARSE 12.0F /* pixels across a coarse triangle, at the middle of its chunk */

static bool open_world(void *scene, stage *s, const char *file, const sward_buffer *content,
                       problem *why) {
    voxel_scene *v = scene;
    surface_hold(&v->surface);
    const bool opened = world_open(&v->world, s, v->tiles.count, file, content, why);
    if (opened)
        remesher_forget(&v->surface.remesher);
    surface_release(&v->surface, (sward_block){0});
    v->sculptor.is_held &= !opened;
    return opened;
}

/* Only a lit or textured view has layers, and the others show the whole mesh as it is. */
static sward_sorting sorting_wanted(const voxel_scene *v, const stage *s) {
    const view_mode view = stage_view(s);
    const bool is_textured = view == VIEW_ALBEDO || view == VIEW_CHECKER || view == VIEW_MIP;
    if (v->tiles.meets.is_separate && (view == VIEW_LIT || is_textured))
        return SWARD_BY_TILES;
    return view == VIEW_LIT && stage_is_low(s) ? SWARD_BY_LAYERS : SWARD_BY_AXES;
}

static void update_tiles(voxel_scene *v, stage *s) {
    settings_suggest(
        &s->settings, SET_VOXEL_TEXTURES,
        (setting_value){{s->gfx.caps.has_fine_fragments ? TEXTURES_ATLAS : TEXTURES_SEPARATE}});
    const view_mode view = stage_view(s);
    tile_needs needs = {settings_index(&s->settings, SET_VOXEL_TEXTURES) == TEXTURES_SEPARATE,
                        false};
    needs.has_normals =
        !needs.is_separate && (view == VIEW_NORMALS || (view == VIEW_LIT && !stage_is_low(s)));
    if (skin_style_follow(&v->style, s) || needs.is_separate != v->tiles_asked.is_separate ||
        (needs.has_normals && !v->tiles_asked.has_normals))
        s->stale |= stage_tag(PART_TILES);
    if (!stage_take_stale(s, PART_TILES))
        return;
    v->tiles_asked = needs;
    tile_set_load(&v->tiles, s, &v->world.look, v->style, needs);
}

static void update_world(voxel_scene *v, stage *s) {
    if (!v->tiles.count || !world_take_stale(&v->world, s, v->tiles.count))
        return;
    surface_hold(&v->surface);
    if (world_build(&v->world, s, v->tiles.count)) {
        remesher_forget(&v->surface.remesher);
        s->stale |= stage_tag(PART_VOXEL_MESH);
    }
    surface_release(&v->surface, (sward_block){0});
}

static void update_weather(voxel_scene *v, stage *s) {
    problem why;
    if (stage_view(s) == VIEW_LIT &&
        (stage_take_stale(s, PART_WEATHER) || v->weather.is_low != stage_is_low(s)))
        stage_settle(s, PART_WEATHER, weather_load(&v->weather, s, &why), &why);
}

static void update_surface(voxel_scene *v, stage *s) {
    const float bearing = glm_rad((float)settings_number(&s->settings, SET_SUN_AZIMUTH));
    const float height = glm_rad((float)settings_number(&s->settings, SET_SUN_ELEVATION));
    surface_plan plan = {
        .sun = {sinf(bearing) * cosf(height), sinf(height), -cosf(bearing) * cosf(height)},
        .sorting.by = sorting_wanted(v, s),
        .as_wire = stage_view(s) == VIEW_WIRE};
    plan.is_rough = plan.sorting.by != SWARD_BY_AXES && stage_is_low(s);
    for (size_t i = 0; plan.sorting.by == SWARD_BY_TILES && i < SWARD_MAX_MATERIALS; i++)
        plan.sorting.has_side[i] = v->tiles.has_side[i % (size_t)v->tiles.count];
    surface *f = &v->surface;
    problem why;
    if (stage_take_stale(s, PART_VOXEL_MESH) || !surface_has_plan(f, &plan)) {
        const bool has_begun = surface_begin(f, &v->world.content, &plan, &why);
        update_weather(v, s); /* meanwhile */
        stage_settle(s, PART_VOXEL_MESH, has_begun && surface_finish(f, &v->world.content, &why),
                     &why);
    }
    if (!f->remesher.volume)
        return;
    sculptor_tick(v, s);
    if (!surface_follow(f, !v->sculptor.is_held, &why))
        stage_settle(s, PART_VOXEL_MESH, false, &why);
}

static void follow_camera(voxel_scene *v, stage *s) {
    surface *f = &v->surface;
    space_view view;
    voxel_scene_view(v, s, &view);
    surface_refine(f, &view, voxel_scene_coarse_from(v, s, &view));
    s->is_working =
        remesher_is_busy(&f->remesher) || (!v->sculptor.is_held && !sward_block_is_empty(f->unlit));
    s->is_animating = v->sculptor.is_held;
}

static void frame_subject(voxel_scene *v, stage *s) {
    /* The island's own box has empty corners, so a cross-section of it is framed instead. */
    if (v->frames_island)
        space_camera_frame(s, (vec3[2]){{21, -8, 172}, {275, 50, 172}}, (vec3){-0.2F, 0.2F, 1});
    else
        space_camera_frame(s, v->subject, (vec3){-0.3F, 0.55F, 1});
}

static bool update(void *scene, stage *s, bool reframes) {
    voxel_scene *v = scene;
    update_tiles(v, s);
    update_world(v, s);
    if (v->tiles.count && v->world.content.volume.chunks)
        update_surface(v, s);
    update_weather(v, s);
    const bool is_built = v->surface.remesher.volume != NULL;
    if (reframes)
        v->frames_island = world_is_island(&v->world);
    if (reframes && is_built && glm_aabb_isvalid(v->surface.chunks.bounds))
        memcpy(v->subject, v->surface.chunks.bounds, sizeof v->subject);
    else if (reframes && is_built)
        stage_tell(s, false, "%s: this world has no ground to show", v->world.keeper.file.text);
    frame_subject(v, s);
    if (!s->problems[PART_VOXEL_MESH].text[0]) /* or the bounds are of part of it */
        v->world.is_framed_otherwise = v->frames_island ||
                                       !glm_vec3_eqv(v->subject[0], v->surface.chunks.bounds[0]) ||
                                       !glm_vec3_eqv(v->subject[1], v->surface.chunks.bounds[1]);
    look_follow(&v->world.look, s, v->world.journal.revision, v->world.journal.latest);
    if (is_built)
        follow_camera(v, s);
    return is_built;
}

float voxel_scene_view(const voxel_scene *v, const stage *s, space_view *view) {
    vec3 bounds[2];
    memcpy(bounds, v->surface.chunks.bounds, sizeof bounds);
    if (!glm_aabb_isvalid(bounds))
        memcpy(bounds, v->subject, sizeof bounds);
    const float size = glm_max(glm_aabb_size(bounds), 1);
    space_view_compute(view, s, bounds, v->surface.chart.pixels ? SEA_REACH * size : 0);
    return size;
}

float voxel_scene_coarse_from(const voxel_scene *v, const stage *s, space_view *view) {
    const float rows = (float)(s->height * settings_number(&s->settings, SET_RENDER_SCALE));
    const float voxel_pixels = rows / (2 * glm_vec3_norm(view->up)); /* at a range of 1 */
    return v->surface.is_rough ? glm_max(2 * voxel_pixels / WIDEST_COARSE, 2 * SWARD_CHUNK) : 0;
}

static void steer(const void *scene, stage *s, const steering *input) {
    (void)scene;
    space_camera_steer(s, input, 1);
}

static void release(void *scene, stage *s) {
    voxel_scene *v = scene;
    voxel_chunks_destroy(&v->surface.chunks);
    gfx_texture_destroy(&v->surface.chart_texture);
    tile_set_destroy(&v->tiles);
    weather_destroy(&v->weather);
    s->stale |= stage_tag(PART_TILES) | stage_tag(PART_WEATHER) | stage_tag(PART_VOXEL_MESH);
}

static void destroy(void *scene) {
    voxel_scene *v = scene;
    surface_destroy(&v->surface);
    tile_set_destroy(&v->tiles);
    weather_destroy(&v->weather);
    world_destroy(&v->world);
}

const scene_type voxel_scene_type = {
    .name = "voxel",
    .size = sizeof(voxel_scene),
    .shaders = SHADERS_OF_VOXEL,
    .document = PART_HEIGHTMAP,
    .camera = {SET_CAMERA_EYE, SET_CAMERA_TARGET},
    .editing = &voxel_editing,
    .open = open_world,
    .update = update,
    .steer = steer,
    .draw = voxel_scene_draw,
    .release = release,
    .destroy = destroy,
};
