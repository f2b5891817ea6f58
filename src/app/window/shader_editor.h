/* The window's editor for shaders, which the page leaves out. It lies beside the scene, or under it
 * in a narrow window. */
#ifndef APP_WINDOW_SHADER_EDITOR_H
#define APP_WINDOW_SHADER_EDITOR_H

#include "app/window/shader_files.h"
#include "ui/field.h"

struct viewer;

typedef enum shader_button {
    SHADER_CHOOSE,
    SHADER_UNDO,
    SHADER_REDO,
    SHADER_SAVE,
    SHADER_CLOSE,
    SHADER_ERROR,
    SHADER_REVERT,
    SHADER_BUTTONS,
} shader_button;

/* Zeroed is closed. */
typedef struct shader_editor {
    shader_files files;
    shader_file *file; /* the one on show, or null */
    path toy;          /* the toy's own file as the library reads it, if that is the one on show */
    shader_places listed; /* what the chooser offers */
    ui_field search;
    ui_rect buttons[SHADER_BUTTONS]; /* as they were last drawn */
    size_t quad_count;               /* likewise */
    double compile_seconds;          /* that the last change took */
    double last_key, next_look;
    bool is_open, is_focused, is_searching, is_message_cut;
    bool is_in_chord; /* X11 sends text with some, as with Ctrl+1 */
} shader_editor;

bool viewer_has_shader_editor(const struct viewer *v);

/* Opens it, gives it the keyboard, or closes it: whichever comes next. */
void viewer_toggle_shader_editor(struct viewer *v);

/* A file in use by the end of its name, with or without ":LINE"; or null for the last, or a list.
 */
void viewer_edit_shader(struct viewer *v, const char *name);

/* Call before the document is saved to its own file. False if that is not to go on. */
bool viewer_save_toy_code(struct viewer *v);

/* For the held request to quit. */
void viewer_ask_about_shaders(struct viewer *v);

/* Call on each step. It takes outside changes, and has edits compiled. True if any shader was. */
bool viewer_follow_shader_editor(struct viewer *v);

/* What it covers, in points. Zeroed while it is closed, or the panel leaves it no room. */
ui_rect viewer_shader_editor_frame(const struct viewer *v);
void viewer_draw_shader_editor(struct viewer *v);

/* Whether it tells of this problem, which then needs no card. */
bool viewer_shader_editor_tells(const struct viewer *v, const problem *why);

bool viewer_is_typing_code(struct viewer *v);

/* False unless it is a key, text or a turn of the wheel that the editor takes. */
bool viewer_give_shader_editor(struct viewer *v, const SDL_Event *event);

/* The pointer, where the panel has it. A press elsewhere is false, and takes the keyboard away. */
bool viewer_is_over_code(const struct viewer *v);
bool viewer_press_shader_editor(struct viewer *v, bool is_main, bool is_second);
void viewer_drag_shader_editor(struct viewer *v);
void viewer_release_shader_editor(struct viewer *v);

void shader_editor_destroy(shader_editor *e);

#endif
