#include "scenes/terrain/scenery.h"

#include "scenes/skin.h"
#include "scenes/terrain/camera.h"

/* Lengths are in heights of the window. A ridge's last row is stretched down to the next one. */
static const struct {
    const char *file;
    float top, height, width;
    float parallax; /* how much of the camera's movement it follows */
    float drift;    /* a second */
} layers[SCENERY_LAYERS] = {
    {"clouds.png", 0.0F, 0.6F, 2.4F, 0.03F, 0.004F},
    {"ridge-far.png", 0.27F, 0.5F, 2.4F, 0.06F, 0},
    {"ridge-middle.png", 0.47F, 0.3F, 2.4F, 0.12F, 0},
    {"ridge-near.png", 0.58F, 0.38F, 3.04F, 0.22F, 0},
};

bool scenery_load(scenery *backdrop, stage *s, problem *why) {
    for (size_t i = 0; i < SCENERY_LAYERS; i++)
        if (!skin_load_asset(s, PART_SCENERY, layers[i].file, SKIN_STRIP, &backdrop->pictures[i],
                             why))
            return false;
    return gfx_mesh_load_square(&backdrop->square, why);
}

static float layer_top(size_t layer, sward_point moved) {
    return layers[layer].top - layers[layer].parallax * (float)sward_clamp(moved.y, -1, 1);
}

static void draw_layer(const scenery *backdrop, stage *s, const gfx_program *program, size_t i,
                       sward_point moved) {
    const float top = layer_top(i, moved);
    const float bottom = i == 0                   ? top + layers[i].height
                         : i + 1 < SCENERY_LAYERS ? layer_top(i + 1, moved) + layers[i + 1].height
                                                  : 1;
    const double shift =
        (layers[i].parallax * moved.x + layers[i].drift * s->time) / layers[i].width;
    GFX_SET(program, "u_span", top, bottom);
    GFX_SET(program, "u_mapping", (float)(0.5 + shift - floor(shift)),
            (float)s->width / (float)s->height / layers[i].width, layers[i].height);
    gfx_set_texture(program, "u_picture", &backdrop->pictures[i]);
    gfx_mesh_draw(&s->gfx, &backdrop->square);
}

void scenery_draw(const scenery *backdrop, stage *s) {
    gfx_set_state((gfx_state){.tests_depth = true});
    if (stage_use(s, SHADER_TERRAIN_SKY, 0))
        gfx_mesh_draw(&s->gfx, &backdrop->square);

    const flat_camera home = flat_camera_home(s);
    const sward_point moved =
        sward_scale(sward_sub(flat_camera_of(s).centre, home.centre), home.zoom / s->height);
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED, .tests_depth = true});
    const gfx_program *program = stage_use(s, SHADER_TERRAIN_SCENERY, 0);
    for (size_t i = 0; program && i < SCENERY_LAYERS; i++)
        draw_layer(backdrop, s, program, i, moved);
}

void scenery_destroy(scenery *backdrop) {
    gfx_mesh_destroy(&backdrop->square);
    for (size_t i = 0; i < SCENERY_LAYERS; i++)
        gfx_texture_destroy(&backdrop->pictures[i]);
}
