/* Where each part of the panel is, for both drawing it and pointing at it. */
#ifndef UI_PANEL_LAYOUT_H
#define UI_PANEL_LAYOUT_H

#include "ui/panel.h"

typedef struct panel_layout {
    ui_rect frame, list, footer;
    ui_rect buttons[PANEL_NO_BUTTON];
    float scroll, most_scroll;
    float row, reset_width;
} panel_layout;

typedef struct row_layout {
    ui_rect label, control, reset;
} row_layout;

panel_layout panel_lay_out(const panel *p);
row_layout panel_lay_out_row(const panel_layout *layout, int32_t index);

/* False past the last row. */
bool panel_row_at(const panel *p, int32_t index, panel_row *row);

/* The index of the row under the pointer, or -1. */
int32_t panel_pointed_row(const panel *p, const panel_layout *layout, panel_row *row);

/* How many rows a setting opens out into. */
int32_t panel_parts(const setting *s);
bool panel_is_slider(const setting *s, int32_t part);

#endif
