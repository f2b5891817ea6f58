#include "scenes/model/draws.h"

#include <stdlib.h>

#include "scenes/model/mapping.h"
#include "scenes/model/paint.h"

/* The bits of the surface shader's variant. */
enum { CUTOUT = 1, TRIPLANAR = 2 };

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

bool draws_list(model_scene *m) {
    const sward_model *model = &m->exhibit.shown;
    m->draws.count = m->solid_count = 0;
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        const uint32_t index = model->nodes.items[node].mesh;
        const sward_mesh mesh = index == SWARD_NONE ? (sward_mesh){0} : model->meshes.items[index];
        for (uint32_t i = mesh.first; i < mesh.first + mesh.count; i++) {
            const sward_alpha_mode mode =
                model->materials.items[model->primitives.items[i].material].alpha_mode;
            if (!SWARD_PUSH(m->draws, (model_draw){node, i, mode, 0}))
                return false;
            m->solid_count += mode != SWARD_BLENDED;
        }
    }
    if (m->draws.count)
        qsort(m->draws.items, m->draws.count, sizeof *m->draws.items, compare_draws);
    return true;
}

static const gfx_program *use(const model_scene *m, stage *s, const lens *view, int32_t variant) {
    const gfx_program *program = stage_use(s, SHADER_MODEL_SURFACE, variant);
    if (program) {
        lens_bind(view, program);
        mapping_bind(s, view, program);
        lighting_bind(&m->sky, s, &m->exhibit.shown, view, program);
    }
    return program;
}

static void bind_node(const sward_transform *world, const lens *view, const gfx_program *program) {
    const sward_transform turn = sward_transform_for_normals(world);
    sward_transform from_eye = *world;
    float matrix[16];
    from_eye.origin = sward_vec3_sub(world->origin, view->pose.origin);
    sward_transform_store(&from_eye, matrix);
    gfx_set_floats(program, "u_model", matrix, 16);
    GFX_SET(program, "u_model_normals", turn.x.x, turn.x.y, turn.x.z, turn.y.x, turn.y.y, turn.y.z,
            turn.z.x, turn.z.y, turn.z.z);
    GFX_SET(program, "u_handedness", sward_transform_mirrors(world) ? -1 : 1);
}

static void draw_sides(stage *s, const primitive_buffers *buffers, gfx_state state) {
    gfx_set_state(stage_state(s, state));
    for (size_t i = 0; i < buffers->batches.count; i++)
        gfx_mesh_draw(&s->gfx, &buffers->batches.items[i]);
}

static void draw_instance(const model_scene *m, stage *s, const model_draw *draw, pass which) {
    const sward_model *model = &m->exhibit.shown;
    const primitive_buffers *buffers = &m->buffers.primitives[draw->primitive];
    const bool is_double_sided =
        model->materials.items[model->primitives.items[draw->primitive].material].is_double_sided;
    gfx_state state = {.blend = which == BLENDED_PASS ? GFX_PREMULTIPLIED : GFX_OPAQUE,
                       .tests_depth = true,
                       .writes_depth = which == SOLID_PASS,
                       .culls_front = true,
                       .is_mirrored =
                           sward_transform_mirrors(&model->nodes.items[draw->node].world)};
    if (which == BLENDED_PASS && is_double_sided)
        draw_sides(s, buffers, state);
    state.culls_front = false;
    state.culls_back = which == BLENDED_PASS || !is_double_sided;
    draw_sides(s, buffers, state);
}

static bool blends(const stage *s) {
    return stage_view(s) == VIEW_LIT || stage_view(s) == VIEW_ALBEDO;
}

static void draw_pass(const model_scene *m, stage *s, const lens *view, pass which) {
    const sward_model *model = &m->exhibit.shown;
    const gfx_program *program = NULL;
    int32_t variant = -1;
    uint32_t painted = SWARD_NONE;
    for (size_t i = which == SOLID_PASS ? 0 : m->solid_count; i < m->draws.count; i++) {
        const model_draw *draw = &m->draws.items[i];
        const sward_primitive *p = &model->primitives.items[draw->primitive];
        const bool is_core = which == SOLID_PASS && draw->alpha_mode == SWARD_BLENDED && blends(s);
        if (is_core && model->materials.items[p->material].colour[3] < NEARLY_SOLID)
            continue;
        const int32_t wanted = (mapping_is_triplanar(s) ? TRIPLANAR : 0) |
                               (is_core || draw->alpha_mode == SWARD_MASKED ? CUTOUT : 0);
        program = wanted == variant ? program : use(m, s, view, wanted);
        variant = wanted;
        if (!program)
            continue;
        if (painted != draw->primitive)
            paint_bind(&m->maps, s, model, p, program);
        painted = draw->primitive;
        if (is_core) {
            GFX_SET(program, "u_cutoff", NEARLY_SOLID);
            GFX_SET(program, "u_blended", false);
        }
        bind_node(&model->nodes.items[draw->node].world, view, program);
        draw_instance(m, s, draw, which);
    }
}

void draws_solid(const model_scene *m, stage *s, const lens *view) {
    draw_pass(m, s, view, SOLID_PASS);
}

void draws_blended(const model_scene *m, stage *s, const lens *view) {
    if (!blends(s) || m->solid_count == m->draws.count)
        return;
    model_draw *first = m->draws.items + m->solid_count;
    for (model_draw *draw = first; draw < SWARD_END(m->draws); draw++) {
        const sward_vec3 middle =
            sward_transform_point(&m->exhibit.shown.nodes.items[draw->node].world,
                                  m->buffers.primitives[draw->primitive].middle);
        draw->depth = sward_vec3_dot(sward_vec3_sub(view->pose.origin, middle), view->pose.z);
    }
    qsort(first, m->draws.count - m->solid_count, sizeof *first, compare_draws);
    draw_pass(m, s, view, BLENDED_PASS);
}
