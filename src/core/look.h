/* A document's look: the settings, shaders and camera that shape its picture.
 *
 * The workspace has one set of settings, and shows one look at a time. What the document stores
 * lies between the defaults and the user's own values. A look that is not showing stays as it was.
 */
#ifndef CORE_LOOK_H
#define CORE_LOOK_H

#include "core/workspace.h"
#include "lib/base/look.h"

typedef enum look_source { LOOK_DEFAULT, LOOK_STORED, LOOK_BY_HAND, LOOK_FROM_START } look_source;

typedef struct look_value {
    char name[SWARD_SETTING_NAME_SIZE];
    setting_value value;
    look_source source;
    bool hides_stored;
} look_value;

typedef SWARD_ARRAY(look_value) look_values;

/* The values on the other side of a change, and the revision of the ground when it was made. */
typedef struct look_step {
    look_values values;
    uint64_t revision;
} look_step;

typedef SWARD_ARRAY(look_step) look_steps;

/* Zeroed is a demo's. */
typedef struct scene_look {
    path base; /* the file that it was read from, where its relative names start */
    sward_look stored;
    uint32_t scene; /* its bit */
    bool is_kept;   /* it is a user's file's, and so takes no changes from other scenes */
    bool is_framed; /* the camera's defaults are its own */

    look_values values; /* as it was last seen */
    uint64_t key;       /* of the user's changes, less the camera's; 0 for none */
    bool has_missed;    /* a value, for want of memory */

    look_values settled; /* as of the last step */
    uint64_t settled_key, latest;
    look_steps past, future;
} scene_look;

/* Fails if a stored value is bad. */
bool look_check(const scene_look *l, const settings *all, sward_error *error);

typedef enum look_opening {
    LOOK_OF_DEMO,
    LOOK_OF_IMPORT, /* or of a file read again: values set by hand stay, unless it has its own */
    LOOK_OF_SAVE,   /* they all give way, and only those from the command line stay */
} look_opening;

/* Makes a copy of the settings what they will be once it is opened. */
void look_preview(const scene_look *l, settings *all, look_opening how);

/* Shows a look that has just been read, which must not move afterwards. */
void look_open(scene_look *l, workspace *ws, look_opening how);

/* Shows it again after another, as when the scene is switched. */
void look_show(scene_look *l, workspace *ws, uint32_t scene);

/* Gives the stored values to uniforms that have been declared since. */
void look_apply(const scene_look *l, settings *all);

/* False if it stores none. */
bool look_stored_value(const scene_look *l, const setting *s, setting_value *value);

/* Drops a stored value, so that the default shows. */
void look_forget(scene_look *l, settings *all, setting_id id);

/* Brings the values and the key up to date, if it is showing. */
void look_note(scene_look *l, const workspace *ws);

/* Call on each update, to make what has changed a step of undo, unless a slider is still held.
 * `revision` names the state of the ground, and `latest` grows whenever that is edited. */
void look_follow(scene_look *l, const workspace *ws, uint64_t revision, uint64_t latest,
                 bool is_adjusting);

/* Whether the next undo or redo is the look's rather than the ground's; and making it, if so. */
bool look_is_next(const scene_look *l, uint64_t revision, bool forwards);
bool look_undo(scene_look *l, workspace *ws, uint64_t revision, bool forwards);

/* Fills an empty `out` with what `file` should store. A camera that was not
 * moved is stored only if `pins_camera`. False when memory runs out. */
bool look_store(const scene_look *l, const workspace *ws, const char *file, bool pins_camera,
                sward_look *out);

void look_destroy(scene_look *l);

#endif
