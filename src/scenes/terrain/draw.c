/* One frame of the terrain scene. */
#include <cglm/cglm.h>

#include "scenes/terrain/camera.h"
#include "scenes/terrain/view.h"

#define SMALLEST_CRISP_TEXEL 0.75 /* pixels */

static const shader fill_shader = {"terrain/fill.glsl", .has_views = true, .has_low = true,
                                   .layout = &terrain_layout,
                                   .state = {.tests_depth = true, .writes_depth = true}};
static const shader border_shader = {"terrain/border.glsl", .has_views = true, .has_low = true,
                                     .layout = &terrain_layout,
                                     .state = {.blend = GFX_PREMULTIPLIED, .tests_depth = true}};

const shader *const terrain_shaders[] = {&terrain_sky_shader, &backdrop_shader, &fill_shader,
                                         &border_shader, NULL};

/* `repeat` is its size in pixels. The view has one scale all over: left to choose, the GPU would
 * blur tapers, corners and all that is stretched. */
static const gfx_texture *texture_of(const level_textures *all, const level_image *image,
                                     sward_point repeat) {
    const image_textures *own = &all->list[image - all->images->list.items];
    const double texel = sward_max(repeat.x / image->pixels.width, repeat.y / image->pixels.height);
    return own->crisp.name && texel >= SMALLEST_CRISP_TEXEL ? &own->crisp : &own->mipmapped;
}

/* Each style lies in front of the one before, and its border in front of its fill. */
static void draw_slot(const scene *s, context *c, const gfx_program *program, uint32_t style,
                      sward_texture_slot slot) {
    const terrain_view *v = s->view;
    const level_image *image = level_images_find(v->textures.images, style, slot);
    if (!image)
        return;
    const sward_box seen = camera2d_sees(c);
    const camera2d camera = camera2d_of(c);
    const float half[2] = {(float)(c->viewport.width / camera.zoom / 2),
                           (float)(c->viewport.height / camera.zoom / 2)};
    mat4 projection;
    glm_ortho(-half[0], half[0], half[1], -half[1], -1, 1, projection);
    glm_translate_z(projection, (float)(2 * style + (slot != SWARD_FILL)) / (2 * SWARD_MAX_STYLES));
    gfx_set_floats(program, "u_projection", projection[0], 16);
    const sward_style_params *params = &((const level *)s->document)->meshes[style].params;
    const sward_point repeat =
        slot == SWARD_FILL ? params->tile : (sward_point){params->lengths[slot], params->width};
    gfx_set_texture(program, slot == SWARD_FILL ? "u_fill" : "u_edge",
                    texture_of(&v->textures, image, sward_scale(repeat, camera.zoom)));
    for (size_t i = 0; i < v->chunks[style].count; i++) {
        const terrain_chunk *chunk = &v->chunks[style].items[i];
        if (chunk->slot != slot || !sward_box_overlaps(chunk->bounds, seen))
            continue;
        const sward_point offset = sward_sub(chunk->origin, camera.centre);
        GFX_SET(program, "u_offset", (float)offset.x, (float)offset.y);
        gfx_mesh_draw(c->gfx, &chunk->mesh);
    }
}

static void draw_border(const scene *s, context *c, const gfx_program *program, uint32_t style) {
    static const float pliancy[SWARD_TEXTURE_SLOTS] = {
        [SWARD_ROOTS] = 0.6F, [SWARD_GRASS] = 1, [SWARD_PLATFORM] = 1};
    const sward_style_params *params = &((const level *)s->document)->meshes[style].params;
    GFX_SET(program, "u_outset", (float)params->outset);
    GFX_SET(program, "u_by_slope", (float)settings_number(c->settings, &SET_BORDER_BY_SLOPE));
    for (sward_texture_slot slot = SWARD_ROOTS; slot < SWARD_TEXTURE_SLOTS; slot++) {
        GFX_SET(program, "u_aspect", (float)(params->lengths[slot] / params->width));
        GFX_SET(program, "u_pliancy", pliancy[slot]);
        GFX_SET(program, "u_part", (float)slot);
        draw_slot(s, c, program, style, slot);
    }
}

void terrain_view_draw(const scene *s, context *c) {
    const terrain_view *v = s->view;
    if (!v->textures.list)
        return;
    /* Front to back, so that the depth test spares what the ground hides. */
    gfx_set_state(context_state(c, fill_shader.state));
    const gfx_program *program = context_use(c, &fill_shader, 0);
    for (uint32_t style = SWARD_MAX_STYLES; program && style-- > 0;)
        if (v->chunks[style].count)
            draw_slot(s, c, program, style, SWARD_FILL);
    if (settings_view(c->settings) == VIEW_LIT && v->backdrop.square.layout)
        backdrop_draw(&v->backdrop, c);

    gfx_set_state(context_state(c, border_shader.state));
    program = context_use(c, &border_shader, 0);
    for (uint32_t style = 0; program && style < SWARD_MAX_STYLES; style++)
        if (v->chunks[style].count)
            draw_border(s, c, program, style);
}
