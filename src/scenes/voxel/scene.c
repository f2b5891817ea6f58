/* Voxel ground under the triplanar atlas shader. */
#include "scenes/scene.h"

#include "lib/base/scalar.h"
#include "scenes/voxel/chunks.h"
#include "scenes/voxel/sea_chart.h"
#include "scenes/voxel/tiles.h"
#include "scenes/voxel/world.h"

#define SEA_REACH 30 /* sizes of the world: the haze has hidden it by then */

typedef struct voxel_scene {
    world world;
    vec3 subject[2]; /* what the camera frames */

    skin_style style;
    tile_set tiles;
    gfx_texture clouds, ripples, sea_chart;
    int32_t chart_size;
    gfx_mesh square;
    vec3 sun; /* what the chunks were last built for */
    bool as_wire;
    voxel_chunks chunks;
} voxel_scene;

static bool open_heightmap(void *scene, stage *s, const char *file, const sward_buffer *content,
                           problem *why) {
    if (!world_open(&((voxel_scene *)scene)->world, file, content, why))
        return false;
    s->stale |= stage_tag(PART_WORLD);
    return true;
}

static bool load_weather(voxel_scene *v, stage *s, problem *why) {
    return skin_load_asset(s, PART_WEATHER, "clouds.png", true, &v->clouds, why) &&
           skin_load_asset(s, PART_WEATHER, "ripples.png", SKIN_TILE, &v->ripples, why) &&
           gfx_mesh_load_square(&v->square, why);
}

static bool chart_sea(voxel_scene *v, problem *why) {
    gfx_texture_destroy(&v->sea_chart);
    if (!world_is_island(&v->world))
        return true;
    sward_image chart;
    if (!sea_chart_draw(&v->world.volume, v->sun, &chart))
        return PROBLEM_MEMORY(why);
    gfx_texture_load(&v->sea_chart, &chart, 1, (gfx_sampling){.clamps_u = true, .clamps_v = true});
    v->chart_size = chart.width;
    sward_image_destroy(&chart);
    return true;
}

static void update_chunks(voxel_scene *v, stage *s) {
    const float bearing = glm_rad((float)settings_number(&s->settings, SET_SUN_AZIMUTH));
    const float height = glm_rad((float)settings_number(&s->settings, SET_SUN_ELEVATION));
    vec3 sun = {sinf(bearing) * cosf(height), sinf(height), -cosf(bearing) * cosf(height)};
    const bool as_wire = stage_view(s) == VIEW_WIRE;
    if (!stage_take_stale(s, PART_VOXEL_MESH) && glm_vec3_eqv(sun, v->sun) && as_wire == v->as_wire)
        return;
    glm_vec3_copy(sun, v->sun);
    v->as_wire = as_wire;
    problem why;
    const bool built =
        voxel_chunks_build(&v->chunks, &v->world.volume, sun, as_wire, &why) && chart_sea(v, &why);
    stage_settle(s, PART_VOXEL_MESH, built, &why);
}

static void frame_subject(voxel_scene *v, stage *s) {
    /* The island's own box has empty corners, so a cross-section of it is framed instead. */
    if (world_is_island(&v->world))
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
    if (v->tiles.count && world_update(&v->world, s, v->tiles.count))
        s->stale |= stage_tag(PART_VOXEL_MESH);
    if (v->world.volume.chunks)
        update_chunks(v, s);
    const bool has_ground = glm_aabb_isvalid(v->chunks.bounds) && v->world.volume.chunks;
    if (reframes && has_ground)
        memcpy(v->subject, v->chunks.bounds, sizeof v->subject);
    frame_subject(v, s);
    return has_ground;
}

/* Binds a shader with the uniforms of shaders/voxel/view.glsl. */
static const gfx_program *use(const voxel_scene *v, stage *s, shader_id id, int32_t variant,
                              space_view *view, float size) {
    const gfx_program *program = stage_use(s, id, variant);
    if (program) {
        gfx_set_floats(program, "u_projection", view->projection[0], 16);
        gfx_set_floats(program, "u_anchor", view->anchor, 3);
        gfx_set_floats(program, "u_eye", view->eye, 3);
        gfx_set_floats(program, "u_sun", v->sun, 3);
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
        GFX_SET(program, "u_tiling", shift[0], shift[1], shift[2], (float)(1 / tile));
        voxel_chunks_draw(&v->chunks, blend, s, program, view);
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
    program = v->sea_chart.name ? use(v, s, SHADER_VOXEL_SEA, 0, view, size) : NULL;
    if (program) {
        const sward_cell origin = v->world.volume.origin;
        GFX_SET(program, "u_reach", view->far);
        GFX_SET(program, "u_chart_place", (float)origin.x - 0.5F, (float)origin.z - 0.5F,
                1 / (float)v->chart_size);
        gfx_set_texture(program, "u_chart", &v->sea_chart);
        gfx_mesh_draw(&s->gfx, &v->square);
    }
}

static void draw(const void *scene, stage *s) {
    const voxel_scene *v = scene;
    vec3 bounds[2];
    memcpy(bounds, v->chunks.bounds, sizeof bounds);
    const float size = glm_max(glm_aabb_size(bounds), 1);
    space_view view;
    space_view_compute(&view, s, bounds, v->sea_chart.name ? SEA_REACH * size : 0);
    draw_ground(v, s, &view, size);
    if (stage_view(s) == VIEW_LIT)
        draw_weather(v, s, &view, size);
}

static void destroy(void *scene) {
    voxel_scene *v = scene;
    voxel_chunks_destroy(&v->chunks);
    tile_set_destroy(&v->tiles);
    gfx_texture_destroy(&v->clouds);
    gfx_texture_destroy(&v->ripples);
    gfx_texture_destroy(&v->sea_chart);
    gfx_mesh_destroy(&v->square);
    world_destroy(&v->world);
}

const scene_type voxel_scene_type = {
    .name = "voxel",
    .size = sizeof(voxel_scene),
    .shaders = SHADERS_OF_VOXEL,
    .document = PART_HEIGHTMAP,
    .camera = {SET_CAMERA_EYE, SET_CAMERA_TARGET},
    .open = open_heightmap,
    .update = update,
    .steer = space_camera_steer,
    .draw = draw,
    .destroy = destroy,
};
