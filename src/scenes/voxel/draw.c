/* One frame of the voxel scene: the ground, and then the sky and the sea where it leaves room. */
#include "scenes/voxel/view.h"

#define OUTLINE 2.0F /* voxels that the cursor may reach past the brush */

enum { LAYERED_KINDS = 3 }; /* of range: one, two and three layers */

/* Shaders */

typedef enum ground_mode {
    GROUND_PURE,
    GROUND_MIXED,
    GROUND_LEVEL, /* the first of the specials */
    GROUND_WALLS,
    GROUND_LAYERS,                       /* one, two and three from the atlas */
    GROUND_SEPARATE = GROUND_LAYERS + 3, /* the same from textures of their own */
    GROUND_SEPARATE_ALBEDO = GROUND_SEPARATE + 3,
    GROUND_CURSOR,
} ground_mode;

#define LIT "#define VIEW_LIT 1\n"
#define LOW LIT "#define LOW_QUALITY 1\n"
#define SEPARATE "#define SEPARATE_TILES 1\n"

/* In the order of ground_mode. */
static const char *const ground_specials[] = {
    LIT "#define MATERIALS 1\n#define ONLY_LEVEL 1\n",
    LIT "#define MATERIALS 1\n#define ONLY_WALLS 1\n",
    LOW "#define LAYERS 1\n",
    LOW "#define LAYERS 2\n",
    LOW "#define LAYERS 3\n",
    LOW SEPARATE "#define LAYERS 1\n",
    LOW SEPARATE "#define LAYERS 2\n",
    LOW SEPARATE "#define LAYERS 3\n",
    "#define VIEW_ALBEDO 1\n" SEPARATE "#define LAYERS 3\n",
    LOW "#define CURSOR 1\n",
    NULL,
};

static const shader ground_shader = {
    "voxel/ground.glsl",
    .has_views = true,
    .modes = {"#define MATERIALS 1\n", "#define MATERIALS 3\n"},
    .specials = ground_specials,
    .layout = &voxel_layout,
    .state = {.tests_depth = true, .writes_depth = true},
    .blends_if = "CURSOR",
    .samplers = "u_ripples u_atlas u_normal_atlas u_atlas_probe u_first u_second u_third"};
static const shader sky_shader = {"voxel/sky.glsl", .has_low = true, .state.tests_depth = true,
                                  .samplers = "u_ripples u_clouds"};
static const shader sea_shader = {"voxel/sea.glsl", .has_low = true,
                                  .state = {.blend = GFX_PREMULTIPLIED, .tests_depth = true},
                                  .samplers = "u_ripples u_chart"};

const shader *const voxel_shaders[] = {&ground_shader, &sky_shader, &sea_shader, &plants_shader,
                                       NULL};

/* The frame */

typedef struct frame {
    const voxel_view *view;
    context *context;
    const sward_world *world;
    voxel_camera camera;
} frame;

/* Binds a shader with the uniforms of shaders/voxel/view.glsl. */
static const gfx_program *use(frame *f, const shader *wanted, int32_t mode) {
    const gfx_program *program = context_use(f->context, wanted, mode);
    if (program) {
        gfx_set_floats(program, "u_projection", f->camera.lens.projection[0], 16);
        gfx_set_floats(program, "u_anchor", f->camera.lens.anchor, 3);
        gfx_set_floats(program, "u_eye", f->camera.lens.eye, 3);
        gfx_set_floats(program, "u_sun", surface_nodes(f->view->surface)->sun, 3);
        GFX_SET(program, "u_world_size", f->camera.size);
        GFX_SET(program, "u_horizon_curve", f->camera.range > 0 ? 1 / f->camera.range : 0);
        gfx_set_texture(program, "u_ripples", &f->view->sky.ripples);
    }
    return program;
}

static sward_sorting sorting_of(const frame *f) {
    return surface_nodes(f->view->surface)->sorting.by;
}

static const tile_set *tiles_of(const frame *f) {
    const voxel_view *v = f->view;
    const bool suits = v->tiles.meets.is_separate == (sorting_of(f) == SWARD_BY_TILES);
    return suits || !v->earlier_tiles.count ? &v->tiles : &v->earlier_tiles;
}

/* The brush's centre from the anchor, and its radius, which is 0 when no cursor is shown. */
static void find_cursor(const frame *f, vec4 sphere) {
    const brush_cursor *cursor = &f->view->cursor;
    for (size_t i = 0; i < 3; i++)
        sphere[i] = (float)(cursor->centre[i] - f->camera.lens.anchor[i]);
    const bool is_shown = cursor->is_on_ground && f->context->shows_cursors;
    sphere[3] = is_shown ? (float)settings_number(f->context->settings, &SET_BRUSH_RADIUS) : 0;
}

static void bind_cursor(const frame *f, const gfx_program *program) {
    vec4 sphere;
    find_cursor(f, sphere);
    gfx_set_floats(program, "u_brush", sphere, 4);
    gfx_set_floats(program, "u_brush_color", f->view->cursor.colour, 3);
}

static int32_t mode_for(const context *c, sward_sorting by, uint32_t kind) {
    static const ground_mode by_axes[SWARD_RANGE_KINDS] = {[SWARD_RANGE_WALLS] = GROUND_WALLS,
                                                           [SWARD_RANGE_SLOPES] = GROUND_PURE,
                                                           [SWARD_RANGE_MIXED] = GROUND_MIXED,
                                                           [SWARD_RANGE_LEVEL] = GROUND_LEVEL};
    const bool is_lit = settings_view(c->settings) == VIEW_LIT;
    if (by == SWARD_BY_LAYERS)
        return GROUND_LAYERS + (int32_t)kind;
    if (by == SWARD_BY_TILES)
        return is_lit ? GROUND_SEPARATE + (int32_t)kind : GROUND_SEPARATE_ALBEDO;
    return (int32_t)(is_lit || kind == SWARD_RANGE_MIXED ? by_axes[kind] : GROUND_PURE);
}

void voxel_view_compile(context *c, sward_sorting by) {
    if (settings_view(c->settings) != VIEW_LIT)
        return;
    for (uint32_t kind = 0; kind < (by == SWARD_BY_AXES ? SWARD_RANGE_KINDS : LAYERED_KINDS);
         kind++)
        context_program(c, &ground_shader, mode_for(c, by, kind));
    context_program(c, &sky_shader, 0);
    if (plants_are_shown(c->settings))
        context_program(c, &plants_shader, 0);
}

static batch_walk walk_of(frame *f, uint32_t kind) {
    return (batch_walk){
        .batches = &f->view->surface->batches, .kind = kind, .view = &f->camera.lens};
}

static void draw_step(const frame *f, const gfx_program *program, const batch_walk *walk) {
    gfx_set_floats(program, "u_offset", walk->offset, 3);
    gfx_mesh_draw_part(f->context->gfx, &walk->mesh->mesh, walk->first, walk->count);
}

/* Texture coordinates count from this place in the world, less whole repeats, to stay small. */
static void set_tiling(const frame *f, const gfx_program *program, const vec3 place) {
    const double tile = settings_number(f->context->settings, &SET_VOXEL_TILE);
    vec3 shift;
    for (size_t i = 0; i < 3; i++)
        shift[i] = (float)(fmod(place[i], tile) / tile);
    GFX_SET(program, "u_tiling", shift[0], shift[1], shift[2], (float)(1 / tile));
}

static void draw_ranges(frame *f, uint32_t kind) {
    const tile_set *tiles = tiles_of(f);
    batch_walk walk = walk_of(f, kind);
    const gfx_program *program =
        batch_walk_next(&walk) ? use(f, &ground_shader, mode_for(f->context, sorting_of(f), kind))
                               : NULL;
    if (!program)
        return;
    tile_set_bind(tiles, program);
    bind_cursor(f, program);
    set_tiling(f, program, f->camera.lens.anchor);
    if (!tiles->meets.has_normals)
        GFX_SET(program, "u_bumps", 0);
    do {
        if (sorting_of(f) != SWARD_BY_AXES)
            set_tiling(f, program, walk.corner);
        if (sorting_of(f) == SWARD_BY_TILES)
            tile_set_bind_layers(tiles, walk.mesh->like.tiles, program);
        draw_step(f, program, &walk);
    } while (batch_walk_next(&walk));
}

/* Ground that is drawn by layers has no instructions to spare for it. */
static void draw_cursor(frame *f) {
    vec4 sphere;
    find_cursor(f, sphere);
    const gfx_program *program = sphere[3] > 0 ? use(f, &ground_shader, GROUND_CURSOR) : NULL;
    if (!program)
        return;
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED, .tests_depth = true, .culls_back = true});
    bind_cursor(f, program);
    sphere[3] += OUTLINE;
    for (uint32_t kind = 0; kind < SWARD_RANGE_KINDS; kind++) {
        for (batch_walk walk = walk_of(f, kind); batch_walk_next(&walk);) {
            bool is_near = true;
            for (size_t i = 0; i < 3; i++)
                is_near &= sphere[i] + sphere[3] > walk.bounds[0][i] &&
                           sphere[i] - sphere[3] < walk.bounds[1][i];
            if (is_near)
                draw_step(f, program, &walk);
        }
    }
}

static void draw_plants(frame *f) {
    const voxel_plants *plants = &f->view->plants;
    const gfx_program *program = plants_are_in_view(plants) ? use(f, &plants_shader, 0) : NULL;
    if (program)
        plants_draw(plants, f->context, program, &f->camera.lens);
}

static const gfx_mesh *sky_mesh(const frame *f) {
    return settings_are_low(f->context->settings) ? &f->view->sky.disc : &f->view->sky.square;
}

static void draw_sky(frame *f) {
    gfx_set_state((gfx_state){.tests_depth = true});
    const gfx_program *program = use(f, &sky_shader, 0);
    if (!program)
        return;
    gfx_set_floats(program, "u_forward", f->camera.lens.forward, 3);
    gfx_set_floats(program, "u_right", f->camera.lens.right, 3);
    gfx_set_floats(program, "u_up", f->camera.lens.up, 3);
    gfx_set_texture(program, "u_clouds", &f->view->sky.clouds);

    /* At low quality it is two domes, and the lower need reach only to the edge of the sea. */
    const float height = f->camera.lens.anchor[1] + f->camera.lens.eye[1] -
                         surface_nodes(f->view->surface)->sea_level;
    const bool is_over_sea = f->view->surface->sea_map.count && height > 0;
    const float sea_edge = atanf(2 * height / f->camera.lens.far);
    GFX_SET(program, "u_dome", is_over_sea ? -sea_edge : 0, GLM_PI_2f);
    gfx_mesh_draw(f->context->gfx, sky_mesh(f));
    if (!settings_are_low(f->context->settings) || is_over_sea)
        return;
    GFX_SET(program, "u_dome", 0, -GLM_PI_2f);
    gfx_mesh_draw(f->context->gfx, sky_mesh(f));
}

/* Each ring of it is drawn with the finest chart that covers it. */
static void draw_sea(frame *f) {
    const surface *ground = f->view->surface;
    const gfx_program *program = ground->sea_map.count ? use(f, &sea_shader, 0) : NULL;
    if (!program)
        return;
    const camera3d *lens = &f->camera.lens;
    const bool is_low = settings_are_low(f->context->settings);
    const gfx_mesh *mesh = voxel_sea_mesh(&f->view->sky, is_low);
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED, .tests_depth = true});
    GFX_SET(program, "u_reach", lens->far);
    GFX_SET(program, "u_anchor", lens->anchor[0],
            lens->anchor[1] - surface_nodes(ground)->sea_level, lens->anchor[2]);
    int32_t drawn = 0;
    for (size_t i = ground->sea_map.count; i-- > 0;) {
        const sea_chart *chart = &ground->sea_map.charts[i];
        const float reach = sea_chart_reach(chart, voxel_camera_anchor(&f->camera, f->world));
        const int32_t end =
            i ? voxel_sea_indices_within(is_low, reach / lens->far) : mesh->index_count;
        if (end <= drawn)
            continue;
        const float step = (float)chart->step;
        GFX_SET(program, "u_chart_place", (float)(f->world->origin.x + chart->x) - step / 2,
                (float)(f->world->origin.z + chart->z) - step / 2, 1 / (step * SEA_CHART_SIZE));
        gfx_set_texture(program, "u_chart", &chart->texture);
        gfx_mesh_draw_part(f->context->gfx, mesh, drawn, end - drawn);
        drawn = end;
    }
}

void voxel_view_draw(const scene *s, context *c) {
    frame f = {.view = s->view, .context = c, .world = ((const world *)s->document)->content};
    if (!f.view->surface || !f.view->tiles.count)
        return;
    f.camera = voxel_camera_of(f.world, c->settings, &c->viewport);
    gfx_set_state(context_state(
        c, (gfx_state){.tests_depth = true, .writes_depth = true, .culls_back = true}));
    for (uint32_t kind = 0; kind < SWARD_RANGE_KINDS; kind++)
        draw_ranges(&f, kind);
    if (settings_view(c->settings) != VIEW_LIT)
        return;
    if (sorting_of(&f) != SWARD_BY_AXES)
        draw_cursor(&f);
    if (!f.view->sky.clouds.name)
        return;
    draw_plants(&f);
    draw_sky(&f);
    draw_sea(&f);
}
