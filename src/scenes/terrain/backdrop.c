#include "scenes/terrain/backdrop.h"

#include "scenes/terrain/camera.h"

/* A layer moves in these steps of its width, which floats add exactly: so its repeats meet. */
#define SHIFT_STEPS 65536

#define MOST_TEXELS 1.5F /* across a pixel */

enum { GRID_COLUMNS = 32, GRID_ROWS = 24 };
enum { USUAL_ROWS = 1 << 14 }; /* any power of two changes level at the same heights */

const shader terrain_sky_shader = {"terrain/sky.glsl", .has_low = true, .state.tests_depth = true};
const shader backdrop_shader = {
    "terrain/scenery.glsl", .has_low = true,
    .state = {.blend = GFX_PREMULTIPLIED, .tests_depth = true, .writes_depth = true}};

/* Lengths are in heights of the window. A ridge's last row is stretched down to the next one. */
static const struct {
    const char *file;
    float top, height, width;
    float parallax; /* how much of the camera's movement it follows */
    float drift;    /* a second */
} layers[BACKDROP_LAYERS] = {
    {"clouds.png", 0.0F, 0.6F, 2.4F, 0.03F, 0.004F},
    {"ridge-far.png", 0.27F, 0.5F, 2.4F, 0.06F, 0},
    {"ridge-middle.png", 0.47F, 0.3F, 2.4F, 0.12F, 0},
    {"ridge-near.png", 0.58F, 0.38F, 3.04F, 0.22F, 0},
};

/* A layer's scale follows the window's height alone, so one mip level serves for all of it. */
static int32_t level_for(int32_t window_height, size_t i, int32_t rows) {
    int32_t level = 0;
    while ((float)(rows >> level) > MOST_TEXELS * layers[i].height * (float)window_height)
        level++;
    return level;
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

uint64_t backdrop_key(int32_t window_height) {
    uint64_t key = 0;
    for (size_t i = 0; i < BACKDROP_LAYERS; i++)
        key = sward_mix_key(key, (uint64_t)level_for(window_height, i, USUAL_ROWS));
    return key;
}

bool backdrop_stage(backdrop_layer *layer, size_t i, workspace *ws, int32_t limit,
                    int32_t window_height, problem *why) {
    const path file = path_join(ws->assets.text, layers[i].file);
    sward_image image;
    if (!workspace_read_image(ws, file.text, &image, why))
        return false;
    const sward_mip_options options = {sward_clampi(sward_power_of_two(image.width), 1, limit),
                                       sward_clampi(sward_power_of_two(image.height), 1, limit),
                                       .clamp_rows = true, .is_blended = true};
    sward_mips mips;
    const bool built = sward_mips_build(&image, &options, &mips, NULL);
    sward_image_destroy(&image);
    if (!built)
        return PROBLEM_MEMORY(why);
    sward_mips one = {.count = 1};
    const int32_t level =
        sward_clampi(level_for(window_height, i, options.height), 0, mips.count - 1);
    SWARD_SWAP(one.levels[0], mips.levels[level]);
    sward_mips_destroy(&mips);
    const bool is_cut = cutout_stage(&layer->shape, one.levels, why);
    return (gfx_texture_stage(&layer->picture, &one, (gfx_sampling){.clamps_v = true}) ||
            PROBLEM_MEMORY(why)) &&
           is_cut;
}

bool backdrop_upload(backdrop *b, problem *why) {
    for (backdrop_layer *layer = b->layers; layer < b->layers + BACKDROP_LAYERS; layer++) {
        gfx_texture_upload(&layer->picture);
        gfx_mesh_upload(&layer->shape.solid);
        gfx_mesh_upload(&layer->shape.fringe);
    }
    return gfx_mesh_load_square(&b->square, why) && load_grid(&b->grid, why);
}

/* How far down the window a v of the layer is. */
static float layer_at(size_t i, float v, sward_point moved) {
    return layers[i].top - layers[i].parallax * (float)sward_clamp(moved.y, -1, 1) +
           v * layers[i].height;
}

/* Below this, nearer layers hide it. */
static float layer_bottom(const backdrop *b, const context *c, size_t i, sward_point moved) {
    float bottom = 1;
    for (size_t near = i + 1; near < BACKDROP_LAYERS; near++)
        bottom = fminf(bottom, layer_at(near, b->layers[near].shape.solid_from, moved) +
                                   1 / (float)c->viewport.height);
    return bottom;
}

static void draw_piece(const backdrop *b, context *c, const gfx_program *program, size_t i,
                       const gfx_mesh *piece, sward_point moved) {
    const double shift =
        0.5 + (layers[i].parallax * moved.x + layers[i].drift * c->time) / layers[i].width;
    const double middle = round((shift - floor(shift)) * SHIFT_STEPS) / SHIFT_STEPS;
    const float across = (float)c->viewport.width / (float)c->viewport.height / layers[i].width;
    GFX_SET(program, "u_span", layer_at(i, 0, moved), layer_bottom(b, c, i, moved));
    GFX_SET(program, "u_depth", 1 - (float)(i + 1) / (BACKDROP_LAYERS + 1));
    gfx_set_texture(program, "u_picture", &b->layers[i].picture);
    for (int32_t repeat = (int32_t)floor(middle - across / 2); repeat < middle + across / 2;
         repeat++) {
        GFX_SET(program, "u_mapping", (float)(middle - repeat), across, layers[i].height);
        gfx_mesh_draw(c->gfx, piece);
    }
}

/* What is opaque goes front to back, so that each pixel is shaded once, and then the fringes. */
void backdrop_draw(const backdrop *b, context *c) {
    const camera2d home = camera2d_home(c);
    const sward_point moved =
        sward_scale(sward_sub(camera2d_of(c).centre, home.centre), home.zoom / c->viewport.height);
    /* Drivers compile a shader afresh for each state, so both passes have the same. */
    const gfx_state state = backdrop_shader.state;
    gfx_set_state(state);
    const gfx_program *program = context_use(c, &backdrop_shader, 0);
    for (size_t i = BACKDROP_LAYERS; program && i-- > 0;)
        draw_piece(b, c, program, i, &b->layers[i].shape.solid, moved);

    gfx_set_state((gfx_state){.tests_depth = true});
    if (context_use(c, &terrain_sky_shader, 0))
        gfx_mesh_draw(c->gfx, settings_are_low(c->settings) ? &b->grid : &b->square);

    gfx_set_state(state);
    program = context_use(c, &backdrop_shader, 0);
    for (size_t i = 0; program && i < BACKDROP_LAYERS; i++)
        draw_piece(b, c, program, i, &b->layers[i].shape.fringe, moved);
}

void backdrop_destroy(backdrop *b) {
    gfx_mesh_destroy(&b->square);
    gfx_mesh_destroy(&b->grid);
    for (size_t i = 0; i < BACKDROP_LAYERS; i++) {
        gfx_texture_destroy(&b->layers[i].picture);
        cutout_destroy(&b->layers[i].shape);
    }
}
