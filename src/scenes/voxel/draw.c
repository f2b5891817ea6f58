/* One frame of the voxel scene: the ground, and then the sky and the sea where it leaves room. */
#include "scenes/voxel/scene.h"

#define OUTLINE 2.0F /* voxels that the cursor may reach past the brush */

typedef struct frame {
    const voxel_scene *scene;
    stage *stage;
    space_view view;
    float size; /* of the world */
} frame;

/* Binds a shader with the uniforms of shaders/voxel/view.glsl. */
static const gfx_program *use(frame *f, shader_id id, int32_t variant) {
    const gfx_program *program = stage_use(f->stage, id, variant);
    if (program) {
        gfx_set_floats(program, "u_projection", f->view.projection[0], 16);
        gfx_set_floats(program, "u_anchor", f->view.anchor, 3);
        gfx_set_floats(program, "u_eye", f->view.eye, 3);
        gfx_set_floats(program, "u_sun", f->scene->surface.remesher.sun, 3);
        GFX_SET(program, "u_world_size", f->size);
        gfx_set_texture(program, "u_ripples", &f->scene->weather.ripples);
    }
    return program;
}

static sward_sorting sorting_of(const frame *f) {
    return f->scene->surface.remesher.sorting.by;
}

static int32_t variant_for(const frame *f, uint32_t kind) {
    static const ground_variant by_axes[SWARD_RANGE_KINDS] = {[SWARD_RANGE_WALLS] = GROUND_WALLS,
                                                              [SWARD_RANGE_SLOPES] = GROUND_PURE,
                                                              [SWARD_RANGE_MIXED] = GROUND_MIXED,
                                                              [SWARD_RANGE_LEVEL] = GROUND_LEVEL};
    const bool is_lit = stage_view(f->stage) == VIEW_LIT;
    if (sorting_of(f) == SWARD_BY_LAYERS)
        return GROUND_LAYERS + (int32_t)kind;
    if (sorting_of(f) == SWARD_BY_TILES)
        return is_lit ? GROUND_SEPARATE + (int32_t)kind : GROUND_SEPARATE_ALBEDO;
    return (int32_t)(is_lit || kind == SWARD_RANGE_MIXED ? by_axes[kind] : GROUND_PURE);
}

static chunk_walk walk_of(frame *f, uint32_t kind) {
    return (chunk_walk){.chunks = &f->scene->surface.chunks,
                        .kind = kind,
                        .view = &f->view,
                        .coarse_from = voxel_scene_coarse_from(f->scene, f->stage, &f->view)};
}

/* Texture coordinates count from this place in the world, less whole repeats, to stay small. */
static void set_tiling(const frame *f, const gfx_program *program, const vec3 place) {
    const double tile = settings_number(&f->stage->settings, SET_VOXEL_TILE);
    vec3 shift;
    for (size_t i = 0; i < 3; i++)
        shift[i] = (float)(fmod(place[i], tile) / tile);
    GFX_SET(program, "u_tiling", shift[0], shift[1], shift[2], (float)(1 / tile));
}

static void draw_ranges(frame *f, uint32_t kind) {
    const voxel_scene *v = f->scene;
    chunk_walk walk = walk_of(f, kind);
    const voxel_chunk *chunk = chunk_walk_next(&walk);
    const gfx_program *program = chunk ? use(f, SHADER_VOXEL_GROUND, variant_for(f, kind)) : NULL;
    if (!program)
        return;
    tile_set_bind(&v->tiles, program);
    sculptor_bind(v, f->stage, &f->view, program);
    set_tiling(f, program, f->view.anchor);
    if (!v->tiles.meets.has_normals)
        GFX_SET(program, "u_bumps", 0);
    for (; chunk; chunk = chunk_walk_next(&walk)) {
        const sward_cell corner = chunk->corner;
        if (sorting_of(f) != SWARD_BY_AXES)
            set_tiling(f, program, (vec3){(float)corner.x, (float)corner.y, (float)corner.z});
        if (sorting_of(f) == SWARD_BY_TILES)
            tile_set_bind_layers(&v->tiles, chunk->tiles, program);
        gfx_set_floats(program, "u_offset", walk.offset, 3);
        gfx_mesh_draw(&f->stage->gfx, &chunk->mesh);
    }
}

/* Ground that is drawn by layers has no instructions to spare for it. */
static void draw_cursor(frame *f) {
    vec4 sphere;
    sculptor_cursor(f->scene, f->stage, &f->view, sphere);
    const gfx_program *program = sphere[3] > 0 ? use(f, SHADER_VOXEL_GROUND, GROUND_CURSOR) : NULL;
    if (!program)
        return;
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED, .tests_depth = true, .culls_back = true});
    sculptor_bind(f->scene, f->stage, &f->view, program);
    for (uint32_t kind = 0; kind < SWARD_RANGE_KINDS; kind++) {
        chunk_walk walk = walk_of(f, kind);
        for (const voxel_chunk *chunk; (chunk = chunk_walk_next(&walk));) {
            bool is_near = true;
            for (size_t i = 0; i < 3; i++) {
                const float centre = sphere[i] - walk.offset[i];
                is_near &= centre + sphere[3] + OUTLINE > chunk->bounds[0][i] &&
                           centre - sphere[3] - OUTLINE < chunk->bounds[1][i];
            }
            if (!is_near)
                continue;
            gfx_set_floats(program, "u_offset", walk.offset, 3);
            gfx_mesh_draw(&f->stage->gfx, &chunk->mesh);
        }
    }
}

static const gfx_mesh *weather_mesh(const frame *f) {
    return stage_is_low(f->stage) ? &f->scene->weather.disc : &f->scene->weather.square;
}

static void draw_sky(frame *f) {
    gfx_set_state((gfx_state){.tests_depth = true});
    const gfx_program *program = use(f, SHADER_VOXEL_SKY, 0);
    if (!program)
        return;
    gfx_set_floats(program, "u_forward", f->view.forward, 3);
    gfx_set_floats(program, "u_right", f->view.right, 3);
    gfx_set_floats(program, "u_up", f->view.up, 3);
    gfx_set_texture(program, "u_clouds", &f->scene->weather.clouds);

    /* At low quality it is two domes, and the lower need reach only to the edge of the sea. */
    const float height = f->view.anchor[1] + f->view.eye[1];
    const bool is_over_sea = f->scene->surface.chart_texture.name && height > 0;
    const float sea_edge = atanf(2 * height / f->view.far);
    GFX_SET(program, "u_dome", is_over_sea ? -sea_edge : 0, GLM_PI_2f);
    gfx_mesh_draw(&f->stage->gfx, weather_mesh(f));
    if (!stage_is_low(f->stage) || is_over_sea)
        return;
    GFX_SET(program, "u_dome", 0, -GLM_PI_2f);
    gfx_mesh_draw(&f->stage->gfx, weather_mesh(f));
}

static void draw_sea(frame *f) {
    const surface *ground = &f->scene->surface;
    const gfx_program *program = ground->chart_texture.name ? use(f, SHADER_VOXEL_SEA, 0) : NULL;
    if (!program)
        return;
    const sward_cell origin = f->scene->world.content.volume.origin;
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED, .tests_depth = true});
    GFX_SET(program, "u_reach", f->view.far);
    GFX_SET(program, "u_chart_place", (float)origin.x - 0.5F, (float)origin.z - 0.5F,
            1 / (float)ground->chart.width);
    gfx_set_texture(program, "u_chart", &ground->chart_texture);
    gfx_mesh_draw(&f->stage->gfx, weather_mesh(f));
}

void voxel_scene_draw(const void *scene, stage *s) {
    frame f = {.scene = scene, .stage = s};
    f.size = voxel_scene_view(f.scene, s, &f.view);
    gfx_set_state(
        stage_state(s, (gfx_state){.tests_depth = true, .writes_depth = true, .culls_back = true}));
    for (uint32_t kind = 0; kind < SWARD_RANGE_KINDS; kind++)
        draw_ranges(&f, kind);
    if (stage_view(s) != VIEW_LIT)
        return;
    if (sorting_of(&f) != SWARD_BY_AXES)
        draw_cursor(&f);
    draw_sky(&f);
    draw_sea(&f);
}
