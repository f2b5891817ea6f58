#include <math.h>
#include <stdio.h>
#include <string.h>

#include "ui/panel_layout.h"
#include "ui/slider.h"
#include "ui/text.h"

#define INSET 8.0F
#define SWITCH_WIDTH 40.0F
#define SCROLLBAR 3.0F

static ui_rect inset(ui_rect box, float across, float down) {
    return (ui_rect){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

static void draw_slider(ui_canvas *c, ui_rect track, const setting *s, int32_t part, double value) {
    static const uint32_t channels[] = {0xB8483FFFU, UI_ACCENT, 0x3F6FC4FFU, 0x778092FFU};
    const bool is_channel = s->kind == SETTING_COLOR && part != PANEL_HEAD;
    ui_rect filled = track;
    filled.width *= (float)slider_share(s, value);
    ui_box(c, track, UI_WELL);
    ui_box(c, filled, is_channel ? channels[part] : UI_ACCENT);
    char text[32];
    snprintf(text, sizeof text, "%.4g", is_channel ? round(value * UINT8_MAX) : value);
    ui_label(c, inset(track, INSET, 0), UI_RIGHT, text, UI_INK);
}

static void draw_switch(ui_canvas *c, ui_rect control, bool is_on) {
    const ui_rect track =
        inset((ui_rect){control.x, control.y, SWITCH_WIDTH, control.height}, 0, 2);
    const float knob = track.height;
    ui_box(c, track, is_on ? UI_ACCENT : UI_WELL);
    ui_box(
        c,
        inset((ui_rect){is_on ? track.x + track.width - knob : track.x, track.y, knob, knob}, 3, 3),
        is_on ? UI_INK : UI_FAINT_INK);
}

static void draw_summary(ui_canvas *c, ui_rect control, const setting *s, bool is_unfolded) {
    const setting_value value = setting_get(s);
    uint32_t paper = UI_WELL;
    uint32_t ink = UI_INK;
    if (s->kind == SETTING_COLOR) {
        paper = UINT8_MAX;
        for (uint32_t i = 0; i < 3; i++)
            paper |= (uint32_t)lround(value.n[i] * UINT8_MAX) << (24 - 8 * i);
        ink = 0.3 * value.n[0] + 0.6 * value.n[1] + 0.1 * value.n[2] > 0.55 ? UI_PAPER : UI_INK;
    }
    const setting_text text = setting_format(s, value);
    ui_rect words = inset(control, INSET, 0);
    ui_box(c, control, paper);
    ui_label(c, words, UI_RIGHT, is_unfolded ? "-" : "+", ink);
    words.width -= UI_PAD;
    ui_label(c, words, UI_LEFT, text.text, ink);
}

static void draw_part(ui_canvas *c, const row_layout *at, const setting *s, int32_t part) {
    if (setting_has_choices(s)) {
        const setting_text name = setting_choice(s, part);
        const setting_text now = setting_format(s, setting_get(s));
        const bool is_chosen = !strcmp(now.text, name.text);
        if (is_chosen)
            ui_box(c, at->control, UI_ACCENT);
        ui_label(c, inset(at->control, INSET, 0), UI_LEFT, name.text,
                 is_chosen ? UI_INK : UI_FAINT_INK);
    } else {
        static const char *const names[2][4] = {{"x", "y", "z", "w"},
                                                {"red", "green", "blue", "alpha"}};
        ui_label(c, inset(at->label, INSET, 0), UI_RIGHT, names[s->kind == SETTING_COLOR][part],
                 UI_FAINT_INK);
    }
}

static void draw_row(const panel *p, ui_canvas *c, const row_layout *at, panel_row row) {
    const setting *s = &p->settings->items[row.setting];
    const bool is_head = row.part == PANEL_HEAD;
    const bool is_slid =
        p->gesture == PANEL_SLIDING && p->slid.setting == row.setting && p->slid.part == row.part;
    const double value = is_slid
                             ? p->slid_value
                             : setting_get(s).n[is_head || setting_has_choices(s) ? 0 : row.part];
    if (is_head)
        ui_label(c, at->label, UI_LEFT, s->name, s->is_set ? UI_ACCENT_INK : UI_INK);
    else
        draw_part(c, at, s, row.part);
    if (is_head && s->is_set)
        ui_label(c, at->reset, UI_CENTRE, "\xc3\x97", UI_ACCENT_INK);
    if (panel_is_slider(s, row.part))
        draw_slider(c, at->control, s, row.part, value);
    else if (s->kind == SETTING_TOGGLE)
        draw_switch(c, at->control, value != 0);
    else if (is_head)
        draw_summary(c, at->control, s, p->unfolded == row.setting + 1);
}

static void draw_list(const panel *p, ui_canvas *c, const panel_layout *layout) {
    const ui_rect list = layout->list;
    c->clip_top = list.y;
    c->clip_bottom = list.y + list.height;
    panel_row row;
    for (int32_t i = 0; panel_row_at(p, i, &row); i++) {
        const row_layout at = panel_lay_out_row(layout, i);
        draw_row(p, c, &at, row);
    }
    const float shown = list.height / (list.height + layout->most_scroll);
    if (layout->most_scroll > 0)
        ui_box(c,
               (ui_rect){list.x + list.width - SCROLLBAR, list.y + layout->scroll * shown,
                         SCROLLBAR, list.height * shown},
               UI_FAINT_INK);
}

void panel_draw(const panel *p, ui_canvas *c) {
    static const char *const captions[PANEL_NO_BUTTON] = {"Reset all", "Save", "Load"};
    if (!p->is_open)
        return;
    const panel_layout layout = panel_lay_out(p);
    ui_box(c, layout.frame, UI_PAPER);
    const ui_rect first = layout.buttons[0];
    if (first.x > layout.list.x + ui_text_width(c, "Settings"))
        ui_label(c, (ui_rect){layout.list.x, first.y, layout.list.width, first.height}, UI_LEFT,
                 "Settings", UI_FAINT_INK);
    for (size_t i = 0; i < PANEL_NO_BUTTON; i++) {
        ui_box(c, layout.buttons[i],
               ui_contains(layout.buttons[i], p->x, p->y) ? UI_ACCENT : UI_WELL);
        ui_label(c, layout.buttons[i], UI_CENTRE, captions[i], UI_INK);
    }
    draw_list(p, c, &layout);

    panel_row row = p->slid;
    const bool has_row = p->gesture == PANEL_SLIDING || panel_pointed_row(p, &layout, &row) >= 0;
    c->clip_bottom = layout.footer.y + layout.footer.height;
    ui_paragraph(c, layout.footer,
                 has_row             ? p->settings->items[row.setting].meaning
                 : p->is_for_fingers ? "Drag the names to scroll."
                                     : "Tab hides this. F1 lists the keys.",
                 UI_FAINT_INK);
    c->clip_top = 0;
    c->clip_bottom = c->height;
}
