#include "scenes/terrain/backdrop.h"

#include <string.h>

#include "lib/texture/pixel_art.h"
#include "scenes/terrain/camera.h"
#include "scenes/terrain/settings.h"

/* A layer moves in these steps of its width, which floats add exactly: so its repeats meet. */
#define SHIFT_STEPS 65536

#define MOST_TEXELS 1.5F /* across a pixel */

enum { GRID_COLUMNS = 32, GRID_ROWS = 24 };

#define USUAL_HEIGHT 720.0
#define STEPS_AN_OCTAVE 3

const shader terrain_sky_shader = {"terrain/sky.glsl", .has_low = true, .state.tests_depth = true};
const shader backdrop_shader = {
    "terrain/scenery.glsl", .has_low = true,
    .state = {.blend = GFX_PREMULTIPLIED, .tests_depth = true, .writes_depth = true},
    .samplers = "u_picture"};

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

/* So that a window that is being resized does not load it at every step. */
static float rounded_height(const context *c) {
    const double steps = round(STEPS_AN_OCTAVE * log2(c->viewport.height / USUAL_HEIGHT));
    return (float)(USUAL_HEIGHT * exp2(steps / STEPS_AN_OCTAVE));
}

static bool follows_theme(const settings *all) {
    return !strcmp(settings_text(all, &SET_BACKDROP), "theme");
}

uint64_t backdrop_key(const level_images *images, const context *c) {
    const sward_theme *t = &images->theme;
    uint64_t key = sward_mix_text(0, settings_text(c->settings, &SET_BACKDROP));
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        if (item->kind != SWARD_ITEM_BACKDROP || !follows_theme(c->settings))
            continue;
        key = sward_mix_key(sward_mix_text(key, sward_item_file(t, item, 0)), item->given);
        for (sward_item_property each = SWARD_ITEM_TOP; each < SWARD_ITEM_PROPERTIES; each++)
            key = sward_mix_number(key, item->values[each][0]);
    }
    return sward_mix_number(sward_mix_number(key, sward_theme_is_pixel_art(t)), rounded_height(c));
}

bool backdrop_prepare(backdrop_source *source, const level_images *images, const context *c) {
    source->limit = texture_style_plain(c).limit;
    source->window_height = rounded_height(c);
    source->is_read =
        follows_theme(c->settings) || !strcmp(settings_text(c->settings, &SET_BACKDROP), "none");
    return !follows_theme(c->settings) || sward_theme_copy(&images->theme, &source->theme);
}

/* Pixel art keeps its texels. Any other layer's scale follows the window's height alone, so one mip
 * level serves for all of it. */
static bool shrink(const sward_image *image, const backdrop_source *source, float height,
                   bool is_crisp, sward_image *level) {
    const sward_art_size art = {image->width, image->height};
    if (is_crisp)
        return sward_art_enlarge(image, sward_art_single_size(art, source->limit), level, NULL) &&
               (sward_image_premultiply(level), true);
    const sward_mip_options options = {
        sward_clampi(sward_power_of_two(art.width), 1, source->limit),
        sward_clampi(sward_power_of_two(art.height), 1, source->limit), .wrap = {true, false},
        .is_blended = true};
    sward_mips mips;
    if (!sward_mips_build(image, &options, &mips, NULL))
        return false;
    int32_t i = 0;
    while (i + 1 < mips.count &&
           (float)mips.levels[i].height > MOST_TEXELS * height * source->window_height)
        i++;
    SWARD_SWAP(*level, mips.levels[i]);
    sward_mips_destroy(&mips);
    return true;
}

backdrop_layer backdrop_layer_of(const sward_theme *t, const sward_theme_item *item,
                                 const sward_image *image) {
    const sward_art_backdrop place = sward_theme_backdrop(t, item, image);
    return (backdrop_layer){.top = place.top,
                            .height = place.height,
                            .width = place.width,
                            .parallax = place.parallax,
                            .drift = place.drift};
}

static bool stage_layer(backdrop *b, const backdrop_source *source, const sward_theme_item *item,
                        workspace *ws, problem *why) {
    sward_image image;
    if (!workspace_read_image(ws, sward_item_file(&source->theme, item, 0), &image, why))
        return false;
    backdrop_layer *layer = &b->layers[b->count++];
    *layer = backdrop_layer_of(&source->theme, item, &image);
    const bool is_crisp = sward_theme_is_pixel_art(&source->theme) &&
                          image.width <= source->limit && image.height <= source->limit &&
                          (float)image.height <= layer->height * source->window_height;
    sward_mips one = {.count = 1};
    const bool is_shrunk = shrink(&image, source, layer->height, is_crisp, one.levels);
    sward_image_destroy(&image);
    if (!is_shrunk)
        return PROBLEM_MEMORY(why);
    const bool is_cut = cutout_stage(&layer->shape, one.levels, why);
    return (gfx_texture_stage(&layer->picture, &one,
                              (gfx_sampling){.is_nearest = is_crisp, .clamps_v = true}) ||
            PROBLEM_MEMORY(why)) &&
           is_cut;
}

/* A level still opens without the backdrop that it names, and the page has yet to fetch a stock
 * one. */
static step_result go_without(const backdrop_source *source, scene_job *j) {
    const settings *all = &j->workspace.settings;
    const bool is_asked = settings_at(all, follows_theme(all) ? &SET_THEME : &SET_BACKDROP)->is_set;
    if (source->theme.is_stock && j->workspace.is_web_page)
        return STEP_DONE;
    if (is_asked || source->theme.is_stock || strstr(j->job.why.text, SWARD_NO_MEMORY))
        return STEP_FAILED;
    problem_set(&j->warning, "%s; the backdrop goes without it", j->job.why.text);
    return STEP_DONE;
}

step_result backdrop_stage(backdrop *b, backdrop_source *source, scene_job *j) {
    workspace *ws = &j->workspace;
    sward_theme *t = &source->theme;
    if (!source->is_read &&
        !theme_read(ws, settings_text(&ws->settings, &SET_BACKDROP), true, t, &j->job.why))
        return go_without(source, j);
    source->is_read = true;
    while (source->next_item < t->items.count) {
        const sward_theme_item *item = &t->items.items[source->next_item++];
        if (item->kind == SWARD_ITEM_BACKDROP)
            return stage_layer(b, source, item, ws, &j->job.why) ? STEP_AGAIN
                                                                 : go_without(source, j);
    }
    return STEP_DONE;
}

bool backdrop_upload(backdrop *b, problem *why) {
    for (backdrop_layer *layer = b->layers; layer < b->layers + b->count; layer++) {
        gfx_texture_upload(&layer->picture);
        gfx_mesh_upload(&layer->shape.solid);
        gfx_mesh_upload(&layer->shape.fringe);
    }
    return gfx_mesh_load_square(&b->square, why) && load_grid(&b->grid, why);
}

/* How far down the window a v of the layer is. One that reaches the top never comes down from it.
 */
static float layer_at(const backdrop *b, size_t i, float v, sward_point moved) {
    const backdrop_layer *layer = &b->layers[i];
    const float top = layer->top - layer->parallax * (float)sward_clamp(moved.y, -1, 1);
    return (layer->top <= 0 && layer->shape.has_top ? fminf(top, 0) : top) + v * layer->height;
}

/* Below this, nearer layers hide it. */
static float layer_bottom(const backdrop *b, const context *c, size_t i, sward_point moved) {
    float bottom = 1;
    for (size_t near = i + 1; near < b->count; near++)
        bottom = fminf(bottom, layer_at(b, near, b->layers[near].shape.solid_from, moved) +
                                   1 / (float)c->viewport.height);
    return bottom;
}

static void draw_piece(const backdrop *b, context *c, const gfx_program *program, size_t i,
                       const gfx_mesh *piece, sward_point moved) {
    const double shift =
        0.5 + (b->layers[i].parallax * moved.x + b->layers[i].drift * c->time) / b->layers[i].width;
    const double middle = round((shift - floor(shift)) * SHIFT_STEPS) / SHIFT_STEPS;
    const float across = (float)c->viewport.width / (float)c->viewport.height / b->layers[i].width;
    GFX_SET(program, "u_span", layer_at(b, i, 0, moved), layer_bottom(b, c, i, moved));
    GFX_SET(program, "u_depth", 1 - (float)(i + 1) / (float)(b->count + 1));
    gfx_set_texture(program, "u_picture", &b->layers[i].picture);
    for (int32_t repeat = (int32_t)floor(middle - across / 2) + 1;
         piece->index_count && repeat - 1 < middle + across / 2; repeat += CUTOUT_REPEATS) {
        GFX_SET(program, "u_mapping", (float)(middle - repeat), across, b->layers[i].height);
        gfx_mesh_draw(c->gfx, piece);
    }
}

/* What is opaque goes front to back, so that each pixel is shaded once, and then the fringes. */
void backdrop_draw(const backdrop *b, context *c, camera2d home) {
    const sward_point moved =
        sward_scale(sward_sub(camera2d_of(c).centre, home.centre), home.zoom / c->viewport.height);
    /* Drivers compile a shader afresh for each state, so both passes have the same. */
    const gfx_state state = backdrop_shader.state;
    gfx_set_state(state);
    const gfx_program *program = context_use(c, &backdrop_shader, 0);
    for (size_t i = b->count; program && i-- > 0;)
        draw_piece(b, c, program, i, &b->layers[i].shape.solid, moved);

    gfx_set_state((gfx_state){.tests_depth = true});
    if (context_use(c, &terrain_sky_shader, 0))
        gfx_mesh_draw(c->gfx, settings_are_low(c->settings) ? &b->grid : &b->square);

    gfx_set_state(state);
    program = context_use(c, &backdrop_shader, 0);
    for (size_t i = 0; program && i < b->count; i++)
        draw_piece(b, c, program, i, &b->layers[i].shape.fringe, moved);
}

void backdrop_destroy(backdrop *b) {
    gfx_mesh_destroy(&b->square);
    gfx_mesh_destroy(&b->grid);
    for (size_t i = 0; i < b->count; i++) {
        gfx_texture_destroy(&b->layers[i].picture);
        cutout_destroy(&b->layers[i].shape);
    }
}
