#include <math.h>

#include "lib/base/scalar.h"
#include "ui/panel_layout.h"
#include "ui/slider.h"

#define TAP_SLOP 8.0F /* a finger may move this far and still tap */

bool panel_covers(const panel *p, float x, float y) {
    return p->is_open && ui_contains(panel_lay_out(p).frame, x, y);
}

static void commit_slide(panel *p) {
    setting *s = &p->settings->items[p->slid.setting];
    setting_value value = setting_get(s);
    value.n[p->slid.part == PANEL_HEAD ? 0 : p->slid.part % 4] = p->slid_value;
    setting_put(s, value);
}

static void slide(panel *p) {
    const panel_layout layout = panel_lay_out(p);
    const ui_rect track = panel_lay_out_row(&layout, 0).control;
    const setting *s = &p->settings->items[p->slid.setting];
    p->slid_value = slider_value(s, (p->x - track.x) / track.width);
    if (!(s->flags & SETTING_COSTLY))
        commit_slide(p);
}

bool panel_press(panel *p, float x, float y) {
    if (!panel_covers(p, x, y))
        return false;
    p->x = x;
    p->y = p->press_y = y;
    p->gesture = PANEL_PRESSED;
    const panel_layout layout = panel_lay_out(p);
    const int32_t index = panel_pointed_row(p, &layout, &p->slid);
    if (index < 0 || !panel_is_slider(&p->settings->items[p->slid.setting], p->slid.part))
        return true;
    const ui_rect track = panel_lay_out_row(&layout, index).control;
    if (x >= track.x && x < track.x + track.width) {
        p->gesture = PANEL_SLIDING;
        slide(p);
    }
    return true;
}

void panel_scroll(panel *p, float rows) {
    const panel_layout layout = panel_lay_out(p);
    p->scroll = sward_clampf(layout.scroll + rows * layout.row, 0, layout.most_scroll);
}

bool panel_reveal(panel *p, size_t setting_index) {
    const panel_layout layout = panel_lay_out(p);
    panel_row row;
    for (int32_t index = 0; panel_row_at(p, index, &row); index++) {
        if (row.setting == setting_index) {
            p->scroll = fmaxf((float)(index + 1) * layout.row - layout.list.height, 0);
            return true;
        }
    }
    return false;
}

void panel_move(panel *p, float x, float y) {
    if (p->gesture == PANEL_PRESSED && fabsf(y - p->press_y) > TAP_SLOP)
        p->gesture = PANEL_SCROLLING;
    if (p->gesture == PANEL_SCROLLING)
        panel_scroll(p, (p->y - y) / panel_lay_out(p).row);
    p->x = x;
    p->y = y;
    if (p->gesture == PANEL_SLIDING)
        slide(p);
}

static void tap_row(panel *p, panel_row row, bool on_reset) {
    setting *s = &p->settings->items[row.setting];
    if (row.part != PANEL_HEAD) {
        const setting_text name = setting_choice(s, row.part);
        setting_value value;
        if (setting_has_choices(s) && setting_parse(s, name.text, &value, NULL))
            setting_put(s, value);
    } else if (on_reset) {
        setting_reset(s);
    } else if (s->kind == SETTING_TOGGLE) {
        setting_put(s, (setting_value){{setting_get(s).n[0] == 0}});
    } else if (panel_parts(s)) {
        p->unfolded = p->unfolded == row.setting + 1 ? 0 : row.setting + 1;
    }
}

panel_button panel_release(panel *p) {
    const bool is_tap = p->gesture == PANEL_PRESSED;
    if (p->gesture == PANEL_SLIDING)
        commit_slide(p);
    p->gesture = PANEL_IDLE;
    if (!is_tap)
        return PANEL_NO_BUTTON;
    const panel_layout layout = panel_lay_out(p);
    panel_row row;
    const int32_t index = panel_pointed_row(p, &layout, &row);
    if (index >= 0)
        tap_row(p, row, p->x >= panel_lay_out_row(&layout, index).reset.x);
    panel_button button = 0;
    while (button < PANEL_NO_BUTTON && !ui_contains(layout.buttons[button], p->x, p->y))
        button++;
    return button;
}
