/* A modal dialog, or a menu. From the top it has a title with tools, some text, a list, and a text
 * field with buttons; any of them may be left out. Its owner fills it in, and acts on the targets
 * that its input gives back. */
#ifndef UI_DIALOG_H
#define UI_DIALOG_H

#include "ui/field.h"

enum { UI_DIALOG_BUTTONS = 4 };

typedef struct ui_target {
    enum {
        UI_ON_NOTHING,
        UI_ON_TOOL,
        UI_ON_ROW,
        UI_ON_FIELD,
        UI_ON_BUTTON,
        UI_ON_SCROLL_BAR,
        UI_ON_OUTSIDE, /* as a result: it was dismissed */
    } part;
    size_t index;
} ui_target;

typedef struct ui_row {
    char label[UI_FIELD_SIZE], detail[UI_FIELD_SIZE]; /* the second is on the right */
    enum { UI_NO_ICON, UI_FOLDER_ICON, UI_FILE_ICON, UI_SWITCH } icon;
    ui_picture picture; /* a square, in place of the icon */
    bool is_lit, is_dim;
    bool starts_group;
} ui_row;

/* It is asked only for the rows that are in sight. */
typedef void ui_row_source(void *user, size_t index, ui_row *row);

typedef struct ui_dialog_button {
    char label[40]; /* empty ends the list */
    ui_rect box;
} ui_dialog_button;

typedef enum ui_dialog_shape {
    UI_FITTED,
    UI_MENU,    /* at the top left; a press outside dismisses it */
    UI_BROWSER, /* large, of one size whatever its rows, and with a path for its text */
} ui_dialog_shape;

#define UI_NO_ROW SIZE_MAX

typedef struct ui_dialog {
    ui_dialog_shape shape;
    char title[160], text[1536];
    char notice[256]; /* in the list while that is empty, and otherwise under it */
    ui_dialog_button tools[UI_DIALOG_BUTTONS];
    ui_dialog_button buttons[UI_DIALOG_BUTTONS]; /* Enter in the field presses the first */
    size_t row_count;
    const char *field_label; /* null for no field */
    ui_field field;

    ui_target focus, hover, pressed;
    size_t row; /* the keyboard's, or UI_NO_ROW */
    bool shows_focus, must_reveal_row, is_dragging;
    float scroll, grip; /* the second is where the press was, down the window */

    /* As it was last drawn. */
    ui_rect frame, list;
    float row_height;
    size_t columns;
} ui_dialog;

/* dialog_draw.c. `top` is where a menu hangs from. */
void ui_dialog_draw(ui_dialog *d, ui_canvas *c, float top, ui_row_source *source, void *user);

/* The side of a row's picture, in points. */
float ui_dialog_picture_size(const ui_canvas *c);

/* dialog_input.c. Call the first once it is filled in, and the second when its rows are others. */
void ui_dialog_open(ui_dialog *d);
void ui_dialog_rewind(ui_dialog *d);

/* These give what was chosen, if anything. A press chooses nothing until it is released. */
ui_target ui_dialog_key(ui_dialog *d, const SDL_KeyboardEvent *event);
ui_target ui_dialog_release(ui_dialog *d, float x, float y);
void ui_dialog_press(ui_dialog *d, ui_canvas *c, float x, float y, bool is_second);
void ui_dialog_move(ui_dialog *d, ui_canvas *c, float x, float y);
void ui_dialog_scroll(ui_dialog *d, float rows);

static inline size_t ui_dialog_count(const ui_dialog_button buttons[UI_DIALOG_BUTTONS]) {
    size_t count = 0;
    while (count < UI_DIALOG_BUTTONS && buttons[count].label[0])
        count++;
    return count;
}

static inline size_t ui_dialog_column_length(const ui_dialog *d) {
    return d->columns > 1 ? (d->row_count + d->columns - 1) / d->columns : d->row_count;
}

/* How far the list can scroll. */
static inline float ui_dialog_overflow(const ui_dialog *d) {
    const float over = (float)ui_dialog_column_length(d) * d->row_height - d->list.height;
    return over > 0.5F ? over : 0;
}

static inline bool ui_is_same_target(ui_target a, ui_target b) {
    return a.part == b.part && a.index == b.index;
}

#endif
