#include "scenes/terrain/scene.h"

#include <cglm/cglm.h>

#include "scenes/terrain/camera.h"
#include "scenes/terrain/level_file.h"

/* The demo's ground runs on past its page, which is the picture that it was drawn for. */
#define DEMO_PAGE ((sward_box){{0, 0}, {1600, 900}})

static bool open_level(void *scene, stage *s, const char *file, const sward_buffer *content,
                       problem *why) {
    terrain_scene *t = scene;
    if (!level_open(&t->ground, s, file, content, why))
        return false;
    editor_let_go(&t->editor);
    t->editor.style = 0;
    return true;
}

static void follow_side_files(terrain_scene *t, stage *s) {
    if (!stage_take_stale(s, PART_PLOTS) || !level_is_outdated(&t->ground))
        return;
    const path file = t->ground.keeper.file;
    sward_buffer content;
    problem why;
    stage_settle(
        s, PART_LEVEL,
        file_read(file.text, &content, &why) && open_level(t, s, file.text, &content, &why), &why);
    sward_buffer_destroy(&content);
}

static void update_chunks(terrain_scene *t, stage *s) {
    ground *g = &t->ground;
    const bool is_new = stage_take_stale(s, PART_TERRAIN_MESH);
    const bool as_wire = stage_view(s) == VIEW_WIRE;
    const uint64_t styles = is_new || as_wire != t->as_wire ? EVERY_STYLE : g->unpacked;
    t->as_wire = as_wire;
    g->unpacked = 0;
    problem why;
    bool packed = true;
    for (uint32_t style = 0; style < SWARD_MAX_STYLES; style++) {
        if (is_new)
            terrain_chunks_destroy(&t->chunks[style]);
        if (styles & g->in_use & style_bit(style))
            packed &= terrain_chunks_update(&t->chunks[style], &g->plots[style], as_wire, &why);
    }
    if (styles)
        stage_settle(s, PART_TERRAIN_MESH, packed, &why);
}

static void frame_subject(terrain_scene *t) {
    const ground *g = &t->ground;
    const sward_dress *dress = &g->plots[0].dress;
    t->fills_window = g->keeper.is_demo;
    t->subject = g->keeper.is_demo ? DEMO_PAGE : fit_bounds(g->plots, g->document.styles.count);
    t->rim = g->keeper.is_demo ? 0
                               : dress->width * (g->plots[0].paths.ring_count
                                                     ? sward_max(dress->outset, 1 - dress->outset)
                                                     : dress->outset);
}

static bool update(void *scene, stage *s, bool reframes) {
    terrain_scene *t = scene;
    problem why;
    follow_side_files(t, s);
    ground_update(&t->ground, s);
    if (!wardrobe_upload(&t->ground.wardrobe, s, &why))
        stage_settle(s, PART_SKINS, false, &why);
    if (stage_view(s) == VIEW_LIT &&
        (stage_take_stale(s, PART_SCENERY) || !scenery_suits(&t->scenery, s)))
        stage_settle(s, PART_SCENERY, scenery_load(&t->scenery, s, &why), &why);
    update_chunks(t, s);
    if (reframes)
        frame_subject(t);
    flat_camera_frame(s, t->subject, t->rim, t->fills_window);
    look_follow(&t->ground.look, s, t->ground.history.revision, t->ground.history.latest);
    return t->ground.in_use != 0;
}

/* Each style lies in front of the one before, and its border in front of its fill. */
static void draw_part(const terrain_scene *t, stage *s, const gfx_program *program, uint32_t style,
                      sward_part part) {
    const garment *skin = wardrobe_find(&t->ground.wardrobe, style, part);
    if (!skin)
        return;
    const sward_box seen = flat_camera_sees(s);
    const flat_camera camera = flat_camera_of(s);
    const float half[2] = {(float)(s->width / camera.zoom / 2),
                           (float)(s->height / camera.zoom / 2)};
    mat4 projection;
    glm_ortho(-half[0], half[0], half[1], -half[1], -1, 1, projection);
    glm_translate_z(projection, (float)(2 * style + (part != SWARD_FILL)) / (2 * SWARD_MAX_STYLES));
    gfx_set_floats(program, "u_projection", projection[0], 16);
    const sward_dress *dress = &t->ground.plots[style].dress;
    const sward_point repeat =
        part == SWARD_FILL ? dress->tile : (sward_point){dress->lengths[part], dress->width};
    gfx_set_texture(program, part == SWARD_FILL ? "u_fill" : "u_edge",
                    garment_texture(skin, repeat.x * camera.zoom, repeat.y * camera.zoom));
    for (size_t i = 0; i < t->chunks[style].count; i++) {
        const terrain_chunk *chunk = &t->chunks[style].items[i];
        if (chunk->part != part || !sward_box_overlaps(chunk->bounds, seen))
            continue;
        const sward_point offset = sward_sub(chunk->origin, camera.centre);
        GFX_SET(program, "u_offset", (float)offset.x, (float)offset.y);
        gfx_mesh_draw(&s->gfx, &chunk->mesh);
    }
}

static void draw_border(const terrain_scene *t, stage *s, const gfx_program *program,
                        uint32_t style) {
    static const float pliancy[SWARD_PARTS] = {
        [SWARD_ROOTS] = 0.6F, [SWARD_GRASS] = 1, [SWARD_PLATFORM] = 1};
    const sward_dress *dress = &t->ground.plots[style].dress;
    GFX_SET(program, "u_outset", (float)dress->outset);
    GFX_SET(program, "u_by_slope", (float)settings_number(&s->settings, SET_BORDER_BY_SLOPE));
    for (sward_part part = SWARD_ROOTS; part < SWARD_PARTS && t->chunks[style].count; part++) {
        GFX_SET(program, "u_aspect", (float)(dress->lengths[part] / dress->width));
        GFX_SET(program, "u_pliancy", pliancy[part]);
        GFX_SET(program, "u_part", (float)part);
        draw_part(t, s, program, style, part);
    }
}

static void steer(const void *scene, stage *s, const steering *input) {
    (void)scene;
    flat_camera_steer(s, input);
}

static void draw(const void *scene, stage *s) {
    const terrain_scene *t = scene;
    const uint32_t count = (uint32_t)t->ground.document.styles.count;
    /* Front to back, so that the depth test spares what the ground hides. */
    gfx_set_state(stage_state(s, (gfx_state){.tests_depth = true, .writes_depth = true}));
    const gfx_program *program = stage_use(s, SHADER_TERRAIN_FILL, 0);
    for (uint32_t style = count; program && style-- > 0;)
        draw_part(t, s, program, style, SWARD_FILL);
    if (stage_view(s) == VIEW_LIT)
        scenery_draw(&t->scenery, s);

    gfx_set_state(stage_state(s, (gfx_state){.blend = GFX_PREMULTIPLIED, .tests_depth = true}));
    program = stage_use(s, SHADER_TERRAIN_BORDER, 0);
    for (uint32_t style = 0; program && style < count; style++)
        draw_border(t, s, program, style);
}

static void release(void *scene, stage *s) {
    terrain_scene *t = scene;
    for (size_t style = 0; style < SWARD_MAX_STYLES; style++)
        terrain_chunks_destroy(&t->chunks[style]);
    scenery_destroy(&t->scenery);
    wardrobe_release(&t->ground.wardrobe);
    s->stale |= stage_tag(PART_TERRAIN_MESH) | stage_tag(PART_SCENERY);
    if (s->problems[PART_SKINS].text[0]) /* it may have been the old context's */
        s->stale |= stage_tag(PART_SKINS);
}

static void destroy(void *scene) {
    terrain_scene *t = scene;
    for (size_t style = 0; style < SWARD_MAX_STYLES; style++)
        terrain_chunks_destroy(&t->chunks[style]);
    scenery_destroy(&t->scenery);
    editor_destroy(&t->editor);
    ground_destroy(&t->ground);
}

const scene_type terrain_scene_type = {
    .name = "terrain",
    .size = sizeof(terrain_scene),
    .shaders = SHADERS_OF_TERRAIN,
    .document = PART_LEVEL,
    .camera = {SET_CAMERA_CENTER, SET_CAMERA_ZOOM},
    .demo = DEMO_LEVEL,
    .editing = &terrain_editing,
    .open = open_level,
    .update = update,
    .steer = steer,
    .draw = draw,
    .release = release,
    .destroy = destroy,
};
