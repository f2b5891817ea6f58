/* Drawing the shader editor: its header, its code and the line that tells its state. */
#include "app/window/shader_editor_view.h"

#include <math.h>
#include <string.h>

#include "ui/controls.h"
#include "ui/panel_rows.h"
#include "ui/text.h"

#define PAPER 0x12161FF2U
#define RULE 0xFFFFFF1CU
#define GLOW 0xFFFFFF14U

static bool is_hovered(const viewer *v, ui_rect box) {
    return v->last_input == INPUT_MOUSE && !v->dialogs.count &&
           ui_contains(box, v->panel.x, v->panel.y);
}

/* At the right of the line, which it shortens. */
static void draw_button(viewer *v, shader_button button, const char *label, bool is_possible,
                        ui_rect *line) {
    ui_canvas *c = &v->canvas;
    const char *text = button == SHADER_CLOSE ? "" : label;
    const float pad = line->width < NARROW_WINDOW / 2 && c->is_for_fingers ? RIM : MARGIN;
    const float width = fmaxf(ceilf(ui_text_width(c, text)) + 2 * pad, panel_row_height(&v->panel));
    const ui_rect box = {line->x + line->width - width, line->y, width, line->height};
    const bool is_lit = button == SHADER_SAVE && shader_file_is_unsaved(v->shader_editor.file);
    line->width -= width;
    v->shader_editor.buttons[button] = box;
    if (is_lit)
        ui_box(c, box, UI_ACCENT);
    if (is_possible && is_hovered(v, box))
        ui_box(c, box, GLOW);
    if (button == SHADER_CLOSE)
        panel_draw_icon(c, box, ICON_CROSS, UI_FAINT_INK);
    ui_label(c, box, UI_CENTRE, text, is_possible ? UI_INK : UI_DIM_INK);
    ui_add_control(c, label, (ui_control){box, UI_KIND_BUTTON, is_lit, .is_dim = !is_possible});
}

static void draw_header(viewer *v, ui_rect line) {
    ui_canvas *c = &v->canvas;
    const shader_file *f = v->shader_editor.file;
    draw_button(v, SHADER_CLOSE, "Close", true, &line);
    draw_button(v, SHADER_SAVE, "Save", true, &line);
    draw_button(v, SHADER_REDO, "Redo", f->buffer.done < f->buffer.steps.count, &line);
    draw_button(v, SHADER_UNDO, "Undo", f->buffer.done > 0, &line);
    const float room = line.width - 3 * MARGIN - RIM;
    const char *name = ui_text_width(c, f->place.name.text) > room ? path_name(f->place.name.text)
                                                                   : f->place.name.text;
    const float width = fminf(ceilf(ui_text_width(c, name)), room);
    line.width = fmaxf(width + 3 * MARGIN + RIM, line.height);
    v->shader_editor.buttons[SHADER_CHOOSE] = line;
    ui_box(c, line, is_hovered(v, line) ? 0xFFFFFF26U : UI_WELL);
    ui_name_label(c, (ui_rect){line.x + MARGIN, line.y, width, line.height}, UI_LEFT, name,
                  viewer_is_typing_code(v) ? UI_ACCENT_INK : UI_FAINT_INK);
    panel_draw_icon(c, (ui_rect){line.x + line.width - MARGIN - 3, line.y, 0, line.height},
                    ICON_DOWN, UI_FAINT_INK);
    ui_add_control(c, f->place.name.text, (ui_control){line, .kind = UI_KIND_BUTTON});
}

static problem describe_state(const viewer *v, const shader_error *error) {
    const shader_file *f = v->shader_editor.file;
    const text_buffer *b = &f->buffer;
    problem state;
    if (error->line && shader_editor_shows(v, error))
        problem_set(&state, "Line %zu: %s", error->line, error->cause);
    else if (error->line)
        problem_set(&state, "%s:%zu: %s", path_name(error->file.text), error->line, error->cause);
    else if (error->live)
        problem_set(&state, "%s", error->cause);
    else if (shader_file_is_in_conflict(f))
        problem_set(&state, "Changed elsewhere too. Revert takes that version.");
    else
        problem_set(&state, "Line %zu, column %zu  \xC2\xB7  %s",
                    text_line_of(b, b->selection.cursor) + 1,
                    text_column_of(b, b->selection.cursor) + 1,
                    shader_file_is_unsaved(f) ? "Not saved"
                    : f->seen_hash            ? "Saved"
                                              : "Stock");
    return state;
}

static void draw_footer(viewer *v, ui_rect line, const shader_error *error) {
    ui_canvas *c = &v->canvas;
    shader_editor *e = &v->shader_editor;
    const float height = panel_row_height(&v->panel);
    ui_rect row = {line.x, line.y + (line.height - height) / 2, line.width, height};
    if (e->is_searching) {
        ui_field_draw(&e->search, c, row, "Find", viewer_is_typing_code(v));
        return;
    }
    draw_button(v, SHADER_REVERT, "Revert", shader_file_is_unsaved(e->file), &row);
    line.width = row.width - RIM;
    const problem state = describe_state(v, error);
    const bool is_alarm = error->live || shader_file_is_in_conflict(e->file);
    ui_rect text = {line.x + MARGIN, line.y, line.width - 2 * MARGIN, 0};
    const float needed = ui_paragraph(c, text, state.text, 0);
    text.y += (line.height - fminf(needed, 2 * UI_LINE)) / 2;
    e->is_message_cut = needed > 2 * UI_LINE;
    if (is_alarm)
        ui_box(c, line, UI_ALARM);
    c->clip_bottom = text.y + 2 * UI_LINE;
    ui_paragraph(c, text, state.text, is_alarm ? UI_INK : UI_FAINT_INK);
    c->clip_bottom = c->height;
    if (e->is_message_cut)
        ui_label(c, (ui_rect){line.x, text.y + UI_LINE, line.width - 1, UI_LINE}, UI_RIGHT,
                 "\xE2\x80\xA6", UI_INK);
    e->buttons[SHADER_ERROR] = error->line ? line : (ui_rect){0};
    ui_add_control(c, state.text,
                   (ui_control){line, .kind = error->line ? UI_KIND_BUTTON : UI_KIND_TEXT});
}

/* A change to a line that is faded would show nothing. */
static const bool *find_left_out(const viewer *v) {
    const settings *all = v->bench->context.settings;
    shader_file *f = v->shader_editor.file;
    const char *const prelude[] = {v->bench->gfx.caps.es >= 3 ? "#define ES3 1" : "#undef ES3",
                                   !f->place.has_low || settings_view(all) != VIEW_LIT ? NULL
                                   : settings_are_low(all) ? "#define LOW_QUALITY 1"
                                                           : "#undef LOW_QUALITY",
                                   NULL};
    return shader_file_left_out(f, prelude);
}

void viewer_draw_shader_editor(viewer *v) {
    ui_canvas *c = &v->canvas;
    shader_editor *e = &v->shader_editor;
    const ui_rect frame = viewer_shader_editor_frame(v);
    memset(e->buttons, 0, sizeof e->buttons);
    c->kept_quads = e->quad_count = 0;
    if (!IS_BUILT_IN || frame.width <= 0 || !ui_use_code_font(c, CODE_FACES))
        return;
    const size_t first_quad = c->quad_count;
    const float head = panel_row_height(&v->panel) + 2 * RIM;
    const float foot = (c->is_for_fingers ? UI_FINGER : 2 * UI_LINE + 2) + 2 * RIM;
    const ui_rect code = {frame.x, frame.y + head, frame.width,
                          fmaxf(frame.height - head - foot, 0)};
    const shader_error error = shader_editor_error(v);
    const float inner = frame.width - 2 * RIM;
    if (v->dialogs.count)
        e->file->view.gesture = CODE_IDLE;
    ui_set_group(c, "editor", UI_LAYER_BASE);
    ui_box(c, frame, PAPER);
    ui_add_control(c, "", (ui_control){frame, .kind = UI_KIND_SURFACE});
    ui_box(c, (ui_rect){code.x, code.y - 1, code.width, 1}, RULE);
    ui_box(c, (ui_rect){code.x, code.y + code.height, code.width, 1}, RULE);
    draw_header(v, (ui_rect){frame.x + RIM, frame.y + RIM, inner, head - 2 * RIM});
    draw_footer(v, (ui_rect){frame.x + RIM, code.y + code.height + RIM, inner, foot - 2 * RIM},
                &error);
    code_view_draw(&e->file->view, &e->file->buffer, c, code,
                   &(code_marks){viewer_is_typing_code(v),
                                 shader_editor_shows(v, &error) ? error.line : 0, error.cause,
                                 find_left_out(v)});
    e->quad_count = c->quad_count - first_quad;
}
