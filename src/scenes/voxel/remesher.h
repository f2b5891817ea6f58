/* Meshes, lights and sorts chunks on other threads, or on the caller's where there are none. */
#ifndef SCENES_VOXEL_REMESHER_H
#define SCENES_VOXEL_REMESHER_H

#include <SDL.h>

#include "scenes/voxel/chunks.h"

enum { MOST_WORKERS = 8, MOST_KEPT = 64 };

typedef struct remeshed {
    sward_cell chunk;
    chunk_surface surface;
    bool failed;
} remeshed;

typedef struct kept_mesh {
    sward_cell chunk;
    sward_chunk_mesh mesh;
} kept_mesh;

typedef struct remesh_request {
    sward_cell chunk;
    sward_block cells; /* those that have changed */
    bool keeps;        /* its mesh, so that the next change there needs only a patch */
    bool is_rough;     /* it needs no level 0, unless it is kept */
} remesh_request;

typedef struct remesh_worker {
    struct remesher *owner;
    sward_mesher *mesher;
    SDL_Thread *thread;
} remesh_worker;

/* Zeroed is not started. It must not move once it is. */
typedef struct remesher {
    /* Change these, and the volume, only while it is held: */
    const sward_volume *volume;
    float sun[3];
    sward_sort_plan sorting;
    bool spares_a_core; /* for the frames of one who is editing */

    SDL_mutex *lock;
    SDL_cond *changed;
    remesh_worker workers[1 + MOST_WORKERS]; /* the first is the caller */
    SWARD_ARRAY(remesh_request) waiting;     /* the last goes first */
    SWARD_ARRAY(remeshed) done;              /* with room for all that are waiting or under way */
    kept_mesh kept[MOST_KEPT];               /* the oldest first */
    size_t kept_count, under_way, worker_count;
    bool is_held, is_stopping;
} remesher;

/* False when memory runs out. Does nothing if it has started. */
bool remesher_start(remesher *r);
void remesher_destroy(remesher *r);

/* Waits for the chunks that are under way, and begins no more until it is released. */
void remesher_hold(remesher *r);
void remesher_release(remesher *r);

/* These are for while it is held. The latest request is met first. False when memory runs out. */
bool remesher_request(remesher *r, remesh_request request);
bool remesher_request_all(remesher *r, bool is_rough);
void remesher_forget(remesher *r);

/* Takes the oldest finished chunk, whose surface the caller then owns. With no threads it
 * makes one itself. */
bool remesher_take(remesher *r, remeshed *out);
bool remesher_is_busy(remesher *r);

#endif
