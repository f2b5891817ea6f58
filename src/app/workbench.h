/* Every scene's open document, and the device, jobs and watcher that they share: all that it takes
 * to draw a frame. */
#ifndef APP_WORKBENCH_H
#define APP_WORKBENCH_H

#include "app/options.h"
#include "app/scaler.h"
#include "core/pass_draw.h"
#include "scenes/list.h"

/* Scenes may share a camera's settings, so those of one that is not on show are parked. */
typedef struct parked_setting {
    enum { NEVER_SHOWN, IN_USE, PARKED } state;
    setting setting;
} parked_setting;

typedef struct scene_slot {
    scene scene;           /* with no document until it is first shown */
    scene_look plain_look; /* for when it has no document that stores one */
    parked_setting camera[4];
    bool must_reload; /* even if its files are the same */
} scene_slot;

typedef struct workbench {
    workspace *workspace;
    context context;
    gfx_device gfx;
    job_queue jobs;
    watcher watcher;
    scaler scaler;
    post_chain post;
    bool times_passes; /* on the GPU, where it has timers */

    scene_slot slots[MOST_SCENES];
    size_t current;
    bool is_adjusting; /* a slider is held, so its changes are not yet a step of undo */

    /* For the page to put files where a document expects them. True if it must be read again. */
    bool (*link_files)(const document *d, const workspace *ws);
} workbench;

/* It has no device and no document yet. Destroy it either way, and do not move it. */
bool workbench_create(workbench *w, workspace *ws, const options *o, problem *why);
bool workbench_open_device(workbench *w, const options *o, bool is_headless, problem *why);
void workbench_destroy(workbench *w);

static inline scene *workbench_scene(workbench *w) {
    return &w->slots[w->current].scene;
}

/* The user's file in a scene, or "" for a demo. */
const char *workbench_file(const workbench *w, size_t id);

/* Makes a scene the current one, and gives it the settings. */
void workbench_show(workbench *w, size_t id);

/* Shows a scene that has been built in place of the one in its slot, and leaves `fresh` empty. */
void workbench_install(workbench *w, size_t id, scene *fresh);

/* The first takes the camera back to where it frames the subject. The second does the same, or
 * takes it to where the document has stored it. */
void workbench_go_home(workbench *w);
void workbench_reset_camera(workbench *w);

/* Brings the current scene up to date for the viewport, and starts the jobs that it needs. */
void workbench_update(workbench *w);

/* Updates until no work is under way. */
void workbench_finish(workbench *w);
void workbench_draw(workbench *w, const gfx_target *target);

/* Draws a frame, and waits for the device's timers to have its passes. False if there are none. */
bool workbench_time_passes(workbench *w, const gfx_target *target);

/* Marks as stale what was made from a list of files that `has_changed`. True if any had. */
bool workbench_mark_changes(workbench *w, bool (*has_changed)(void *user, dependencies *files),
                            void *user);

/* The same for the files that the watcher finds changed, and for all. */
bool workbench_watch(workbench *w);
void workbench_reload(workbench *w);

/* True once when the current document must be read again. */
bool workbench_take_stale_source(workbench *w);

/* Deletes every GL object, as when the context is lost. The next update makes them again. */
void workbench_release(workbench *w);

/* Call before writing a file, so that it replaces none that a scene was made from. */
void workbench_protect(workbench *w);

/* Writes every scene's unsaved work to new files, here and now. */
bool workbench_rescue(workbench *w, problem *why);

/* The nth distinct problem with a file or a shader, or null. */
const problem *workbench_problem(const workbench *w, size_t n);

#endif
