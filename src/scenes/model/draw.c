#include "scenes/model/view.h"

#include <stdlib.h>

#include "scenes/model/material.h"
#include "scenes/model/texgen.h"

/* The bits of the surface shader's mode. */
enum { CUTOUT = 1, TRIPLANAR = 2 };

#define PROMISE_NAME(name) #name,
static const char *const promises[] = {SURFACE_PROMISES(PROMISE_NAME) NULL};

static const shader surface_shader = {
    "model/surface.glsl",
    .has_views = true,
    .has_low = true,
    .modes = {"", "#define CUTOUT 1\n", "#define TRIPLANAR 1\n",
              "#define CUTOUT 1\n#define TRIPLANAR 1\n"},
    .promises = promises,
    .layout = &model_layout,
    .state = {.tests_depth = true, .writes_depth = true},
    .samplers =
        "u_color_map u_normal_map u_emission_map u_surface_map u_occlusion_map u_color_light "
        "u_emission_light u_sky u_blurred_sky u_sphere_map"};
static const shader sky_shader = {"model/sky.glsl", .state.tests_depth = true, .samplers = "u_sky"};

const shader *const model_shaders[] = {&surface_shader, &sky_shader, &inset_shader, NULL};

/* Blended draws go twice: first their solid texels, which hide what is behind, and then all. */
typedef enum pass { SOLID_PASS, BLENDED_PASS } pass;

#define NEARLY_SOLID 0.99F

static int compare_draws(const void *first, const void *second) {
    const model_draw *a = first;
    const model_draw *b = second;
    if (a->alpha_mode != b->alpha_mode)
        return a->alpha_mode < b->alpha_mode ? -1 : 1;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    if (a->primitive != b->primitive)
        return a->primitive < b->primitive ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

bool model_list_draws(model_geometry *g) {
    const sward_model *model = &g->model.shown;
    g->draws.count = g->solid_count = 0;
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        const uint32_t index = model->nodes.items[node].mesh;
        const sward_mesh mesh = index == SWARD_NONE ? (sward_mesh){0} : model->meshes.items[index];
        for (uint32_t i = mesh.first; i < mesh.first + mesh.count; i++) {
            const sward_alpha_mode mode =
                model->materials.items[model->primitives.items[i].material].alpha_mode;
            if (!SWARD_PUSH(g->draws, (model_draw){node, i, mode, 0}))
                return false;
            g->solid_count += mode != SWARD_BLENDED;
        }
    }
    if (g->draws.count)
        qsort(g->draws.items, g->draws.count, sizeof *g->draws.items, compare_draws);
    return true;
}

static const gfx_program *use(const model_view *v, context *c, const model_camera *camera,
                              int32_t mode) {
    const gfx_program *program = context_use(c, &surface_shader, mode);
    if (program) {
        camera_bind(camera, program);
        texgen_bind(c->settings, camera, program);
        lighting_bind(&v->sky, c->settings, &v->geometry.model.shown, camera, program);
    }
    return program;
}

static void bind_node(const sward_transform *world, const model_camera *camera,
                      const gfx_program *program) {
    const sward_transform turn = sward_transform_for_normals(world);
    sward_transform from_eye = *world;
    float matrix[16];
    from_eye.origin = sward_vec3_sub(world->origin, camera->pose.origin);
    sward_transform_store(&from_eye, matrix);
    gfx_set_floats(program, "u_model", matrix, 16);
    GFX_SET(program, "u_model_normals", turn.x.x, turn.x.y, turn.x.z, turn.y.x, turn.y.y, turn.y.z,
            turn.z.x, turn.z.y, turn.z.z);
    GFX_SET(program, "u_handedness", sward_transform_mirrors(world) ? -1 : 1);
}

static void draw_sides(context *c, const primitive_buffers *buffers, gfx_state state) {
    gfx_set_state(context_state(c, state));
    for (size_t i = 0; i < buffers->batches.count; i++)
        gfx_mesh_draw(c->gfx, &buffers->batches.items[i]);
}

static void draw_instance(const model_view *v, context *c, const model_draw *draw, pass which) {
    const sward_model *model = &v->geometry.model.shown;
    const primitive_buffers *buffers = &v->geometry.buffers.primitives[draw->primitive];
    const bool is_double_sided =
        model->materials.items[model->primitives.items[draw->primitive].material].is_double_sided;
    gfx_state state = {.blend = which == BLENDED_PASS ? GFX_PREMULTIPLIED : GFX_OPAQUE,
                       .tests_depth = true,
                       .writes_depth = which == SOLID_PASS,
                       .culls_front = true,
                       .is_mirrored =
                           sward_transform_mirrors(&model->nodes.items[draw->node].world)};
    if (which == BLENDED_PASS && is_double_sided)
        draw_sides(c, buffers, state);
    state.culls_front = false;
    state.culls_back = which == BLENDED_PASS || !is_double_sided;
    draw_sides(c, buffers, state);
}

static bool blends(const context *c) {
    return settings_view(c->settings) == VIEW_LIT || settings_view(c->settings) == VIEW_ALBEDO;
}

static void draw_pass(const model_view *v, context *c, const model_camera *camera, pass which) {
    const sward_model *model = &v->geometry.model.shown;
    const int32_t shared = (texgen_is_triplanar(c->settings) ? TRIPLANAR : 0) |
                           PROMISE_IF(!texgen_is_live(c->settings), NO_TEXGEN) |
                           lighting_promises(c->settings, model);
    const gfx_program *program = NULL;
    int32_t mode = -1;
    uint32_t bound = SWARD_NONE;
    for (size_t i = which == SOLID_PASS ? 0 : v->geometry.solid_count; i < v->geometry.draws.count;
         i++) {
        const model_draw *draw = &v->geometry.draws.items[i];
        const sward_primitive *p = &model->primitives.items[draw->primitive];
        const bool is_core = which == SOLID_PASS && draw->alpha_mode == SWARD_BLENDED && blends(c);
        if (is_core && model->materials.items[p->material].colour[3] < NEARLY_SOLID)
            continue;
        const int32_t wanted = shared | material_promises(&v->textures, c->settings, model, p) |
                               (is_core || draw->alpha_mode == SWARD_MASKED ? CUTOUT : 0);
        program = wanted == mode ? program : use(v, c, camera, wanted);
        mode = wanted;
        if (!program)
            continue;
        if (bound != draw->primitive)
            material_bind(&v->textures, c->settings, model, p, program);
        bound = draw->primitive;
        if (is_core) {
            GFX_SET(program, "u_cutoff", NEARLY_SOLID);
            GFX_SET(program, "u_blended", false);
        }
        bind_node(&model->nodes.items[draw->node].world, camera, program);
        draw_instance(v, c, draw, which);
    }
}

static void draw_blended(const model_view *v, context *c, const model_camera *camera) {
    if (!blends(c) || v->geometry.solid_count == v->geometry.draws.count)
        return;
    model_draw *first = v->geometry.draws.items + v->geometry.solid_count;
    for (model_draw *draw = first; draw < SWARD_END(v->geometry.draws); draw++) {
        const sward_vec3 middle =
            sward_transform_point(&v->geometry.model.shown.nodes.items[draw->node].world,
                                  v->geometry.buffers.primitives[draw->primitive].middle);
        draw->depth = sward_vec3_dot(sward_vec3_sub(camera->pose.origin, middle), camera->pose.z);
    }
    qsort(first, v->geometry.draws.count - v->geometry.solid_count, sizeof *first, compare_draws);
    draw_pass(v, c, camera, BLENDED_PASS);
}

static void draw_sky(const model_view *v, context *c, const model_camera *camera) {
    const gfx_program *program = v->sky.sharp.name ? context_use(c, &sky_shader, 0) : NULL;
    if (!program)
        return;
    gfx_set_state(sky_shader.state);
    camera_bind(camera, program);
    gfx_set_texture(program, "u_sky", &v->sky.sharp);
    gfx_mesh_draw(c->gfx, &v->geometry.square);
}

void model_view_draw(const scene *s, context *c) {
    const model_view *v = s->view;
    if (!v->geometry.model.asset)
        return;
    const model_camera camera = camera_of(c->settings, &c->viewport, &v->geometry.model.shown);
    draw_pass(v, c, &camera, SOLID_PASS);
    if (settings_view(c->settings) == VIEW_LIT)
        draw_sky(v, c, &camera);
    draw_blended(v, c, &camera);
}
