#include "scenes/model/inset.h"

#include "lib/model/layout.h"
#include "scenes/model/texgen.h"

/* In points. */
#define LARGEST 256.0F
#define MARGIN 14.0F
#define HINT_ROOM 30.0F
#define RIM 4.0F
#define HAIR_GAP 4.0F

#define MOST_INK 0.25F /* the share of the picture that lines may cover at full strength */

/* The lines of a dense or repeating mesh would hide the texture, and tell nothing. */
const shader inset_shader = {"model/inset.glsl", .state.blend = GFX_PREMULTIPLIED,
                             .samplers = "u_color_map u_layout"};

static void fade_if_crowded(sward_image *lines) {
    const size_t bytes = sward_image_bytes(lines);
    size_t ink = 0;
    for (size_t i = 3; i < bytes; i += 4)
        ink += lines->pixels[i];
    const float crowding = (float)ink * 4 / (UINT8_MAX * (float)bytes) / MOST_INK;
    for (size_t i = 3; crowding > 1 && i < bytes; i += 4)
        lines->pixels[i] = (uint8_t)((float)lines->pixels[i] / (crowding * crowding));
}

static void load_layout(inset *n, const context *c, const sward_model *model, uint32_t material,
                        ui_rect box, float scale) {
    static const uint8_t ink[4] = {255, 255, 255, 255};
    const sward_map *map = &model->materials.items[material].maps[SWARD_COLOUR_MAP];
    sward_image image;

    if (!sward_image_create(sward_power_of_two((int32_t)(box.width * scale)),
                            sward_power_of_two((int32_t)(box.height * scale)), &image, NULL))
        return;
    for (size_t i = 0; !texgen_is_live(c->settings) && i < model->primitives.count; i++) {
        const sward_primitive *p = &model->primitives.items[i];
        if (p->material == material && p->attributes[SWARD_UV + map->uv_set])
            sward_layout_draw(p, map, ink, &image);
    }
    fade_if_crowded(&image);
    gfx_texture_load(&n->layout, &image, 1, (gfx_sampling){.clamps_u = true, .clamps_v = true});
    sward_image_destroy(&image);
    n->material = material;
}

/* Brings a coordinate into the picture by the same steps as bring the pick's there. */
static float fold(sward_wrap_mode mode, float picked, float coordinate) {
    const float repeat = mode == SWARD_WRAP_CLAMP ? 0 : floorf(picked);
    const bool is_reversed = mode == SWARD_WRAP_MIRROR && fmodf(repeat, 2) != 0;
    return is_reversed ? 1 - (coordinate - repeat) : coordinate - repeat;
}

/* The ends are from 0 to 1 within the box, and it is cut where it leaves that. */
static void draw_within(ui_canvas *canvas, ui_rect box, const float from[2], const float to[2],
                        uint32_t colour) {
    float span[2] = {0, 1};
    for (size_t axis = 0; axis < 2; axis++) {
        const float step = to[axis] - from[axis];
        if (step == 0 && (from[axis] < 0 || from[axis] > 1))
            return;
        if (step != 0) {
            span[0] = fmaxf(span[0], ((step > 0 ? 0.0F : 1.0F) - from[axis]) / step);
            span[1] = fminf(span[1], ((step > 0 ? 1.0F : 0.0F) - from[axis]) / step);
        }
    }
    float ends[2][2];
    for (size_t i = 0; i < 2; i++) {
        ends[i][0] = box.x + box.width * sward_mix(from[0], to[0], span[i]);
        ends[i][1] = box.y + box.height * sward_mix(from[1], to[1], span[i]);
    }
    if (span[0] < span[1])
        inset_line(canvas, ends[0], ends[1], colour);
}

void inset_line(ui_canvas *canvas, const float from[2], const float to[2], uint32_t colour) {
    ui_line(canvas, from, to, 2.5F, UI_PAPER);
    ui_line(canvas, from, to, 1.25F, colour);
}

static void draw_marks(ui_canvas *canvas, ui_rect box, const sward_map *map,
                       const sward_spot *spot) {
    float corners[3][2];
    float at[2];
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < 3; i++)
            corners[i][axis] = fold(map->wrap[axis], spot->uv[axis], spot->corner_uvs[i][axis]);
        at[axis] = sward_clampf(fold(map->wrap[axis], spot->uv[axis], spot->uv[axis]), 0, 1);
    }
    for (size_t i = 0; i < 3; i++)
        draw_within(canvas, box, corners[i], corners[(i + 1) % 3], INSET_TRIANGLE);
    for (size_t arm = 0; arm < 4; arm++) {
        const size_t axis = arm / 2;
        const float way = arm % 2 ? 1 : -1;
        float ends[2][2] = {{at[0], at[1]}, {at[0], at[1]}};
        ends[0][axis] += way * HAIR_GAP / (axis ? box.height : box.width);
        ends[1][axis] += way * 2;
        draw_within(canvas, box, ends[0], ends[1], UI_INK);
    }
}

/* At the top for a finger, which would cover it lower down. */
static ui_rect box_for(const ui_canvas *canvas, margins covered, const sward_image *image) {
    const float top = covered.top / canvas->face->scale + MARGIN;
    const float bottom = canvas->height - covered.bottom / canvas->face->scale;
    const float side = fminf(LARGEST, fminf(canvas->width * 0.4F, fmaxf(bottom - top, 1) * 0.6F));
    const float aspect =
        image ? sward_clampf((float)image->width / (float)image->height, 0.125F, 8) : 1;
    const float height = ceilf(side / fmaxf(aspect, 1));
    return (ui_rect){MARGIN, floorf(canvas->is_for_fingers ? top : bottom - HINT_ROOM - height),
                     ceilf(side * fminf(aspect, 1)), height};
}

void inset_draw(inset *n, context *c, const sward_model *model, const model_textures *maps,
                const gfx_mesh *square, const sward_model_pick *pick, ui_canvas *canvas) {
    const uint32_t material = model->primitives.items[pick->primitive].material;
    const sward_map *map = &model->materials.items[material].maps[SWARD_COLOUR_MAP];
    const map_texture *colours = textures_find(maps, material, SWARD_COLOUR_MAP);
    const ui_rect box = box_for(canvas, c->viewport.covered,
                                colours ? &model->images.items[map->image].pixels : NULL);
    const float scale = canvas->face->scale;
    if (!n->layout.name || n->material != material)
        load_layout(n, c, model, material, box, scale);
    const gfx_program *program = context_use(c, &overlay_shader, 0);
    if (program)
        ui_end(canvas, c->gfx, program); /* the marks so far go underneath */
    program = n->layout.name ? context_use(c, &inset_shader, 0) : NULL;
    if (!program)
        return;
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED});
    GFX_SET(program, "u_box", box.x * scale, box.y * scale, box.width * scale, box.height * scale);
    GFX_SET(program, "u_rim", RIM * scale);
    if (colours)
        gfx_set_floats(program, "u_extent", colours->extent, 2);
    GFX_SET(program, "u_textured", colours != NULL);
    GFX_SET(program, "u_bottom_up", colours && colours->is_bottom_up);
    GFX_SET(program, "u_premultiplied", colours && colours->is_premultiplied);
    GFX_SET(program, "u_opaque", !colours || colours->alpha_mode == SWARD_OPAQUE);
    gfx_set_texture(program, "u_color_map", colours ? &colours->texture : &maps->white);
    gfx_set_texture(program, "u_layout", &n->layout);
    gfx_mesh_draw(c->gfx, square);
    draw_marks(canvas, box, map, &pick->spot);
}

void inset_forget(inset *n) {
    gfx_texture_destroy(&n->layout);
}
