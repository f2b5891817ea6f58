/* The list of what the overlay drew in the last frame, for tests, the console and screen readers.
 * Whatever draws a control adds it. */
#ifndef UI_CONTROLS_H
#define UI_CONTROLS_H

#include "ui/canvas.h"

enum { UI_MOST_CONTROLS = 512 };

typedef enum ui_kind {
    UI_KIND_BUTTON,
    UI_KIND_TOGGLE,
    UI_KIND_SLIDER,
    UI_KIND_FIELD,
    UI_KIND_ITEM,    /* of a list or a menu */
    UI_KIND_SWATCH,  /* a picture to press */
    UI_KIND_TEXT,    /* only read */
    UI_KIND_SURFACE, /* what a group's controls lie on */
    UI_KINDS,
} ui_kind;

struct ui_control {
    ui_rect box; /* all that a press may hit */
    ui_kind kind;
    bool is_lit, is_dim, is_focused;
    bool is_clipped; /* its label did not fit */

    /* ui_add_control() fills these in. */
    char label[160];
    const char *group;
    ui_layer layer;
    bool is_partial; /* it is partly scrolled out of sight, and the box is the rest */
};

/* What is added from now on belongs to this group, whose name must be a literal. */
void ui_set_group(ui_canvas *c, const char *group, ui_layer layer);

/* One that the canvas's clip hides is left out. */
void ui_add_control(ui_canvas *c, const char *label, ui_control control);

static inline bool ui_is_pressable(const ui_control *control) {
    return control->kind < UI_KIND_TEXT;
}

/* Whether no menu or dialog on a higher layer takes the input from it. */
bool ui_is_reachable(const ui_canvas *c, const ui_control *control);

/* The uppermost with that label, or null. A null group is any. */
const ui_control *ui_find_control(const ui_canvas *c, const char *group, const char *label);

/* The uppermost at that place, or null. */
const ui_control *ui_control_at(const ui_canvas *c, float x, float y);

typedef struct ui_control_line {
    char text[320];
} ui_control_line;

/* Group, kind, "x y width height" in pixels, states with commas or "-", and label, between tabs. */
ui_control_line ui_describe_control(const ui_canvas *c, const ui_control *control);

#endif
