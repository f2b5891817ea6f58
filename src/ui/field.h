/* One line of text to edit, with a selection and the clipboard. Bytes that are not UTF-8, as in a
 * file's name, stay as they are. */
#ifndef UI_FIELD_H
#define UI_FIELD_H

#include <SDL.h>

#include "ui/canvas.h"

enum { UI_FIELD_SIZE = 1024 };

/* Zeroed is empty. Places in the text are in bytes. */
typedef struct ui_field {
    char text[UI_FIELD_SIZE];
    size_t cursor, anchor; /* the selection lies between them */
    size_t first;          /* of what is in sight */
    ui_rect box;           /* where it was last drawn */
} ui_field;

/* Leaves it all selected. */
void ui_field_set(ui_field *f, const char *text);

/* Replaces the selection with as much as fits, less any control characters. */
void ui_field_type(ui_field *f, const char *text);

/* False for a key that is not one of editing, such as a letter, Enter, Esc, Tab, Up or Down. */
bool ui_field_key(ui_field *f, const SDL_Keysym *key);

/* Moves the cursor to a press at `x`. A drag, or a press with Shift, `extends` the selection. */
void ui_field_point(ui_field *f, ui_canvas *c, float x, bool extends);
void ui_field_select_word(ui_field *f);

/* The label names it in the list of controls, and shows while it is empty. */
void ui_field_draw(ui_field *f, ui_canvas *c, ui_rect box, const char *label, bool is_focused);

#endif
