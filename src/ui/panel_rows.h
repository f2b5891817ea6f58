/* The rows of the panel's list. Each goes below the last, and is drawn only if it is in sight. */
#ifndef UI_PANEL_ROWS_H
#define UI_PANEL_ROWS_H

#include "ui/controls.h"
#include "ui/panel.h"

typedef struct panel_list {
    panel *panel;
    ui_canvas *canvas;
    const panel_source *source;
    float x, y, width; /* of the next row */
    float row;         /* the least height of one */
    bool only_measures;
} panel_list;

typedef enum panel_icon {
    ICON_NONE,
    ICON_RIGHT,
    ICON_DOWN,
    ICON_UP,
    ICON_CROSS,
    ICON_TICK,
    ICON_DASH
} panel_icon;

void panel_draw_icon(ui_canvas *c, ui_rect box, panel_icon icon, uint32_t ink);

/* `name` is for the list of controls. The caption is null for one with an icon. */
typedef struct panel_button {
    const char *name, *caption;
    panel_icon icon;
    bool is_lit;
} panel_button;

static inline panel_target panel_plain_target(panel_action action, ui_rect box) {
    return (panel_target){action, PANEL_NO_SETTING, PANEL_WHOLE, .box = box};
}

static inline ui_rect panel_inset(ui_rect box, float across, float down) {
    return (ui_rect){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

void panel_add_target(panel_list *list, panel_target target);
void panel_add_button(panel_list *list, panel_target target, panel_button button);
void panel_add_field(panel_list *list, panel_target target, ui_field *field, const char *label);

void panel_add_heading(panel_list *list, const char *title, bool is_open, bool is_changed);
void panel_add_setting(panel_list *list, size_t index, const char *label);

/* `holder` is the setting whose choices are its stock art, or PANEL_NO_SETTING. */
void panel_add_slot(panel_list *list, const setting_entry *entry, const panel_slot *slot,
                    size_t holder);
void panel_add_layer(panel_list *list, size_t index, const panel_layer *layer);
void panel_add_text(panel_list *list, const char *text, uint32_t ink, uint32_t paper);
void panel_add_footer(panel_list *list);

#endif
