/* One frame of the terrain scene. */
#include <cglm/cglm.h>

#include "scenes/terrain/camera.h"
#include "scenes/terrain/layout.h"
#include "scenes/terrain/view.h"

#define SMALLEST_CRISP_TEXEL 0.75 /* pixels */

static const shader fill_shader = {"terrain/fill.glsl",
                                   .has_views = true,
                                   .has_low = true,
                                   .layout = &terrain_layout,
                                   .state = {.tests_depth = true, .writes_depth = true},
                                   .samplers = "u_fill"};
static const shader border_shader = {"terrain/border.glsl",
                                     .has_views = true,
                                     .has_low = true,
                                     .layout = &terrain_layout,
                                     .state = {.blend = GFX_PREMULTIPLIED, .tests_depth = true},
                                     .samplers = "u_edge"};

const shader *const terrain_shaders[] = {&terrain_sky_shader, &backdrop_shader, &fill_shader,
                                         &border_shader, NULL};

/* The view has one scale all over: left to choose, the GPU would blur tapers, corners and all that
 * is stretched. */
static const gfx_texture *texture_of(const level_textures *all, const level_image *image,
                                     sward_point pixels) {
    const image_textures *own = &all->list[image - all->images->list.items];
    const double texel = sward_max(pixels.x / image->pixels.width, pixels.y / image->pixels.height);
    return own->crisp.name && texel >= SMALLEST_CRISP_TEXEL ? &own->crisp : &own->mipmapped;
}

static void use_part(const terrain_view *v, const gfx_program *program, const style_part *part,
                     const sward_terrain_chunk *chunk, double zoom) {
    const bool is_fill = part->role == SWARD_ART_FILL;
    gfx_set_texture(program, is_fill ? "u_fill" : "u_edge",
                    texture_of(&v->textures, part->image, sward_scale(chunk->repeat, zoom)));
    if (is_fill)
        return;
    GFX_SET(program, "u_outset", chunk->outset);
    GFX_SET(program, "u_aspect", (float)(chunk->repeat.x / chunk->repeat.y));
    GFX_SET(program, "u_pliancy", part->sway);
    GFX_SET(program, "u_part", (float)part->role);
}

static size_t first_batch_from(const terrain_batches *batches, uint32_t group) {
    size_t low = 0;
    for (size_t high = batches->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const sward_terrain_layer layer = batches->items[middle].like.layer;
        if (sward_group_of(layer.style, layer.order) < group)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Each group lies in front of the one before, and its border in front of its fill. */
static void draw_group(const scene *s, context *c, const gfx_program *program, uint32_t nth,
                       bool is_fill) {
    const terrain_view *v = s->view;
    const sward_ground *ground = &((const level *)s->document)->ground;
    const size_t first = first_batch_from(&v->batches, ground->groups[nth]);
    const size_t end = first_batch_from(&v->batches, ground->groups[nth] + 1U);
    const uint32_t style = sward_group_style(ground->groups[nth]);
    if (first == end || !v->textures.images->styles[style])
        return;
    style_parts parts;
    layout_parts(v->textures.images, style, &parts);
    const sward_box seen = camera2d_sees(c);
    const camera2d camera = camera2d_of(c);
    const float half[2] = {(float)(c->viewport.width / camera.zoom / 2),
                           (float)(c->viewport.height / camera.zoom / 2)};
    mat4 projection;
    glm_ortho(-half[0], half[0], half[1], -half[1], -1, 1, projection);
    glm_translate_z(projection, (float)(2 * nth + !is_fill) / (float)(2 * ground->count));
    gfx_set_floats(program, "u_projection", projection[0], 16);
    const sward_terrain_chunk *last = NULL;
    for (size_t i = first; i < end; i++) {
        const sward_terrain_chunk *each = &v->batches.items[i].like;
        if ((each->part == 0) != is_fill || each->part >= parts.count ||
            !sward_box_overlaps(each->bounds, seen))
            continue;
        if (!last || last->part != each->part || last->outset != each->outset)
            use_part(v, program, &parts.items[each->part], each, camera.zoom);
        last = each;
        const sward_point offset = sward_sub(each->origin, camera.centre);
        GFX_SET(program, "u_offset", (float)offset.x, (float)offset.y);
        gfx_mesh_draw(c->gfx, &v->batches.items[i].mesh);
    }
}

void terrain_view_draw(const scene *s, context *c) {
    const terrain_view *v = s->view;
    const uint32_t groups = ((const level *)s->document)->ground.count;
    if (!v->textures.list)
        return;
    /* Front to back, so that the depth test spares what the ground hides. */
    gfx_set_state(context_state(c, fill_shader.state));
    const gfx_program *program = context_use(c, &fill_shader, 0);
    for (uint32_t nth = groups; program && nth-- > 0;)
        draw_group(s, c, program, nth, true);
    if (settings_view(c->settings) == VIEW_LIT && v->backdrop.square.layout)
        backdrop_draw(&v->backdrop, c, v->bare_home);

    gfx_set_state(context_state(c, border_shader.state));
    program = context_use(c, &border_shader, 0);
    if (program)
        GFX_SET(program, "u_by_slope", (float)settings_number(c->settings, &SET_BORDER_BY_SLOPE));
    for (uint32_t nth = 0; program && nth < groups; nth++)
        draw_group(s, c, program, nth, false);
}
