#include "scenes/voxel/scene.h"

#define SEA_REACH 30 /* sizes of the world: the haze has hidden it by then */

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

static bool load_weather(voxel_scene *v, stage *s, problem *why) {
    return skin_load_asset(s, PART_WEATHER, "clouds.png", SKIN_STRIP, &v->clouds, why) &&
           skin_load_asset(s, PART_WEATHER, "ripples.png", SKIN_TILE, &v->ripples, why) &&
           gfx_mesh_load_square(&v->square, why);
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

static void update_surface(voxel_scene *v, stage *s) {
    const float bearing = glm_rad((float)settings_number(&s->settings, SET_SUN_AZIMUTH));
    const float height = glm_rad((float)settings_number(&s->settings, SET_SUN_ELEVATION));
    vec3 sun = {sinf(bearing) * cosf(height), sinf(height), -cosf(bearing) * cosf(height)};
    const bool as_wire = stage_view(s) == VIEW_WIRE;
    surface *f = &v->surface;
    problem why;
    if (stage_take_stale(s, PART_VOXEL_MESH) || !glm_vec3_eqv(sun, f->remesher.sun) ||
        as_wire != f->as_wire)
        stage_settle(s, PART_VOXEL_MESH, surface_build(f, &v->world.content, sun, as_wire, &why),
                     &why);
    if (!f->remesher.volume)
        return;
    sculptor_tick(v, s);
    if (!surface_follow(f, !v->sculptor.is_held, &why))
        stage_settle(s, PART_VOXEL_MESH, false, &why);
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
    problem why;
    if (skin_style_follow(&v->style, s))
        s->stale |= stage_tag(PART_TILES);
    if (stage_take_stale(s, PART_TILES))
        stage_settle(s, PART_TILES, tile_set_load(&v->tiles, s, v->style, &why), &why);
    if (stage_view(s) == VIEW_LIT && stage_take_stale(s, PART_WEATHER))
        stage_settle(s, PART_WEATHER, load_weather(v, s, &why), &why);
    update_world(v, s);
    if (v->tiles.count && v->world.content.volume.chunks)
        update_surface(v, s);
    const bool is_built = v->surface.remesher.volume != NULL;
    if (reframes)
        v->frames_island = world_is_island(&v->world);
    if (reframes && is_built && glm_aabb_isvalid(v->surface.chunks.bounds))
        memcpy(v->subject, v->surface.chunks.bounds, sizeof v->subject);
    else if (reframes && is_built)
        stage_tell(s, false, "%s: this world has no ground to show", v->world.keeper.file.text);
    frame_subject(v, s);
    return is_built;
}

/* Binds a shader with the uniforms of shaders/voxel/view.glsl. */
static const gfx_program *use(const voxel_scene *v, stage *s, shader_id id, int32_t variant,
                              space_view *view, float size) {
    const gfx_program *program = stage_use(s, id, variant);
    if (program) {
        gfx_set_floats(program, "u_projection", view->projection[0], 16);
        gfx_set_floats(program, "u_anchor", view->anchor, 3);
        gfx_set_floats(program, "u_eye", view->eye, 3);
        gfx_set_floats(program, "u_sun", v->surface.remesher.sun, 3);
        GFX_SET(program, "u_world_size", size);
        gfx_set_texture(program, "u_ripples", &v->ripples);
    }
    return program;
}

static void draw_ground(const voxel_scene *v, stage *s, space_view *view, float size) {
    const double tile = settings_number(&s->settings, SET_VOXEL_TILE);
    vec3 shift; /* the anchor in tiles, less whole repeats */
    for (size_t i = 0; i < 3; i++)
        shift[i] = (float)(fmod(view->anchor[i], tile) / tile);
    gfx_set_state(
        stage_state(s, (gfx_state){.tests_depth = true, .writes_depth = true, .culls_back = true}));
    for (sward_blend blend = 0; blend < SWARD_BLENDS; blend++) {
        const gfx_program *program = use(v, s, SHADER_VOXEL_GROUND, (int32_t)blend, view, size);
        if (!program)
            continue;
        tile_set_bind(&v->tiles, program);
        sculptor_bind(v, s, view, program);
        GFX_SET(program, "u_tiling", shift[0], shift[1], shift[2], (float)(1 / tile));
        voxel_chunks_draw(&v->surface.chunks, blend, s, program, view);
    }
}

static void draw_weather(const voxel_scene *v, stage *s, space_view *view, float size) {
    gfx_set_state((gfx_state){.tests_depth = true});
    const gfx_program *program = use(v, s, SHADER_VOXEL_SKY, 0, view, size);
    if (program) {
        gfx_set_floats(program, "u_forward", view->forward, 3);
        gfx_set_floats(program, "u_right", view->right, 3);
        gfx_set_floats(program, "u_up", view->up, 3);
        gfx_set_texture(program, "u_clouds", &v->clouds);
        gfx_mesh_draw(&s->gfx, &v->square);
    }
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED, .tests_depth = true});
    program = v->surface.chart_texture.name ? use(v, s, SHADER_VOXEL_SEA, 0, view, size) : NULL;
    if (program) {
        const sward_cell origin = v->world.content.volume.origin;
        GFX_SET(program, "u_reach", view->far);
        GFX_SET(program, "u_chart_place", (float)origin.x - 0.5F, (float)origin.z - 0.5F,
                1 / (float)v->surface.chart.width);
        gfx_set_texture(program, "u_chart", &v->surface.chart_texture);
        gfx_mesh_draw(&s->gfx, &v->square);
    }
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

static void steer(const void *scene, stage *s, const steering *input) {
    (void)scene;
    space_camera_steer(s, input, 1);
}

static void draw(const void *scene, stage *s) {
    const voxel_scene *v = scene;
    space_view view;
    const float size = voxel_scene_view(v, s, &view);
    draw_ground(v, s, &view, size);
    if (stage_view(s) == VIEW_LIT)
        draw_weather(v, s, &view, size);
}

static void release(void *scene, stage *s) {
    voxel_scene *v = scene;
    voxel_chunks_destroy(&v->surface.chunks);
    gfx_texture_destroy(&v->surface.chart_texture);
    tile_set_destroy(&v->tiles);
    gfx_texture_destroy(&v->clouds);
    gfx_texture_destroy(&v->ripples);
    gfx_mesh_destroy(&v->square);
    s->stale |= stage_tag(PART_TILES) | stage_tag(PART_WEATHER) | stage_tag(PART_VOXEL_MESH);
}

static void destroy(void *scene) {
    voxel_scene *v = scene;
    surface_destroy(&v->surface);
    tile_set_destroy(&v->tiles);
    gfx_texture_destroy(&v->clouds);
    gfx_texture_destroy(&v->ripples);

    gfx_mesh_destroy(&v->square);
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
    .draw = draw,
    .release = release,
    .destroy = destroy,
};
