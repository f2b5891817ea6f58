/* The bar of buttons at the top of the window, and the toolbar along its foot: the tools, above
 * them a tray of what the tool in hand offers, and then a hint. */
#ifndef UI_TOOLBAR_H
#define UI_TOOLBAR_H

#include "ui/canvas.h"

enum { UI_MOST_BUTTONS = 72, UI_PAGER = UI_MOST_BUTTONS - 1 };

/* All but the first are the tray's, in the order that it shows them. */
typedef enum ui_tier { UI_TOOLS, UI_OPTIONS, UI_SWATCHES, UI_AFTER_SWATCHES, UI_TIERS } ui_tier;

/* One that does not apply is dim, not hidden, so that the others keep their places. */
typedef struct ui_button {
    char label[80]; /* empty hides it */
    bool is_lit, is_dim;
    bool has_value; /* the label is "Name: value", and the value does not change its width */
    ui_tier tier;
    ui_picture picture; /* of a swatch */
} ui_button;

/* Where the buttons were last drawn. Zeroed has none. */
typedef struct ui_toolbar {
    ui_rect boxes[UI_MOST_BUTTONS];
    ui_rect rows[UI_MOST_BUTTONS];
} ui_toolbar;

/* A tray that does not fit has pages. Zeroed is at the first. */
typedef struct ui_pages {
    size_t current, count;
    uint64_t key; /* of the buttons: another tray starts at its first page */
} ui_pages;

typedef struct ui_toolbar_content {
    const ui_button *buttons; /* fewer than UI_PAGER */
    size_t count;
    const char *hint;
    const char *readout; /* fields between three spaces; the last go if there is no room */
    float bar_width;     /* of the one at the top, beside which a short window has the hint */
} ui_toolbar_content;

/* `room` is the width that it may take. */
void ui_toolbar_draw(ui_toolbar *bar, ui_pages *pages, ui_canvas *c, float room,
                     const ui_toolbar_content *content);

/* How much of the window's foot it keeps, whatever it holds. 0 if it does not fit in that room. */
float ui_toolbar_height(const ui_canvas *c, float room);

/* And how much of its head, with the bar. */
float ui_top_height(const ui_canvas *c, float room);

/* One row, at the top left. */
void ui_bar_draw(ui_toolbar *bar, ui_canvas *c, const ui_button *buttons, size_t count);

/* How far across and down that reaches. */
float ui_bar_width(const ui_canvas *c, const ui_button *buttons, size_t count);
float ui_bar_height(const ui_canvas *c);

void ui_turn_page(ui_pages *pages, bool forwards);
bool ui_toolbar_covers(const ui_toolbar *bar, float x, float y);

/* UI_MOST_BUTTONS if there is none. */
size_t ui_toolbar_button_at(const ui_toolbar *bar, float x, float y);

#endif
