/* Runs the jobs of an octree on other threads, or on the caller's where there are none. */
#ifndef SCENES_VOXEL_STREAMER_H
#define SCENES_VOXEL_STREAMER_H

#include <SDL.h>

#include "lib/voxel/lod.h"

enum { MOST_WORKERS = 8 };

typedef struct stream_worker {
    struct streamer *owner;
    sward_mesher *mesher;
    SDL_Thread *thread;
} stream_worker;

/* Zeroed is not started. It must not move once it is. */
typedef struct streamer {
    const sward_node_plan *plan;
    sward_sampler *sampler;
    SDL_mutex *lock, *sampler_lock;
    SDL_cond *changed;
    stream_worker workers[1 + MOST_WORKERS]; /* the first is the caller */
    SWARD_ARRAY(sward_node_job) waiting;     /* the most urgent last */
    SWARD_ARRAY(sward_node_job) done;        /* with room for all that are waiting or under way */
    size_t under_way, worker_count;
    bool spares_a_core; /* for the frames of a window */
    bool is_stopping;
} streamer;

/* The plan must outlive it. False when memory runs out. Destroy it either way. */
bool streamer_start(streamer *s, const sward_node_plan *plan, size_t cached_chunks);
void streamer_destroy(streamer *s);

/* Hands over as many of the octree's jobs as will keep the workers busy until the next frame. With
 * no threads it works for this many seconds instead. False when memory runs out. */
bool streamer_feed(streamer *s, sward_lod *lod, const sward_world *world, bool spares_a_core,
                   double seconds);

/* Gives the octree those that are done. False if any ran out of memory. */
bool streamer_collect(streamer *s, sward_lod *lod);

#endif
