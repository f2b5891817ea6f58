#include "ui/canvas.h"

#include <math.h>
#include <string.h>

#include "gfx/target.h"
#include "lib/base/scalar.h"
#include "ui/controls.h"

enum { MAX_QUADS = 16000, KEPT_FOR_TEXT = 4000, KEPT_FOR_DIALOG = 2000 };

const gfx_layout ui_layout = {sizeof(ui_vertex),
                              {[GFX_POSITION] = {2, GFX_FLOAT, offsetof(ui_vertex, position)},
                               [GFX_UV] = {2, GFX_FLOAT, offsetof(ui_vertex, uv)},
                               [GFX_COLOR] = {4, GFX_FRACTION, offsetof(ui_vertex, colour)}}};

static bool create_mesh(ui_canvas *c, problem *why) {
    static const uint16_t corners[6] = {0, 2, 1, 1, 2, 3};
    const size_t index_count = MAX_QUADS * SWARD_COUNT(corners);
    c->vertices = c->vertices ? c->vertices : sward_alloc(MAX_QUADS, 4 * sizeof *c->vertices);
    if (c->vertices && !c->controls)
        c->controls = sward_alloc(UI_MOST_CONTROLS, sizeof *c->controls);
    uint16_t *indices = c->controls ? sward_alloc(index_count, sizeof *indices) : NULL;
    if (!indices)
        return PROBLEM_MEMORY(why);
    for (size_t i = 0; i < index_count; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    const bool made = gfx_mesh_load(
        &c->mesh,
        &(gfx_geometry){&ui_layout, GFX_TRIANGLES, c->vertices, indices, 4, index_count, false},
        why);
    sward_free(indices);
    return made;
}

static bool load_face(gfx_texture *atlas, const ui_face **loaded, const ui_face *face,
                      problem *why) {
    sward_image image;
    if (!sward_image_create(face->size, face->size, &image, NULL))
        return PROBLEM_MEMORY(why);
    for (size_t i = 0; i < (size_t)face->rows * (size_t)face->size; i++)
        memset(image.pixels + 4 * i, UINT8_MAX - face->clearness[i], 4);
    gfx_texture_load(atlas, &image, 1, (gfx_sampling){.clamps_u = true, .clamps_v = true});
    sward_image_destroy(&image);
    *loaded = face;
    return true;
}

bool ui_begin(ui_canvas *c, int32_t width, int32_t height, float scale, problem *why) {
    const ui_face *face = ui_faces[0];
    for (size_t i = 1; i < UI_FACES; i++)
        if (fabsf(ui_faces[i]->scale - scale) < fabsf(face->scale - scale))
            face = ui_faces[i];
    c->width = (float)width / face->scale;
    c->height = c->clip_bottom = (float)height / face->scale;
    c->clip_top = 0;
    c->quad_count = c->run_count = c->control_count = 0;
    c->group = NULL;
    c->layer = UI_LAYER_BASE;
    return (c->mesh.layout || create_mesh(c, why)) &&
           (face == c->face || load_face(&c->atlas, &c->face, face, why));
}

static void draw_run(ui_canvas *c, gfx_device *gfx, const gfx_program *program, ui_run run) {
    if (run.first == run.end)
        return;
    gfx_set_texture(program, "u_glyphs", run.texture);
    gfx_mesh_stream(&c->mesh, c->vertices + 4 * run.first, 4 * (run.end - run.first),
                    6 * (run.end - run.first));
    gfx_mesh_draw(gfx, &c->mesh);
}

void ui_end(ui_canvas *c, gfx_device *gfx, const gfx_program *program) {
    gfx_set_state((gfx_state){.blend = GFX_PREMULTIPLIED});
    size_t done = 0;
    for (size_t i = 0; i < c->run_count; done = c->runs[i++].end) {
        draw_run(c, gfx, program, (ui_run){&c->atlas, done, c->runs[i].first});
        draw_run(c, gfx, program, c->runs[i]);
    }
    draw_run(c, gfx, program, (ui_run){&c->atlas, done, c->quad_count});
    c->quad_count = c->run_count = 0;
}

void ui_destroy(ui_canvas *c) {
    gfx_mesh_destroy(&c->mesh);
    gfx_texture_destroy(&c->atlas);
    gfx_texture_destroy(&c->code_atlas);
    sward_free(c->vertices);
    sward_free(c->controls);
    *c = (ui_canvas){0};
}

static ui_vertex vertex_of(const ui_canvas *c, float x, float y, float u, float v,
                           uint32_t colour) {
    const float texel = 1 / (float)c->face->size;
    return (ui_vertex){{x, y},
                       {u * texel, v * texel},
                       {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                        (uint8_t)colour}};
}

/* Each pair is the low and high edge, in pixels and in texels. */
static void add_quad(ui_canvas *c, const float x[2], const float y[2], const float u[2],
                     const float v[2], uint32_t colour) {
    const float top = roundf(c->clip_top * c->face->scale);
    const float bottom = roundf(c->clip_bottom * c->face->scale);
    if (c->quad_count == MAX_QUADS || x[0] >= x[1] || y[0] >= y[1] || y[1] <= top || y[0] >= bottom)
        return;
    for (size_t corner = 0; corner < 4; corner++) {
        const float clipped = sward_clampf(y[corner / 2], top, bottom);
        const float down = sward_mix(v[0], v[1], (clipped - y[0]) / (y[1] - y[0]));
        c->vertices[4 * c->quad_count + corner] =
            vertex_of(c, x[corner % 2], clipped, u[corner % 2], down, colour);
    }
    c->quad_count++;
}

bool ui_has_room(const ui_canvas *c) {
    return c->quad_count + c->kept_quads + KEPT_FOR_TEXT < MAX_QUADS;
}

/* A corner that takes the solid middle of the disc. */
static ui_vertex solid_vertex(const ui_canvas *c, float x, float y, uint32_t colour) {
    const ui_glyph *disc = &c->face->disc;
    return vertex_of(c, x * c->face->scale, y * c->face->scale,
                     (float)disc->x + (float)disc->width / 2,
                     (float)disc->y + (float)disc->height / 2, colour);
}

/* Two quads that fade from the middle outwards, which is smooth without multisampling. */
void ui_line(ui_canvas *c, const float from[2], const float to[2], float width, uint32_t colour) {
    const float length = hypotf(to[0] - from[0], to[1] - from[1]);
    for (int32_t side = -1; side <= 1 && length > 0 && ui_has_room(c); side += 2, c->quad_count++) {
        for (size_t corner = 0; corner < 4; corner++) {
            const float *end = corner % 2 ? to : from;
            const float out = corner < 2 ? 0 : (float)side * width / length;
            c->vertices[4 * c->quad_count + corner] =
                solid_vertex(c, end[0] + out * (from[1] - to[1]), end[1] + out * (to[0] - from[0]),
                             corner < 2 ? colour : colour & ~0xFFU);
        }
    }
}

void ui_triangle(ui_canvas *c, ui_rect box, uint32_t colour) {
    const float corners[3][2] = {
        {box.x, box.y}, {box.x, box.y + box.height}, {box.x + box.width, box.y + box.height / 2}};
    if (c->quad_count == MAX_QUADS)
        return;
    for (size_t i = 0; i < 4; i++)
        c->vertices[4 * c->quad_count + i] =
            solid_vertex(c, corners[i < 2 ? i : 2][0], corners[i < 2 ? i : 2][1], colour);
    c->quad_count++;
    for (size_t i = 0; i < 2; i++)
        ui_line(c, corners[i], corners[2], 1 / c->face->scale, colour);
}

void ui_pointer(ui_canvas *c, float x, float y) {
    /* The rim and then the inside, each as a wing, the tip, the notch and the other wing. */
    static const float darts[2][4][2] = {
        {{-1, 21}, {-1, -2}, {6, 15}, {16, 15}},
        {{0.5F, 17.5F}, {0.5F, 1.5F}, {5.5F, 13.5F}, {12.5F, 13.5F}}};
    for (size_t i = 0; i < 2 && c->quad_count < MAX_QUADS; i++, c->quad_count++)
        for (size_t corner = 0; corner < 4; corner++)
            c->vertices[4 * c->quad_count + corner] = solid_vertex(
                c, x + darts[i][corner][0], y + darts[i][corner][1], i ? UI_INK : UI_PAPER);
}

void ui_dot(ui_canvas *c, float x, float y, float size, bool is_round, uint32_t colour) {
    const float scale = c->face->scale;
    const ui_glyph *disc = &c->face->disc;
    const float half = (float)disc->width / 2;
    const float reach = is_round ? half : 1;
    const float at[2] = {roundf(x * scale), roundf(y * scale)};
    const float radius = size * scale / 2;
    if (ui_has_room(c))
        add_quad(c, (float[2]){at[0] - radius, at[0] + radius},
                 (float[2]){at[1] - radius, at[1] + radius},
                 (float[2]){(float)disc->x + half - reach, (float)disc->x + half + reach},
                 (float[2]){(float)disc->y + half - reach, (float)disc->y + half + reach}, colour);
}

/* Nine slices of the disc, whose middle row and column are stretched. */
void ui_box(ui_canvas *c, ui_rect box, uint32_t colour) {
    const float scale = c->face->scale;
    const ui_glyph *disc = &c->face->disc;
    const float half = (float)disc->width / 2;
    const float left = roundf(box.x * scale);
    const float top = roundf(box.y * scale);
    const float right = roundf((box.x + box.width) * scale);
    const float bottom = roundf((box.y + box.height) * scale);
    const float r = fminf(half, fminf(right - left, bottom - top) / 2);
    const float x[4] = {left, left + r, right - r, right};
    const float y[4] = {top, top + r, bottom - r, bottom};
    const float u[4] = {disc->x, (float)disc->x + half, (float)disc->x + half,
                        (float)disc->x + 2 * half};
    const float v[4] = {disc->y, (float)disc->y + half, (float)disc->y + half,
                        (float)disc->y + 2 * half};
    for (size_t i = 0; i < 9; i++)
        add_quad(c, x + i % 3, y + i / 3, u + i % 3, v + i / 3, colour);
}

void ui_gradient(ui_canvas *c, ui_rect box, uint32_t from, uint32_t to, bool is_down) {
    const ui_vertex ends[2] = {solid_vertex(c, box.x, box.y, from),
                               solid_vertex(c, box.x + box.width, box.y + box.height, to)};
    const float x[2] = {roundf(ends[0].position[0]), roundf(ends[1].position[0])};
    const float y[2] = {roundf(ends[0].position[1]), roundf(ends[1].position[1])};
    const size_t first = 4 * c->quad_count;
    add_quad(c, x, y, x, y, from);
    for (ui_vertex *at = c->vertices + first; at < c->vertices + 4 * c->quad_count; at++) {
        const float *span = is_down ? y : x;
        const float share = (at->position[is_down] - span[0]) / (span[1] - span[0]);
        memcpy(at->uv, ends[0].uv, sizeof at->uv);
        for (size_t i = 0; i < 4; i++)
            at->colour[i] =
                (uint8_t)lroundf(sward_mix(ends[0].colour[i], ends[1].colour[i], share));
    }
}

void ui_fill(ui_canvas *c, ui_rect box, uint32_t colour) {
    ui_gradient(c, box, colour, colour, false);
}

/* Starts another if need be. False if there are too many. */
static bool continue_run(ui_canvas *c, const gfx_texture *texture) {
    const ui_run *last = c->run_count ? &c->runs[c->run_count - 1] : NULL;
    if (last && last->texture == texture && last->end == c->quad_count)
        return true;
    if (c->run_count == UI_MOST_RUNS)
        return false;
    c->runs[c->run_count++] = (ui_run){texture, c->quad_count, c->quad_count};
    return true;
}

void ui_put_picture(ui_canvas *c, ui_rect box, ui_picture picture, uint32_t colour) {
    if (!continue_run(c, picture.texture))
        return;
    const float scale = c->face->scale;
    const float size = (float)c->face->size;
    const ui_rect uv = picture.uv;
    add_quad(c, (float[2]){box.x * scale, (box.x + box.width) * scale},
             (float[2]){box.y * scale, (box.y + box.height) * scale},
             (float[2]){uv.x * size, (uv.x + uv.width) * size},
             (float[2]){uv.y * size, (uv.y + uv.height) * size}, colour);
    c->runs[c->run_count - 1].end = c->quad_count;
}

void ui_put_glyph(ui_canvas *c, const ui_glyph *glyph, float x, float y, uint32_t colour) {
    const float left = roundf(x) + (float)glyph->x_offset;
    const float top = roundf(y) + (float)glyph->y_offset;
    add_quad(c, (float[2]){left, left + (float)glyph->width},
             (float[2]){top, top + (float)glyph->height},
             (float[2]){glyph->x, (float)(glyph->x + glyph->width)},
             (float[2]){glyph->y, (float)(glyph->y + glyph->height)}, colour);
}

bool ui_use_code_font(ui_canvas *c, const ui_face *const faces[UI_FACES]) {
    size_t i = 0;
    while (ui_faces[i] != c->face)
        i++;
    problem ignored;
    return faces[i] == c->code_face || load_face(&c->code_atlas, &c->code_face, faces[i], &ignored);
}

/* Faces of one scale have atlases of one size. */
void ui_put_code_glyph(ui_canvas *c, const ui_glyph *glyph, float x, float y, uint32_t colour) {
    if (c->quad_count + KEPT_FOR_DIALOG >= MAX_QUADS || !continue_run(c, &c->code_atlas))
        return;
    ui_put_glyph(c, glyph, x, y, colour);
    c->runs[c->run_count - 1].end = c->quad_count;
}
