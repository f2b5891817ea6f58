/* A dialog under the pointer and the keys. */
#include <math.h>

#include "lib/base/scalar.h"
#include "ui/dialog.h"

#define DRAG_SLOP 8.0F
#define SCROLL_BAR_REACH 14.0F

static const ui_target nothing = {UI_ON_NOTHING, 0};

void ui_dialog_rewind(ui_dialog *d) {
    d->row = UI_NO_ROW;
    d->scroll = 0;
    d->hover = d->pressed = nothing;
}

void ui_dialog_open(ui_dialog *d) {
    ui_dialog_rewind(d);
    d->focus = (ui_target){d->field_label ? UI_ON_FIELD
                           : d->row_count ? UI_ON_ROW
                                          : UI_ON_BUTTON,
                           0};
}

/* The pointer */

static ui_target target_in_list(const ui_dialog *d, const ui_canvas *c, float x, float y) {
    if (c && !c->is_for_fingers && ui_dialog_overflow(d) > 0 &&
        x > d->list.x + d->list.width - SCROLL_BAR_REACH)
        return (ui_target){UI_ON_SCROLL_BAR, 0};
    const size_t length = ui_dialog_column_length(d);
    const size_t down = (size_t)((y - d->list.y + d->scroll) / d->row_height);
    const size_t row =
        (size_t)((x - d->list.x) / d->list.width * (float)d->columns) * length + down;
    return down < length && row < d->row_count ? (ui_target){UI_ON_ROW, row} : nothing;
}

/* With no canvas, it finds no scroll bar. */
static ui_target target_at(const ui_dialog *d, const ui_canvas *c, float x, float y) {
    for (size_t i = 0; i < UI_DIALOG_BUTTONS; i++) {
        if (d->tools[i].label[0] && ui_contains(d->tools[i].box, x, y))
            return (ui_target){UI_ON_TOOL, i};
        if (d->buttons[i].label[0] && ui_contains(d->buttons[i].box, x, y))
            return (ui_target){UI_ON_BUTTON, i};
    }
    if (d->field_label && ui_contains(d->field.box, x, y))
        return (ui_target){UI_ON_FIELD, 0};
    if (ui_contains(d->list, x, y))
        return target_in_list(d, c, x, y);
    return d->shape == UI_MENU && d->frame.width > 0 && !ui_contains(d->frame, x, y)
               ? (ui_target){UI_ON_OUTSIDE, 0}
               : nothing;
}

static void scroll_to(ui_dialog *d, float scroll) {
    d->scroll = sward_clampf(scroll, 0, ui_dialog_overflow(d));
}

void ui_dialog_scroll(ui_dialog *d, float rows) {
    scroll_to(d, d->scroll + rows * d->row_height);
    d->hover = nothing;
}

void ui_dialog_move(ui_dialog *d, ui_canvas *c, float x, float y) {
    d->hover = target_at(d, c, x, y);
    if (d->pressed.part == UI_ON_FIELD && fabsf(x - d->grip) > 1) {
        ui_field_point(&d->field, c, x, true);
    } else if (d->pressed.part == UI_ON_SCROLL_BAR) {
        const float share =
            (y - d->list.y - d->row_height / 2) / fmaxf(d->list.height - d->row_height, 1);
        scroll_to(d, share * ui_dialog_overflow(d));
    } else if (d->pressed.part == UI_ON_ROW && ui_dialog_overflow(d) > 0 &&
               (d->is_dragging || fabsf(y - d->grip) > DRAG_SLOP)) {
        scroll_to(d, d->scroll + d->grip - y);
        d->grip = y;
        d->is_dragging = true;
        d->hover = nothing;
    }
}

void ui_dialog_press(ui_dialog *d, ui_canvas *c, float x, float y, bool is_second) {
    d->pressed = target_at(d, c, x, y);
    d->grip = d->pressed.part == UI_ON_FIELD ? x : y;
    d->is_dragging = d->shows_focus = false;
    if (d->pressed.part == UI_ON_FIELD) {
        d->focus = d->pressed;
        ui_field_point(&d->field, c, x, false);
        if (is_second)
            ui_field_select_word(&d->field);
    }
    ui_dialog_move(d, c, x, y);
}

ui_target ui_dialog_release(ui_dialog *d, float x, float y) {
    const ui_target pressed = d->pressed;
    d->pressed = nothing;
    return !d->is_dragging && pressed.part != UI_ON_FIELD &&
                   ui_is_same_target(pressed, target_at(d, NULL, x, y))
               ? pressed
               : nothing;
}

/* The keyboard */

/* In the order that they are seen in, where the first button is the last. */
static void move_focus(ui_dialog *d, bool is_back) {
    ui_target stops[2 * UI_DIALOG_BUTTONS + 2];
    size_t count = 0;
    for (size_t i = 0; i < ui_dialog_count(d->tools); i++)
        stops[count++] = (ui_target){UI_ON_TOOL, i};
    if (d->row_count)
        stops[count++] = (ui_target){UI_ON_ROW, 0};
    if (d->field_label)
        stops[count++] = (ui_target){UI_ON_FIELD, 0};
    for (size_t i = ui_dialog_count(d->buttons); i-- > 0;)
        stops[count++] = (ui_target){UI_ON_BUTTON, i};
    size_t at = 0;
    while (at < count && !ui_is_same_target(stops[at], d->focus))
        at++;
    if (count)
        d->focus = stops[(at + (is_back ? count - 1 : 1)) % count];
    if (d->focus.part == UI_ON_ROW && d->row >= d->row_count)
        d->row = 0;
    d->must_reveal_row = d->focus.part == UI_ON_ROW;
}

/* False for any other key. */
static bool move_row(ui_dialog *d, SDL_Keycode key) {
    const size_t last = d->row_count - 1;
    const size_t page =
        d->row_height > 0 ? (size_t)fmaxf(d->list.height / d->row_height - 1, 1) : 1;
    const size_t step = key == SDLK_PAGEUP || key == SDLK_PAGEDOWN ? page : 1;
    const bool wraps = d->shape != UI_BROWSER && step == 1;
    if (key == SDLK_DOWN || key == SDLK_PAGEDOWN)
        d->row = d->row > last || (wraps && d->row == last) ? 0 : SDL_min(d->row + step, last);
    else if (key == SDLK_UP || key == SDLK_PAGEUP)
        d->row = d->row > last || (wraps && !d->row) ? last : d->row - SDL_min(d->row, step);
    else if (key == SDLK_HOME || key == SDLK_END)
        d->row = key == SDLK_HOME ? 0 : last;
    else
        return false;
    d->focus = d->focus.part == UI_ON_FIELD ? d->focus : (ui_target){UI_ON_ROW, 0};
    d->hover = nothing;
    d->must_reveal_row = true;
    return true;
}

static ui_target focused_target(const ui_dialog *d) {
    if (d->focus.part == UI_ON_TOOL || d->focus.part == UI_ON_BUTTON)
        return d->focus;
    if (d->row < d->row_count)
        return (ui_target){UI_ON_ROW, d->row};
    return ui_dialog_count(d->buttons) > 1 ? (ui_target){UI_ON_BUTTON, 0} : nothing;
}

ui_target ui_dialog_key(ui_dialog *d, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->keysym.sym;
    const bool is_typing = d->focus.part == UI_ON_FIELD;
    if ((is_typing && ui_field_key(&d->field, &event->keysym)) ||
        event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return nothing;
    if (key == SDLK_ESCAPE && !event->repeat)
        return (ui_target){UI_ON_OUTSIDE, 0};
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || (key == SDLK_SPACE && !is_typing))
        return event->repeat ? nothing : focused_target(d);
    if (key == SDLK_TAB || key == SDLK_LEFT || key == SDLK_RIGHT)
        move_focus(d, key == SDLK_TAB ? event->keysym.mod & KMOD_SHIFT : key == SDLK_LEFT);
    else if (!d->row_count || !move_row(d, key))
        return nothing;
    d->shows_focus = true;
    return nothing;
}
