#include "ui/panel_layout.h"

#include <math.h>

#include "lib/base/scalar.h"

#define WIDTH 330.0F
#define MARGIN 10.0F
#define ROW 27.0F
#define HEADER_RIM 19.0F
#define FOOTER (2 * UI_LINE + UI_PAD + 4)
#define BUTTON_WIDTH 68.0F
#define LABEL_SHARE 0.42F
#define RESET_WIDTH 24.0F
#define GAP 2.0F

int32_t panel_parts(const setting *s) {
    return setting_has_choices(s) ? setting_choice_count(s) : s->count > 1 ? s->count : 0;
}

bool panel_is_slider(const setting *s, int32_t part) {
    return !setting_has_choices(s) && s->kind != SETTING_TOGGLE &&
           (s->count == 1 || part != PANEL_HEAD);
}

static int32_t rows_of(const panel *p, size_t index) {
    const setting *s = &p->settings->items[index];
    if (!(s->scenes & p->scenes) || s->flags & SETTING_OFF_PANEL)
        return 0;
    return 1 + (p->unfolded == index + 1 ? panel_parts(s) : 0);
}

bool panel_row_at(const panel *p, int32_t index, panel_row *row) {
    for (size_t i = 0; index >= 0 && i < p->settings->count; index -= rows_of(p, i++)) {
        if (index < rows_of(p, i)) {
            *row = (panel_row){i, index + PANEL_HEAD};
            return true;
        }
    }
    return false;
}

panel_layout panel_lay_out(const panel *p) {
    int32_t rows = 0;
    for (size_t i = 0; i < p->settings->count; i++)
        rows += rows_of(p, i);
    const float row = p->is_for_fingers ? UI_FINGER : ROW;
    const float header = row + HEADER_RIM;
    const float top = p->top + MARGIN;
    const float content = (float)rows * row;
    const float width = fminf(WIDTH, p->window_width - 2 * MARGIN);
    const float height =
        sward_clampf(p->window_height - top - MARGIN - header - FOOTER, row, content);
    panel_layout l = {
        .frame = {p->window_width - MARGIN - width, top, width, header + height + FOOTER},
        .most_scroll = content - height,
        .row = row,
        .reset_width = p->is_for_fingers ? UI_FINGER : RESET_WIDTH};
    l.list = (ui_rect){l.frame.x + UI_PAD, top + header, width - UI_PAD - GAP, height};
    l.footer = (ui_rect){l.list.x, l.list.y + height + 3 * GAP, width - 2 * UI_PAD, 2 * UI_LINE};
    l.scroll = sward_clampf(p->scroll, 0, l.most_scroll);
    for (int32_t i = 0; i < PANEL_NO_BUTTON; i++) {
        const float from_right = (float)(PANEL_NO_BUTTON - i) * (BUTTON_WIDTH + 2 * GAP);
        l.buttons[i] = (ui_rect){l.frame.x + width - UI_PAD + 2 * GAP - from_right, top + MARGIN,
                                 BUTTON_WIDTH, row};
    }
    return l;
}

row_layout panel_lay_out_row(const panel_layout *layout, int32_t index) {
    const ui_rect list = layout->list;
    const float y = list.y + (float)index * layout->row - layout->scroll + GAP;
    const float height = layout->row - 2 * GAP;
    const float label = roundf(list.width * LABEL_SHARE);
    const float control = list.width - label - layout->reset_width - GAP;
    return (row_layout){{list.x, y, label - GAP, height},
                        {list.x + label, y, control, height},
                        {list.x + label + control, y, layout->reset_width, height}};
}

int32_t panel_pointed_row(const panel *p, const panel_layout *layout, panel_row *row) {
    if (!ui_contains(layout->list, p->x, p->y))
        return -1;
    const int32_t index = (int32_t)((p->y - layout->list.y + layout->scroll) / layout->row);
    return panel_row_at(p, index, row) ? index : -1;
}
