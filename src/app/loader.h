/* Opening a document. It is read by a job and built out of sight, while the one that it will
 * replace goes on being shown. Until its last step, nothing has changed. */
#ifndef APP_LOADER_H
#define APP_LOADER_H

#include "app/workbench.h"
#include "core/saving.h"

typedef enum load_kind {
    LOAD_FIRST, /* into a scene that has had none, so the command line's camera stays */
    LOAD_OTHER,
    LOAD_AGAIN, /* the same file, so the camera stays, and a failure is its resource's problem */
} load_kind;

#define ANY_SCENE SIZE_MAX

/* Zeroed is idle. */
typedef struct loader {
    load_kind kind;
    size_t id; /* of its scene, once that is known */
    struct read_job *job;
    scene fresh;
    bool is_built;
    uint32_t discarded; /* a bit for each scene whose unsaved work may simply be replaced */
    rescue rescue;      /* of the work that it replaces */
    problem failure;    /* the last, printed or not */
} loader;

/* An empty name is the scene's demo. With ANY_SCENE, the file's content picks one. */
void loader_begin(loader *l, workbench *w, const char *file, size_t id, load_kind kind);

/* The same for an empty document, in a scene that can have one. An empty name leaves it untitled.
 */
void loader_begin_new(loader *l, workbench *w, const char *file, size_t id, load_kind kind);

/* The scene that the file is for, or ANY_SCENE until it has been read. */
size_t loader_scene(const loader *l);

/* Call, with the jobs running, until it is not waiting. `why` is left empty by a failure that has
 * been printed already. It is then idle. */
step_result loader_step(loader *l, workbench *w, problem *why);

/* Runs the jobs and the steps until it ends, or the clock reaches `deadline`. */
step_result loader_wait(loader *l, workbench *w, double deadline, problem *why);

/* For when there is no device to build it with: whether the file could be read. */
bool loader_check_file(loader *l, problem *why);

void loader_cancel(loader *l);

#endif
