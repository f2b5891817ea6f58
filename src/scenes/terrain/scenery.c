#include "scenes/terrain/scenery.h"

#include "scenes/terrain/camera.h"

/* A layer moves in these steps of its width, which floats add exactly: so its repeats meet. */
#define SHIFT_STEPS 65536

#define MOST_TEXELS 1.5F /* across a pixel */

enum { GRID_COLUMNS = 32, GRID_ROWS = 24 };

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

/* A layer's scale follows the window's height alone, so one mip level serves for all of it. */
static int32_t level_for(const stage *s, size_t i, int32_t rows) {
    int32_t level = 0;
    while ((float)(rows >> level) > MOST_TEXELS * layers[i].height * (float)s->height)
        level++;
    return level;
}

static int32_t texture_side(const stage *s, int32_t side) {
    return sward_clampi(sward_power_of_two(side), 1, stage_texture_limit(s));
}

static bool load_layer(scenery_layer *layer, stage *s, size_t i, problem *why) {
    const path file = path_join(s->assets.text, layers[i].file);
    sward_image image;
    if (!stage_read_image(s, PART_SCENERY, file.text, &image, why))
        return false;
    const sward_mip_options options = {texture_side(s, image.width), texture_side(s, image.height),
                                       .clamp_rows = true, .is_blended = true};
    sward_mips mips;
    const bool built = sward_mips_build(&image, &options, &mips, NULL);
    sward_image_destroy(&image);
    if (!built)
        return PROBLEM_MEMORY(why);
    layer->rows = options.height;
    layer->level = level_for(s, i, layer->rows);
    const sward_image *level = &mips.levels[sward_clampi(layer->level, 0, mips.count - 1)];
    gfx_texture_load(&layer->picture, level, 1, (gfx_sampling){.clamps_v = true});
    const bool loaded = cutout_load(&layer->shape, level, why);
    sward_mips_destroy(&mips);
    return loaded;
}

static bool load_grid(gfx_mesh *mesh, problem *why) {
    static const gfx_layout layout = {2 * sizeof(float), {[GFX_POSITION] = {2, GFX_FLOAT, 0}}};
    enum { ACROSS = GRID_COLUMNS + 1, POINTS = ACROSS * (GRID_ROWS + 1) };
    static const int32_t cell[] = {0, 1, ACROSS, ACROSS, 1, ACROSS + 1};
    float points[POINTS][2];
    uint16_t indices[SWARD_COUNT(cell) * GRID_COLUMNS * GRID_ROWS];
    size_t count = 0;
    for (int32_t i = 0; i < POINTS; i++) {
        const int32_t x = i % ACROSS;
        const int32_t y = i / ACROSS;
        points[i][0] = 2 * (float)x / GRID_COLUMNS - 1;
        points[i][1] = 2 * (float)y / GRID_ROWS - 1;
        for (size_t k = 0; x < GRID_COLUMNS && y < GRID_ROWS && k < SWARD_COUNT(cell); k++)
            indices[count++] = (uint16_t)(i + cell[k]);
    }
    return gfx_mesh_load(
        mesh, &(gfx_geometry){&layout, GFX_TRIANGLES, points, indices, POINTS, count, false}, why);
}

bool scenery_suits(const scenery *backdrop, const stage *s) {
    for (size_t i = 0; i < SCENERY_LAYERS; i++)
        if (backdrop->layers[i].level != level_for(s, i, backdrop->layers[i].rows))
            return false;
    return true;
}

bool scenery_load(scenery *backdrop, stage *s, problem *why) {
    for (size_t i = 0; i < SCENERY_LAYERS; i++) /* so that a failure is not tried every frame */
        backdrop->layers[i].rows = backdrop->layers[i].level = 0;
    for (size_t i = 0; i < SCENERY_LAYERS; i++)
        if (!load_layer(&backdrop->layers[i], s, i, why))
            return false;
    return gfx_mesh_load_square(&backdrop->square, why) && load_grid(&backdrop->grid, why);
}

/* How far down the window a v of the layer is. */
static float layer_at(size_t i, float v, sward_point moved) {
    return layers[i].top - layers[i].parallax * (float)sward_clamp(moved.y, -1, 1) +
           v * layers[i].height;
}

/* Below this, nearer layers hide it. */
static float layer_bottom(const scenery *backdrop, const stage *s, size_t i, sward_point moved) {
    float bottom = 1;
    for (size_t near = i + 1; near < SCENERY_LAYERS; near++)
        bottom = fminf(bottom, layer_at(near, backdrop->layers[near].shape.solid_from, moved) +
                                   1 / (float)s->height);
    return bottom;
}

static void draw_piece(const scenery *backdrop, stage *s, const gfx_program *program, size_t i,
                       const gfx_mesh *piece, sward_point moved) {
    const double shift =
        0.5 + (layers[i].parallax * moved.x + layers[i].drift * s->time) / layers[i].width;
    const double middle = round((shift - floor(shift)) * SHIFT_STEPS) / SHIFT_STEPS;
    const float across = (float)s->width / (float)s->height / layers[i].width;
    GFX_SET(program, "u_span", layer_at(i, 0, moved), layer_bottom(backdrop, s, i, moved));
    GFX_SET(program, "u_depth", 1 - (float)(i + 1) / (SCENERY_LAYERS + 1));
    gfx_set_texture(program, "u_picture", &backdrop->layers[i].picture);
    for (int32_t repeat = (int32_t)floor(middle - across / 2); repeat < middle + across / 2;
         repeat++) {
        GFX_SET(program, "u_mapping", (float)(middle - repeat), across, layers[i].height);
        gfx_mesh_draw(&s->gfx, piece);
    }
}

/* What is opaque goes front to back, so that each pixel is shaded once, and then the fringes. */
void scenery_draw(const scenery *backdrop, stage *s) {
    const flat_camera home = flat_camera_home(s);
    const sward_point moved =
        sward_scale(sward_sub(flat_camera_of(s).centre, home.centre), home.zoom / s->height);
    /* Drivers compile a shader afresh for each state, so both passes have the same. */
    const gfx_state state = {.blend = GFX_PREMULTIPLIED, .tests_depth = true, .writes_depth = true};
    gfx_set_state(state);
    const gfx_program *program = stage_use(s, SHADER_TERRAIN_SCENERY, 0);
    for (size_t i = SCENERY_LAYERS; program && i-- > 0;)
        draw_piece(backdrop, s, program, i, &backdrop->layers[i].shape.solid, moved);

    gfx_set_state((gfx_state){.tests_depth = true});
    if (stage_use(s, SHADER_TERRAIN_SKY, 0))
        gfx_mesh_draw(&s->gfx, stage_is_low(s) ? &backdrop->grid : &backdrop->square);

    gfx_set_state(state);
    program = stage_use(s, SHADER_TERRAIN_SCENERY, 0);
    for (size_t i = 0; program && i < SCENERY_LAYERS; i++)
        draw_piece(backdrop, s, program, i, &backdrop->layers[i].shape.fringe, moved);
}

void scenery_destroy(scenery *backdrop) {
    gfx_mesh_destroy(&backdrop->square);
    gfx_mesh_destroy(&backdrop->grid);
    for (size_t i = 0; i < SCENERY_LAYERS; i++) {
        gfx_texture_destroy(&backdrop->layers[i].picture);
        cutout_destroy(&backdrop->layers[i].shape);
    }
}
