#include "scenes/model/scene.h"

#include "scenes/model/draws.h"

static bool open_model(void *scene, stage *s, const char *file, const sward_buffer *content,
                       problem *why) {
    model_scene *m = scene;
    if (!exhibit_open(&m->exhibit, s, file, content, why))
        return false;
    m->is_loaded = false;
    return true;
}

static bool load(model_scene *m, stage *s, bool is_reshaped, problem *why) {
    const sward_model *model = &m->exhibit.shown;
    inset_forget(&m->inset);
    return (!is_reshaped ||
            (buffers_load(&m->buffers, model, stage_view(s) == VIEW_WIRE, why) &&
             gfx_mesh_load_square(&m->square, why) && (draws_list(m) || PROBLEM_MEMORY(why)))) &&
           maps_load(&m->maps, s, model, why);
}

static bool update(void *scene, stage *s, bool reframes) {
    model_scene *m = scene;
    const subject *j = &m->exhibit.subject;
    problem why;
    if (!exhibit_update(&m->exhibit, s, reframes))
        return m->is_loaded = false;
    const bool filters_light =
        s->gfx.caps.es >= 3 && !(stage_is_low(s) && stage_view(s) == VIEW_LIT);
    const bool is_restyled =
        skin_style_follow(&m->maps.style, s) || filters_light != m->maps.filters_light;
    m->maps.filters_light = filters_light;
    const bool is_reshaped =
        m->edition != m->exhibit.edition || m->buffers.as_wire != (stage_view(s) == VIEW_WIRE);
    if (is_restyled || m->opening != m->exhibit.opening)
        maps_forget(&m->maps, SWARD_NONE);
    m->edition = m->exhibit.edition;
    m->opening = m->exhibit.opening;
    if (stage_take_stale(s, PART_MODEL_GPU) || is_restyled || is_reshaped)
        m->is_loaded =
            stage_settle(s, PART_MODEL_GPU, load(m, s, is_reshaped || !m->is_loaded, &why), &why);
    if (stage_view(s) == VIEW_LIT && stage_take_stale(s, PART_SKY))
        stage_settle(
            s, PART_SKY,
            sky_box_load(&m->sky, s, j->is_cube ? j->texture.text : s->inputs.skybox, &why), &why);
    return m->is_loaded;
}

static void steer(const void *scene, stage *s, const steering *input) {
    lens_steer(s, &((const model_scene *)scene)->exhibit.shown, input);
}

static void draw_sky(const model_scene *m, stage *s, const lens *view) {
    const gfx_program *program = m->sky.sharp.name ? stage_use(s, SHADER_MODEL_SKY, 0) : NULL;
    if (!program)
        return;
    gfx_set_state((gfx_state){.tests_depth = true});
    lens_bind(view, program);
    gfx_set_texture(program, "u_sky", &m->sky.sharp);
    gfx_mesh_draw(&s->gfx, &m->square);
}

static void draw(const void *scene, stage *s) {
    const model_scene *m = scene;
    if (!m->is_loaded)
        return;
    const lens view = lens_of(s, &m->exhibit.shown);
    draws_solid(m, s, &view);
    if (stage_view(s) == VIEW_LIT)
        draw_sky(m, s, &view);
    draws_blended(m, s, &view);
}

static void unload(model_scene *m) {
    inset_forget(&m->inset);
    buffers_destroy(&m->buffers);
    maps_destroy(&m->maps);
    sky_box_destroy(&m->sky);
    gfx_mesh_destroy(&m->square);
    m->is_loaded = false;
}

static void release(void *scene, stage *s) {
    unload(scene);
    s->stale |= stage_tag(PART_MODEL_GPU) | stage_tag(PART_SKY);
}

static void destroy(void *scene) {
    model_scene *m = scene;
    unload(m);
    sward_free(m->draws.items);
    exhibit_destroy(&m->exhibit);
}

const scene_type model_scene_type = {
    .name = "model",
    .size = sizeof(model_scene),
    .shaders = SHADERS_OF_MODEL,
    .document = PART_MODEL_FILE,
    .camera = {SET_CAMERA_EYE, SET_CAMERA_TARGET},
    .editing = &model_editing,
    .open = open_model,
    .update = update,
    .steer = steer,
    .draw = draw,
    .release = release,
    .destroy = destroy,
};
