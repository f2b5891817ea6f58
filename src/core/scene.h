/* The interface of a scene: its settings, its document, its view, its editor and its exports. */
#ifndef CORE_SCENE_H
#define CORE_SCENE_H

#include "core/context.h"
#include "core/document.h"
#include "core/facts.h"
#include "ui/toolbar.h"

/* One open document, and what shows and edits it. */
typedef struct scene {
    const struct scene_type *type;
    document *document;
    void *view;   /* starts zeroed, and goes when the document does */
    void *editor; /* starts zeroed, and outlasts it; null while the scene is being opened */
    struct sampler_image *samplers; /* of its shaders and the post passes */
    bool is_framed;                 /* the camera's home has been found */
    bool is_drawable;               /* as of the last update; until then the editor is not called */
} scene;

typedef struct view_type {
    size_t size;

    /* Has the resources that files and settings have made stale built again, and allocates nothing
     * when none is. Unless the scene is framed, it finds the camera's home. False while there is
     * nothing to draw. */
    bool (*update)(scene *s, context *c);

    void (*draw)(const scene *s, context *c);

    /* The rest may be null. */
    void (*steer)(const scene *s, context *c, const steering *input);

    /* Takes the camera's home from the view of an earlier reading of the same file. */
    void (*keep_framing)(void *view, const void *earlier);

    /* Frees all that its resources made, for good or until they are built again. */
    void (*release)(void *view);
} view_type;

/* Something that a key or the toolbar can ask for. */
typedef struct edit_action {
    const char *label;
    SDL_Keycode key;            /* or 0 */
    bool needs_control;         /* or Command */
    const char *keys, *meaning; /* as the list of keys shows it; null to leave it out */
} edit_action;

/* At the viewport's pointer. A click is a press and release of the right button, with no drag.
 * Cancelling takes back all that was done since the press, which was the start of a pinch. */
typedef enum edit_touch {
    EDIT_PRESS,
    EDIT_SECOND_PRESS,
    EDIT_MOVE,
    EDIT_RELEASE,
    EDIT_RIGHT_CLICK,
    EDIT_CANCEL
} edit_touch;

typedef struct edit_line {
    char text[200];
} edit_line;

/* A command of the console's. An argument in brackets may be left out, and is then null. */
typedef struct edit_command {
    const char *name, *argument, *meaning;
    bool (*run)(scene *s, context *c, const char *argument, problem *why);
} edit_command;

/* Any of its functions may be null, but for `button` and `act` if it has actions. */
typedef struct editor_type {
    size_t size;
    const edit_action *actions;
    size_t action_count; /* a few under UI_MOST_BUTTONS */
    const edit_command *commands;
    size_t command_count;

    ui_button (*button)(const scene *s, const context *c, size_t action);

    /* False if it had nothing to do. */
    bool (*act)(scene *s, context *c, size_t action);

    /* False for a press that is the camera's. */
    bool (*touch)(scene *s, context *c, edit_touch touch, bool is_shifted);

    /* Text from the keyboard. False unless something is being typed; keys then only end it. */
    bool (*type)(scene *s, const char *text);

    /* A file or folder that was dropped. False if it is to be opened as a document. */
    bool (*take_file)(scene *s, context *c, const char *file);

    /* Called before each update of the view. */
    void (*update)(scene *s, context *c);

    /* Draws handles and cursors, and returns what is under the pointer, which may be nothing. */
    edit_line (*decorate)(scene *s, context *c, ui_canvas *canvas);

    /* What to do with the tool in hand, for the input in use: two lines of a phone's at most. */
    edit_line (*hint)(const scene *s, const context *c);

    /* Drops what it holds of a document that has been replaced. */
    void (*forget_document)(void *editor);
    void (*destroy)(void *editor);
} editor_type;

/* These have no GL. */
typedef struct export_type {
    const char *noun; /* as in "a level" */
    const char *const
        *extensions; /* ends with a null; the window's usual one is .glb, or else the first */

    /* Gives a job that writes a file with one of those, or null when memory runs out. */
    scene_job *(*begin)(document *d, const workspace *ws, const char *file);

    /* For `sward info`. The document has been read, but not completed. */
    bool (*describe)(document *d, workspace *ws, facts *f, problem *why);
} export_type;

/* Lists end with a null. */
typedef struct scene_type {
    const char *name;
    const setting_id *settings;
    setting_id camera[4]; /* those that hold where it looks */
    const option *const *options;
    const shader *const *shaders;

    const document_type *document;
    const view_type *view;
    const editor_type *editor;
    const export_type *exports;
    const struct panel_type *panel; /* may be null; see core/slots.h */
} scene_type;

/* Takes over the document, and has no editor. False when memory runs out. Close it either way. */
bool scene_create(scene *s, const scene_type *type, document *d);

/* Updates the editor and then the view, and sets the context's flags. Returns `is_drawable`. */
bool scene_update(scene *s, context *c);

/* False if the editor has no use for it. */
bool scene_touch(scene *s, context *c, edit_touch touch, bool is_shifted);

/* Each of these does nothing to a scene with no document. They have its resources built again; stop
 * their jobs; do both and delete every GL object; and destroy the document and the view. */
void scene_invalidate(scene *s);
void scene_cancel(scene *s);
void scene_release(scene *s);
void scene_close(scene *s);

/* Whether it exports a file of this name; and adding its extensions to a sentence. */
bool scene_check_export(const scene_type *type, const char *file, problem *why);
void scene_list_exports(const scene_type *type, problem *sentence);

#endif
