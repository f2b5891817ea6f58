/* 2D ground: a grass border round a tiled fill. */
#include "scenes/scene.h"

#include <cglm/cglm.h>

#include "scenes/skin.h"
#include "scenes/terrain/camera.h"
#include "scenes/terrain/chunks.h"
#include "scenes/terrain/scenery.h"

#define DEMO "demo.svg"

/* The demo's ground runs on past its page, which is the picture that it was drawn for. */
#define DEMO_PAGE ((sward_box){{0, 0}, {1600, 900}})
#define DEMO_BORDER_WIDTH 68
#define DEMO_TILE 480

typedef struct ground_skin {
    gfx_texture texture;
    double aspect;
} ground_skin;

typedef struct terrain_scene {
    ground ground;
    bool is_demo;
    sward_box subject; /* what the camera frames, with a rim for the grass */
    double rim;

    skin_style style;
    ground_skin grass, fill;
    scenery scenery;
    ground_mapping mapping; /* what the chunks were last built for */
    bool as_wire;
    terrain_chunks chunks;
} terrain_scene;

static bool open_level(void *scene, stage *s, const char *file, const sward_buffer *content,
                       problem *why) {
    terrain_scene *t = scene;
    if (!ground_open(&t->ground, s, file, content, why))
        return false;
    const path demo = path_join(s->assets.text, DEMO);
    t->is_demo = file_is_same(file, demo.text);
    if (t->is_demo) {
        t->ground.fitting_width = DEMO_BORDER_WIDTH;
        t->ground.fitting_tile = DEMO_TILE;
    }
    s->stale |= stage_tag(PART_TERRAIN_MESH);
    return true;
}

static void update_skin(ground_skin *skin, stage *s, stage_part part, skin_style style) {
    if (!stage_take_stale(s, part))
        return;
    const path file = part == PART_GRASS ? ground_grass_file(s) : ground_fill_file(s);
    sward_image image;
    problem why;
    const bool loaded = stage_read_image(s, part, file.text, &image, &why) &&
                        skin_load(s, &image, part == PART_GRASS, style, &skin->texture, &why);
    if (stage_settle(s, part, loaded, &why))
        skin->aspect = (double)image.width / image.height;
    sward_image_destroy(&image);
}

static bool same_mapping(const ground_mapping *a, const ground_mapping *b) {
    return a->border.width == b->border.width && a->border.repeat == b->border.repeat &&
           a->border.outset == b->border.outset && sward_same(a->tile, b->tile);
}

static void update_chunks(terrain_scene *t, stage *s) {
    const ground_mapping mapping =
        ground_map(&t->ground, &s->settings, t->grass.aspect, t->fill.aspect);
    const bool as_wire = stage_view(s) == VIEW_WIRE;
    if (!stage_take_stale(s, PART_TERRAIN_MESH) && same_mapping(&mapping, &t->mapping) &&
        as_wire == t->as_wire)
        return;
    t->mapping = mapping;
    t->as_wire = as_wire;
    problem why;
    stage_settle(s, PART_TERRAIN_MESH,
                 terrain_chunks_build(&t->chunks, &t->ground, &mapping, as_wire, &why), &why);
}

static bool update(void *scene, stage *s, bool reframes) {
    terrain_scene *t = scene;
    if (skin_style_follow(&t->style, s))
        s->stale |= stage_tag(PART_GRASS) | stage_tag(PART_FILL);
    update_skin(&t->grass, s, PART_GRASS, t->style);
    update_skin(&t->fill, s, PART_FILL, t->style);
    problem why;
    if (stage_view(s) == VIEW_LIT && stage_take_stale(s, PART_SCENERY))
        stage_settle(s, PART_SCENERY, scenery_load(&t->scenery, s, &why), &why);
    if (t->grass.texture.name && t->fill.texture.name)
        update_chunks(t, s);
    if (reframes) {
        t->subject = t->is_demo ? DEMO_PAGE : t->ground.bounds;
        t->rim = t->is_demo ? 0 : t->mapping.border.width * t->mapping.border.outset;
    }
    flat_camera_frame(s, t->subject, t->rim, t->is_demo);
    return t->chunks.layers[LAYER_FILL].count > 0;
}

static void draw_layer(const terrain_scene *t, stage *s, const gfx_program *program,
                       terrain_layer layer) {
    const sward_box seen = flat_camera_sees(s);
    const flat_camera camera = flat_camera_of(s);
    const float half[2] = {(float)(s->width / camera.zoom / 2),
                           (float)(s->height / camera.zoom / 2)};
    mat4 projection;
    glm_ortho(-half[0], half[0], half[1], -half[1], -1, 1, projection);
    glm_translate_z(projection, layer == LAYER_FILL ? -0.5F : 0);
    gfx_set_floats(program, "u_projection", projection[0], 16);
    for (size_t i = 0; i < t->chunks.layers[layer].count; i++) {
        const terrain_chunk *chunk = &t->chunks.layers[layer].items[i];
        if (!sward_box_overlaps(chunk->bounds, seen))
            continue;
        const sward_point offset = sward_sub(chunk->origin, camera.centre);
        GFX_SET(program, "u_offset", (float)offset.x, (float)offset.y);
        gfx_mesh_draw(&s->gfx, &chunk->mesh);
    }
}

static void draw(const void *scene, stage *s) {
    const terrain_scene *t = scene;
    const view_mode view = stage_view(s);
    /* Front to back, so that the depth test spares what the ground hides. */
    gfx_set_state(stage_state(s, (gfx_state){.tests_depth = true, .writes_depth = true}));
    const gfx_program *program = stage_use(s, SHADER_TERRAIN_FILL, 0);
    if (program) {
        gfx_set_texture(program, "u_fill", &t->fill.texture);
        if (view == VIEW_LIT)
            draw_layer(t, s, program, LAYER_GLOW);
        draw_layer(t, s, program, LAYER_FILL);
    }
    if (view == VIEW_LIT)
        scenery_draw(&t->scenery, s);

    gfx_set_state(stage_state(s, (gfx_state){.blend = GFX_PREMULTIPLIED}));
    program = stage_use(s, SHADER_TERRAIN_BORDER, 0);
    if (program) {
        const sward_border_options *border = &t->mapping.border;
        gfx_set_texture(program, "u_grass", &t->grass.texture);
        GFX_SET(program, "u_outset", (float)border->outset);
        GFX_SET(program, "u_aspect", (float)(border->repeat / border->width));
        GFX_SET(program, "u_by_slope", (float)settings_number(&s->settings, SET_BORDER_BY_SLOPE));
        draw_layer(t, s, program, LAYER_BORDER);
    }
}

static void destroy(void *scene) {
    terrain_scene *t = scene;
    terrain_chunks_destroy(&t->chunks);
    scenery_destroy(&t->scenery);
    gfx_texture_destroy(&t->grass.texture);
    gfx_texture_destroy(&t->fill.texture);
    ground_destroy(&t->ground);
}

const scene_type terrain_scene_type = {
    .name = "terrain",
    .size = sizeof(terrain_scene),
    .shaders = SHADERS_OF_TERRAIN,
    .document = PART_LEVEL,
    .camera = {SET_CAMERA_CENTER, SET_CAMERA_ZOOM},
    .demo = DEMO,
    .open = open_level,
    .update = update,
    .steer = flat_camera_steer,
    .draw = draw,
    .destroy = destroy,
};
