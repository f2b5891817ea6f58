/* The interface of a scene whose document can be edited. */
#ifndef SCENES_EDITING_H
#define SCENES_EDITING_H

#include "scenes/keeper.h"
#include "ui/toolbar.h"

/* Something that a key or the toolbar can ask for. */
typedef struct edit_action {
    const char *label;
    SDL_Keycode key;
    bool needs_control;         /* or Command */
    const char *keys, *meaning; /* as the list of keys shows it; null to leave it out */
} edit_action;

/* At the stage's pointer. A click is a press and release of the right button, with no drag. */
typedef enum edit_touch {
    EDIT_PRESS,
    EDIT_SECOND_PRESS,
    EDIT_MOVE,
    EDIT_RELEASE,
    EDIT_RIGHT_CLICK
} edit_touch;

typedef struct edit_line {
    char text[200];
} edit_line;

typedef struct scene_editing {
    const edit_action *actions;
    size_t action_count; /* a few under UI_MOST_BUTTONS */
    ui_button (*button)(const void *scene, const stage *s, size_t action);

    /* False if it had nothing to do. */
    bool (*act)(void *scene, stage *s, size_t action);

    /* False for a press that is the camera's. */
    bool (*touch)(void *scene, stage *s, edit_touch touch, bool is_shifted);

    /* Draws handles and cursors, and returns a line to show, which may be empty. */
    edit_line (*decorate)(void *scene, stage *s, ui_canvas *c);

    /* Its file, and its document as it is now. `open` rescues unsaved work itself. */
    keeper *(*keeper)(void *scene, stage *s, keeping *now);
} scene_editing;

#endif
