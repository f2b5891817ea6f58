/* Laying out a dialog to suit the window, and drawing it. */
#include <math.h>

#include "lib/base/scalar.h"
#include "ui/controls.h"
#include "ui/dialog.h"
#include "ui/text.h"

#define SHADE 0x05070C99U /* over all that lies behind it */
#define SHADOW 0x00000024U
#define RIM 0x3A4152FFU
#define PAPER 0x1B202CFFU
#define LIST_PAPER 0x131722FFU
#define BUTTON 0x2F3646FFU
#define GLOW 0xFFFFFF1AU
#define CURRENT_ROW 0x5A943866U
#define FOLDER 0xD9B25FFFU
#define FOLDER_BACK 0xA9843CFFU

#define MARGIN 8.0F
#define GAP 8.0F
#define BUTTON_HEIGHT 30.0F
#define LEAST_BUTTON_WIDTH 72.0F
#define MENU_WIDTH 264.0F
#define FITTED_WIDTH 440.0F
#define BROWSER_WIDTH 680.0F
#define BROWSER_HEIGHT 600.0F
#define SHORT_BROWSER 480.0F /* with less room than this under the bar, it covers that */
#define LEAST_COLUMN 200.0F
#define LEAST_MENU_COLUMN 150.0F
#define LEAST_FIELD 240.0F /* beside the buttons */

/* The heights include the gap below. */
typedef struct layout {
    float pad, inner, line;
    float header, text, notice, footer;
    bool is_field_apart;
} layout;

static float row_height(const ui_canvas *c, ui_dialog_shape shape) {
    return c->is_for_fingers ? UI_FINGER : shape == UI_BROWSER ? 40 : 30;
}

float ui_dialog_picture_size(const ui_canvas *c) {
    return row_height(c, UI_BROWSER) - 4;
}

static ui_rect grown(ui_rect box, float by) {
    return (ui_rect){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

/* Layout */

/* Sets their widths, and returns that of them all, with a gap for each. */
static float measure_buttons(const ui_canvas *c, ui_dialog_button *buttons, float least) {
    float total = 0;
    for (size_t i = 0; i < ui_dialog_count(buttons); i++) {
        buttons[i].box.width = fmaxf(ui_text_width(c, buttons[i].label) + 2 * UI_PAD, least);
        total += buttons[i].box.width + GAP;
    }
    return total;
}

static layout measure(ui_dialog *d, ui_canvas *c, float width) {
    const bool is_cramped = c->width < 400 || c->height < 400;
    layout l = {.pad = d->shape == UI_MENU ? 6
                       : is_cramped        ? 10
                                           : 16,
                .line = c->is_for_fingers ? UI_FINGER : BUTTON_HEIGHT};
    l.inner = width - 2 * l.pad;
    l.header = d->tools[0].label[0] ? l.line + GAP / 2 : d->title[0] ? UI_LINE + GAP + 2 : 0;
    const ui_rect across = {.width = l.inner};
    if (d->text[0])
        l.text = GAP + (d->shape == UI_BROWSER ? UI_LINE : ui_paragraph(c, across, d->text, 0));
    if (d->notice[0] && (d->row_count || d->shape != UI_BROWSER))
        l.notice = GAP + ui_paragraph(c, across, d->notice, 0);
    const float buttons = measure_buttons(c, d->buttons, LEAST_BUTTON_WIDTH);
    l.is_field_apart = d->field_label && l.inner - buttons < LEAST_FIELD;
    l.footer = (buttons > 0 ? l.line + GAP : 0) + (l.is_field_apart ? l.line + GAP : 0);
    return l;
}

static float height_around_list(const layout *l) {
    return 2 * l->pad + l->header + l->text + l->notice + l->footer;
}

/* A list that is too long for a wide window goes in columns, if all of it is then in sight. */
static size_t count_columns(const ui_dialog *d, float width, float height) {
    const float columns = ceilf((float)d->row_count / fmaxf(floorf(height / d->row_height), 1));
    const float least = d->shape == UI_MENU ? LEAST_MENU_COLUMN : LEAST_COLUMN;
    return d->shape != UI_BROWSER && columns > 1 && columns * least < width ? (size_t)columns : 1;
}

static layout lay_out(ui_dialog *d, ui_canvas *c, float top) {
    static const float widths[] = {
        [UI_FITTED] = FITTED_WIDTH, [UI_MENU] = MENU_WIDTH, [UI_BROWSER] = BROWSER_WIDTH};
    const float room[2] = {fmaxf(c->width - 2 * MARGIN, 1), fmaxf(c->height - 2 * MARGIN, 1)};
    float width = fminf(widths[d->shape], room[0]);
    layout l = measure(d, c, width);
    d->row_height = row_height(c, d->shape);
    const float clear =
        d->shape == UI_MENU ? room[1] - top : room[1]; /* of the menu's own button */
    d->columns = count_columns(d, room[0], clear - height_around_list(&l));
    if (d->columns == 1)
        d->columns = count_columns(d, room[0], room[1] - height_around_list(&l));
    if (d->columns > 1) {
        const float column =
            d->shape == UI_MENU && c->is_for_fingers ? LEAST_MENU_COLUMN : MENU_WIDTH;
        width = fminf(fmaxf(width, (float)d->columns * column), room[0]);
        l = measure(d, c, width);
    }
    const float around = height_around_list(&l);
    const float under_bar = room[1] - top;
    const float wanted = d->shape != UI_BROWSER
                             ? around + (float)ui_dialog_column_length(d) * d->row_height
                         : under_bar < SHORT_BROWSER ? room[1]
                                                     : fminf(BROWSER_HEIGHT, under_bar);
    const float height = fminf(wanted, room[1]);
    d->frame = (ui_rect){roundf((c->width - width) / 2), MARGIN + roundf((room[1] - height) * 0.4F),
                         width, height};
    if (d->shape == UI_MENU)
        d->frame = (ui_rect){MARGIN, fminf(fmaxf(top + GAP / 2, MARGIN), MARGIN + room[1] - height),
                             width, height};
    else if (d->field_label && c->is_for_fingers && d->shape == UI_FITTED)
        d->frame.y = MARGIN; /* clear of a keyboard on the screen */
    else if (height <= under_bar)
        d->frame.y = fmaxf(d->frame.y, top + GAP / 2);
    d->list = (ui_rect){d->frame.x + l.pad, d->frame.y + l.pad + l.header + l.text, l.inner,
                        fmaxf(height - around, 0)};
    if (d->must_reveal_row && d->row < d->row_count && d->columns == 1) {
        const float row_top = (float)d->row * d->row_height;
        d->scroll = fminf(fmaxf(d->scroll, row_top + d->row_height - d->list.height), row_top);
    }
    d->must_reveal_row = false;
    d->scroll = sward_clampf(d->scroll, 0, ui_dialog_overflow(d));
    return l;
}

/* Rows */

static void draw_icon(ui_canvas *c, ui_rect square, const ui_row *row) {
    const float x = square.x + square.width / 2;
    const float y = square.y + square.height / 2;
    if (row->picture.texture) {
        ui_put_picture(c, square, row->picture, UINT32_MAX);
    } else if (row->icon == UI_FOLDER_ICON) {
        ui_box(c, (ui_rect){x - 13, y - 11, 13, 12}, FOLDER_BACK);
        ui_box(c, (ui_rect){x - 13, y - 8, 26, 14}, FOLDER_BACK);
        ui_box(c, (ui_rect){x - 13, y - 5, 26, 16}, FOLDER);
    } else {
        ui_box(c, (ui_rect){x - 10, y - 12, 20, 24}, UI_DIM_INK);
        for (int32_t i = 0; i < 3; i++)
            ui_box(c, (ui_rect){x - 6, y - 6 + 5 * (float)i, i < 2 ? 12 : 7, 2}, LIST_PAPER);
    }
}

/* At the right of the line, which it shortens. */
static void draw_switch(ui_canvas *c, ui_rect *line, bool is_on) {
    const float side = 16;
    const ui_rect track = {line->x + line->width - 2 * side, line->y + (line->height - side) / 2,
                           2 * side, side};
    ui_box(c, track, is_on ? UI_ACCENT : RIM);
    ui_box(c, grown((ui_rect){track.x + (is_on ? side : 0), track.y, side, side}, -2),
           is_on ? UI_INK : UI_FAINT_INK);
    line->width -= track.width + GAP;
}

static void draw_row(const ui_dialog *d, ui_canvas *c, size_t index, ui_rect box,
                     const ui_row *row) {
    const bool is_current =
        index == d->row && (d->focus.part == UI_ON_ROW || d->focus.part == UI_ON_FIELD);
    const bool is_name = row->icon == UI_FILE_ICON || row->icon == UI_FOLDER_ICON;
    ui_rect line = {box.x + UI_PAD, box.y, box.width - 2 * UI_PAD, box.height};
    if (row->starts_group && box.y > d->list.y)
        ui_box(c, (ui_rect){line.x, box.y, line.width, 1}, RIM);
    if (is_current || (!row->is_dim && ui_is_same_target(d->hover, (ui_target){UI_ON_ROW, index})))
        ui_box(c, grown(box, -1), is_current ? CURRENT_ROW : GLOW);
    if (row->icon == UI_SWITCH) {
        draw_switch(c, &line, row->is_lit);
    } else if (is_name) {
        const float side = box.height - 4;
        draw_icon(c, (ui_rect){box.x + GAP / 2, box.y + 2, side, side}, row);
        line.x += side;
        line.width -= side;
    }
    const float wanted = row->detail[0] ? ui_text_width(c, row->detail) + GAP : 0;
    const float detail =
        fminf(wanted, fmaxf(line.width - ui_text_width(c, row->label), line.width / 4));
    if (detail > GAP)
        ui_name_label(
            c, (ui_rect){line.x + line.width - detail + GAP, line.y, detail - GAP, line.height},
            UI_RIGHT, row->detail, row->is_dim ? UI_DIM_INK : UI_FAINT_INK);
    line.width -= detail;
    const bool fits = ui_name_label(c, line, UI_LEFT, row->label,
                                    row->is_dim                             ? UI_DIM_INK
                                    : row->is_lit && row->icon != UI_SWITCH ? UI_ACCENT_INK
                                                                            : UI_INK);
    ui_add_control(c, row->label,
                   (ui_control){box, row->icon == UI_SWITCH ? UI_KIND_TOGGLE : UI_KIND_ITEM,
                                row->is_lit, row->is_dim, is_current,
                                .is_clipped = !fits && !is_name});
}

static void draw_list(const ui_dialog *d, ui_canvas *c, ui_row_source *source, void *user) {
    const ui_rect list = d->list;
    const size_t length = ui_dialog_column_length(d);
    const float width = list.width / (float)d->columns;
    if (d->shape != UI_MENU)
        ui_box(c, list, LIST_PAPER);
    c->clip_top = list.y;
    c->clip_bottom = list.y + list.height;
    for (size_t i = (size_t)(d->scroll / d->row_height); i < d->row_count; i++) {
        const size_t column = i / length;
        const ui_rect box = {list.x + (float)column * width,
                             list.y + ((float)(i % length) * d->row_height - d->scroll), width,
                             d->row_height};
        if (box.y >= c->clip_bottom)
            break;
        ui_row row = {0};
        source(user, i, &row);
        draw_row(d, c, i, box, &row);
    }
    c->clip_top = 0;
    c->clip_bottom = c->height;
    const float overflow = ui_dialog_overflow(d);
    const float thumb = fmaxf(list.height * list.height / (list.height + overflow + 1), UI_LINE);
    if (overflow > 0)
        ui_box(c,
               (ui_rect){list.x + list.width - 7,
                         list.y + (list.height - thumb) * d->scroll / overflow, 5, thumb},
               UI_DIM_INK);
}

/* The rest */

/* Leftwards from the right of the line, which it shortens. */
static void draw_button(const ui_dialog *d, ui_canvas *c, ui_target target,
                        ui_dialog_button *button, ui_rect *line) {
    const float width = button->box.width;
    const ui_rect box = button->box =
        (ui_rect){line->x + line->width - width, line->y, width, line->height};
    const bool is_focused = ui_is_same_target(d->focus, target);
    const bool is_lit = target.part == UI_ON_BUTTON && !target.index && d->buttons[1].label[0];
    line->width -= width + GAP;
    if (is_focused && d->shows_focus)
        ui_box(c, grown(box, 2), UI_ACCENT_INK);
    ui_box(c, box, is_lit ? UI_ACCENT : BUTTON);
    if (ui_is_same_target(d->hover, target))
        ui_box(c, box, GLOW);
    const bool fits = ui_label(c, box, UI_CENTRE, button->label, UI_INK);
    ui_add_control(
        c, button->label,
        (ui_control){box, UI_KIND_BUTTON, is_lit, .is_focused = is_focused, .is_clipped = !fits});
}

static void draw_header(ui_dialog *d, ui_canvas *c, const layout *l) {
    ui_rect line = {d->list.x, d->frame.y + l->pad, l->inner,
                    d->tools[0].label[0] ? l->line : UI_LINE};
    measure_buttons(c, d->tools, l->line);
    for (size_t i = ui_dialog_count(d->tools); i-- > 0;)
        draw_button(d, c, (ui_target){UI_ON_TOOL, i}, &d->tools[i], &line);
    const bool fits = ui_name_label(c, line, UI_LEFT, d->title, UI_ACCENT_INK);
    if (d->title[0] && d->shape != UI_MENU)
        ui_add_control(c, d->title, (ui_control){line, UI_KIND_TEXT, .is_clipped = !fits});
    if (!d->text[0])
        return;
    const ui_rect text = {line.x, line.y + l->header, l->inner, l->text - GAP};
    c->clip_bottom = d->frame.y + d->frame.height - l->pad - l->footer;
    if (d->shape == UI_BROWSER)
        ui_name_label(c, text, UI_LEFT, d->text, UI_FAINT_INK);
    else
        ui_paragraph(c, text, d->text, UI_INK);
    ui_add_control(c, d->text, (ui_control){text, .kind = UI_KIND_TEXT});
    c->clip_bottom = c->height;
}

static void draw_notice(const ui_dialog *d, ui_canvas *c, const layout *l) {
    const ui_rect below = {d->list.x, d->list.y + d->list.height + GAP, l->inner, l->notice - GAP};
    ui_rect box = l->notice > 0 ? below : grown(d->list, -UI_PAD);
    box.height = ui_paragraph(c, box, d->notice, l->notice > 0 ? UI_ALARM_INK : UI_FAINT_INK);
    ui_add_control(c, d->notice, (ui_control){box, .kind = UI_KIND_TEXT});
}

static void draw_footer(ui_dialog *d, ui_canvas *c, const layout *l) {
    ui_rect line = {d->list.x, d->frame.y + d->frame.height - l->pad - l->line, l->inner, l->line};
    const ui_rect above = {line.x, line.y - GAP - l->line, line.width, line.height};
    for (size_t i = 0; i < ui_dialog_count(d->buttons); i++)
        draw_button(d, c, (ui_target){UI_ON_BUTTON, i}, &d->buttons[i], &line);
    if (d->field_label)
        ui_field_draw(&d->field, c, l->is_field_apart ? above : line, d->field_label,
                      d->focus.part == UI_ON_FIELD);
}

void ui_dialog_draw(ui_dialog *d, ui_canvas *c, float top, ui_row_source *source, void *user) {
    const bool is_menu = d->shape == UI_MENU;
    const layout l = lay_out(d, c, top);
    const ui_rect frame = d->frame;
    ui_set_group(c, is_menu ? "menu" : "dialog", is_menu ? UI_LAYER_MENU : UI_LAYER_DIALOG);
    if (!is_menu)
        ui_box(c, grown((ui_rect){0, 0, c->width, c->height}, MARGIN), SHADE);
    for (int32_t i = 1; i <= 3; i++)
        ui_box(c,
               grown((ui_rect){frame.x, frame.y + 2, frame.width, frame.height}, 1.5F * (float)i),
               SHADOW);
    ui_box(c, grown(frame, 1), RIM);
    ui_box(c, frame, PAPER);
    ui_add_control(c, is_menu ? "Menu" : "Dialog", (ui_control){frame, .kind = UI_KIND_SURFACE});
    draw_header(d, c, &l);
    draw_list(d, c, source, user);
    if (d->notice[0])
        draw_notice(d, c, &l);
    draw_footer(d, c, &l);
}
