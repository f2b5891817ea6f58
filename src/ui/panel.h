/* The settings panel. It takes one pointer, which may be a mouse or a finger. Lengths are points.
 */
#ifndef UI_PANEL_H
#define UI_PANEL_H

#include "settings/settings.h"
#include "ui/canvas.h"

typedef enum panel_button { PANEL_RESET, PANEL_SAVE, PANEL_LOAD, PANEL_NO_BUTTON } panel_button;

/* A line of the list: a setting, or one part of a setting that is opened out. */
typedef struct panel_row {
    size_t setting;
    int32_t part; /* a choice or a channel, or PANEL_HEAD */
} panel_row;

enum { PANEL_HEAD = -1 };

typedef struct panel {
    /* Kept up to date by the owner: */
    settings *settings;
    uint32_t scenes; /* the bit of the one that is showing */
    float window_width, window_height, top;
    bool is_for_fingers;

    bool is_open;
    size_t unfolded; /* 1 + the setting that is opened out, or 0 */
    float scroll;
    float x, y; /* the pointer */
    enum { PANEL_IDLE, PANEL_PRESSED, PANEL_SCROLLING, PANEL_SLIDING } gesture;
    float press_y;
    panel_row slid;
    double slid_value;
} panel;

bool panel_covers(const panel *p, float x, float y);

/* True if the press is the panel's. Then so are the moves that follow, until the release. */
bool panel_press(panel *p, float x, float y);
void panel_move(panel *p, float x, float y);

/* The button that was clicked, for the owner to act on. */
panel_button panel_release(panel *p);
void panel_scroll(panel *p, float rows);

/* Scrolls until that setting is the last in sight. False if the list does not have it. */
bool panel_reveal(panel *p, size_t setting_index);

void panel_draw(const panel *p, ui_canvas *c);

#endif
