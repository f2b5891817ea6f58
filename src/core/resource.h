/* Something that a scene makes from files and settings, such as its textures or its mesh. It is
 * made by a job, and the old one stays in use until that is done. */
#ifndef CORE_RESOURCE_H
#define CORE_RESOURCE_H

#include "core/workspace.h"

struct context;
struct scene;

/* Zeroed has not been made. It must not move once it is in a list. */
typedef struct resource {
    dependencies files;
    problem problem; /* of the last attempt */
    bool is_warning; /* which still left a picture worth having */

    uint64_t built_key, asked_key;
    bool is_built, is_asked; /* for those keys, from the files as they are now */
    scene_job *job;

    struct resource *next;
    bool is_listed;
} resource;

typedef struct resource_type {
    const char *title;
    job_type job; /* whose struct starts with a scene_job */

    /* Gives a new job its snapshot. False when memory runs out. Null if it needs none. */
    bool (*prepare)(void *data, struct scene *s, const struct context *c);

    /* Takes the result. False if the scene has moved on, so that it must be made again. */
    bool (*install)(void *data, struct scene *s, struct context *c);
} resource_type;

/* Call on each update that needs it. `key` names all that it depends on besides its files. It joins
 * the list of the scene's document. While it is current this allocates nothing. */
void resource_update(resource *r, const resource_type *type, uint64_t key, struct scene *s,
                     struct context *c);

/* Adds one that only holds a problem. */
void resource_list(resource *r, resource **list);

/* Lists one that was made along with its document, from the files that `ws` has just read. */
void resource_adopt(resource *r, resource **list, uint64_t key, workspace *ws);

/* Has it made again, as when one of its files has changed. */
void resource_invalidate(resource *r);

/* Stops its job, which is not started again until its key or its files change. */
void resource_cancel(resource *r);

/* Clears its problem, or prints and keeps `why`. Returns `succeeded`. */
bool resource_settle(resource *r, bool succeeded, const problem *why);

/* Keeps a problem that it got round, and prints it if it is new. An empty one clears it. */
void resource_warn(resource *r, const problem *why);

static inline bool resource_has_failed(const resource *r) {
    return r->problem.text[0] && !r->is_warning;
}

void resources_destroy(resource *first);

#endif
