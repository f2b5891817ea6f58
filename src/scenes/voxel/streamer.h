/* Runs the jobs of a world's view on other threads, or on the caller's where there are none. */
#ifndef SCENES_VOXEL_STREAMER_H
#define SCENES_VOXEL_STREAMER_H

#include <SDL.h>

#include "lib/base/alloc.h"
#include "sward/voxel.h"

enum { MOST_WORKERS = 8 };

typedef struct stream_worker {
    struct streamer *owner;
    sward_voxel_mesher *mesher;
    SDL_Thread *thread;
} stream_worker;

/* Zeroed is not started. It must not move once it is. */
typedef struct streamer {
    SDL_mutex *lock;
    SDL_cond *changed;
    stream_worker workers[1 + MOST_WORKERS]; /* the first is the caller */
    SWARD_ARRAY(struct waiting_job) waiting; /* the most urgent last */
    size_t under_way, worker_count;
    bool spares_a_core; /* for the frames of a window */
    bool is_stopping;
} streamer;

/* False when memory runs out. Destroy it either way, and before the view that it has served. */
bool streamer_start(streamer *s);
void streamer_destroy(streamer *s);

static inline bool streamer_has_threads(const streamer *s) {
    return s->workers[1].thread != NULL;
}

/* Hands over as many of the view's jobs as will keep the workers busy until the next frame. With
 * no threads it works for this many seconds instead. False when memory runs out. */
bool streamer_feed(streamer *s, sward_world_view *view, bool spares_a_core, double seconds);

#endif
