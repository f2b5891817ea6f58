/* Boxes and text over the picture, gathered into one draw. Lengths are in points. */
#ifndef UI_CANVAS_H
#define UI_CANVAS_H

#include "gfx/mesh.h"
#include "gfx/program.h"
#include "ui/font.h"

/* 0xRRGGBBAA. */
#define UI_PAPER 0x161A24EEU
#define UI_WELL 0xFFFFFF16U
#define UI_INK 0xECEFF4FFU
#define UI_FAINT_INK 0xA3ACBDFFU
#define UI_DIM_INK 0x6B7384FFU
#define UI_ACCENT 0x5A9438FFU
#define UI_ACCENT_INK 0xC4E08AFFU
#define UI_ALARM 0x4A141CF2U
#define UI_ALARM_INK 0xFFC9A8FFU

#define UI_LINE 18.0F /* from one line of text to the next */
#define UI_PAD 12.0F
#define UI_FINGER 44.0F /* the least that one can hit */

typedef struct ui_rect {
    float x, y, width, height;
} ui_rect;

typedef struct ui_vertex {
    float position[2], uv[2];
    uint8_t colour[4];
} ui_vertex;

/* A part of a premultiplied texture. Zeroed is none. */
typedef struct ui_picture {
    const gfx_texture *texture;
    ui_rect uv;
} ui_picture;

/* Quads in a row that have one picture's texture, in place of the glyphs. */
typedef struct ui_run {
    const gfx_texture *texture;
    size_t first, end;
} ui_run;

enum { UI_MOST_RUNS = 96 };

/* From the bottom up. Controls overlap only on different layers. */
typedef enum ui_layer {
    UI_LAYER_BASE,   /* the toolbars and the panel */
    UI_LAYER_NOTICE, /* cards, which come and go */
    UI_LAYER_MENU,   /* from here up, one takes all the input from those below */
    UI_LAYER_DIALOG,
    UI_LAYER_POPUP,   /* a list or a question over a dialog */
    UI_LAYER_TOOLTIP, /* takes no input */
} ui_layer;

typedef struct ui_control ui_control; /* in controls.h */

/* Zeroed is ready. */
typedef struct ui_canvas {
    float width, height;
    float clip_top, clip_bottom;
    bool is_for_fingers;
    const ui_face *face;
    ui_vertex *vertices;
    size_t quad_count;
    ui_run runs[UI_MOST_RUNS];
    size_t run_count;
    ui_control *controls; /* they last until the next frame begins */
    size_t control_count;
    const char *group;
    ui_layer layer;
    size_t kept_quads; /* for code, which marks must leave room for */
    const ui_face *code_face;
    gfx_texture atlas, code_atlas;
    gfx_mesh mesh;
} ui_canvas;

/* Starts a frame of this many pixels, at the baked scale nearest to `scale`. Allocates only the
 * first time, and when the scale changes. */
bool ui_begin(ui_canvas *c, int32_t width, int32_t height, float scale, problem *why);

/* Draws what was gathered and forgets it, with the overlay's program in use. */
void ui_end(ui_canvas *c, gfx_device *gfx, const gfx_program *program);
void ui_destroy(ui_canvas *c);

/* A box with round corners, and one with square ones. */
void ui_box(ui_canvas *c, ui_rect box, uint32_t colour);
void ui_fill(ui_canvas *c, ui_rect box, uint32_t colour);

/* With square corners, from left to right or from top to bottom. */
void ui_gradient(ui_canvas *c, ui_rect box, uint32_t from, uint32_t to, bool is_down);

/* Marks over the scene. They stop when only enough room is left for the
 * panel and the text, which ui_has_room() tells. */
void ui_line(ui_canvas *c, const float from[2], const float to[2], float width, uint32_t colour);
void ui_dot(ui_canvas *c, float x, float y, float size, bool is_round, uint32_t colour);
bool ui_has_room(const ui_canvas *c);

/* The texture must last until the frame ends. The colour multiplies it. */
void ui_put_picture(ui_canvas *c, ui_rect box, ui_picture picture, uint32_t colour);

/* Its base is the box's left side, and its tip the middle of the right. The width may be negative.
 */
void ui_triangle(ui_canvas *c, ui_rect box, uint32_t colour);

/* An arrow, with its tip at the point. */
void ui_pointer(ui_canvas *c, float x, float y);

/* One glyph, with its pen at `x` on the baseline `y`, both in pixels. */
void ui_put_glyph(ui_canvas *c, const ui_glyph *glyph, float x, float y, uint32_t colour);

/* The same from `code_face`, which the first loads at the frame's scale, or is false for want of
 * memory. Glyphs in a row take one draw. They stop when only room for a dialog is left. */
bool ui_use_code_font(ui_canvas *c, const ui_face *const faces[UI_FACES]);
void ui_put_code_glyph(ui_canvas *c, const ui_glyph *glyph, float x, float y, uint32_t colour);

static inline bool ui_contains(ui_rect box, float x, float y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

extern const gfx_layout ui_layout;

#endif
