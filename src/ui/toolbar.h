/* Rows of buttons along the bottom of the window, with a line of text above them. */
#ifndef UI_TOOLBAR_H
#define UI_TOOLBAR_H

#include "ui/canvas.h"

enum { UI_MOST_BUTTONS = 72 };

/* From the bottom up. The upper one has those that come and go. */
typedef enum ui_tier { UI_LOWER, UI_UPPER, UI_SWATCHES, UI_TIERS } ui_tier;

typedef struct ui_button {
    char label[80]; /* empty hides it */
    bool is_lit, is_dim;
    ui_tier tier;
    ui_picture picture; /* of a swatch, above its label */
} ui_button;

/* Where the buttons were last drawn. Zeroed has none. */
typedef struct ui_toolbar {
    ui_rect boxes[UI_MOST_BUTTONS];
    ui_rect rows[UI_MOST_BUTTONS];
} ui_toolbar;

/* `room` is the width that it may take. */
void ui_toolbar_draw(ui_toolbar *bar, ui_canvas *c, float room, const ui_button *buttons,
                     size_t count, const char *line);

/* One row, at the top left. Returns how far down it reaches. */
float ui_toolbar_draw_at_top(ui_toolbar *bar, ui_canvas *c, const ui_button *buttons, size_t count);

bool ui_toolbar_covers(const ui_toolbar *bar, float x, float y);

/* UI_MOST_BUTTONS if there is none. */
size_t ui_toolbar_button_at(const ui_toolbar *bar, float x, float y);

#endif
