#include "scenes/voxel/streamer.h"

#include "lib/base/scalar.h"
#include "platform/clock.h"

enum { JOBS_PER_WORKER = 48 };

static int work(void *user) {
    const stream_worker *worker = user;
    streamer *s = worker->owner;
    SDL_LockMutex(s->lock);
    while (!s->is_stopping) {
        if (!s->waiting.count ||
            (s->under_way && s->under_way + s->spares_a_core >= s->worker_count)) {
            SDL_CondWait(s->changed, s->lock);
            continue;
        }
        sward_node_job job = s->waiting.items[--s->waiting.count];
        s->under_way++;
        SDL_UnlockMutex(s->lock);
        sward_node_job_run(&job, s->plan, s->sampler, worker->mesher);
        SDL_LockMutex(s->lock);
        s->under_way--;
        s->done.items[s->done.count++] = job;
    }
    SDL_UnlockMutex(s->lock);
    return 0;
}

static void set_lock(void *lock, bool is_locked) {
    (is_locked ? SDL_LockMutex : SDL_UnlockMutex)(lock);
}

bool streamer_start(streamer *s, const sward_node_plan *plan, size_t cached_chunks) {
    s->plan = plan;
    s->lock = SDL_CreateMutex();
    s->sampler_lock = SDL_CreateMutex();
    s->changed = SDL_CreateCond();
    s->sampler = sward_sampler_create(cached_chunks, (sward_lock){set_lock, s->sampler_lock});
    s->workers[0].mesher = sward_mesher_create();
    if (!s->sampler || !s->workers[0].mesher)
        return false;
    s->worker_count = s->lock && s->sampler_lock && s->changed
                          ? (size_t)sward_clampi(SDL_GetCPUCount(), 1, MOST_WORKERS)
                          : 0;
    for (size_t i = 1; i <= s->worker_count; i++) {
        stream_worker *worker = &s->workers[i];
        *worker = (stream_worker){s, sward_mesher_create(), NULL};
        worker->thread = worker->mesher ? SDL_CreateThread(work, "mesher", worker) : NULL;
    }
    return true;
}

void streamer_destroy(streamer *s) {
    SDL_LockMutex(s->lock);
    s->is_stopping = true;
    SDL_CondBroadcast(s->changed);
    SDL_UnlockMutex(s->lock);
    for (size_t i = 0; i < SWARD_COUNT(s->workers); i++) {
        SDL_WaitThread(s->workers[i].thread, NULL);
        sward_mesher_destroy(s->workers[i].mesher);
    }
    for (size_t i = 0; i < s->waiting.count; i++)
        sward_node_job_destroy(&s->waiting.items[i]);
    for (size_t i = 0; i < s->done.count; i++)
        sward_node_job_destroy(&s->done.items[i]);
    sward_free(s->waiting.items);
    sward_free(s->done.items);
    sward_sampler_destroy(s->sampler);
    SDL_DestroyCond(s->changed);
    SDL_DestroyMutex(s->sampler_lock);
    SDL_DestroyMutex(s->lock);
    *s = (streamer){0};
}

static bool work_here(streamer *s, sward_lod *lod, const sward_world *world, double seconds) {
    const double deadline = clock_seconds() + seconds;
    bool has_room = true;
    for (sward_node_job job;
         clock_seconds() < deadline && sward_lod_next_job(lod, world, 0, &job);) {
        sward_node_job_run(&job, s->plan, s->sampler, s->workers[0].mesher);
        has_room &= !job.failed;
        sward_lod_finish(lod, &job);
    }
    return has_room;
}

static void insert(streamer *s, const sward_node_job *job) {
    size_t at = s->waiting.count++;
    for (; at && s->waiting.items[at - 1].urgency >= job->urgency; at--)
        s->waiting.items[at] = s->waiting.items[at - 1];
    s->waiting.items[at] = *job;
}

bool streamer_feed(streamer *s, sward_lod *lod, const sward_world *world, bool spares_a_core,
                   double seconds) {
    if (!lod->wanted.count)
        return true;
    if (!s->workers[1].thread)
        return work_here(s, lod, world, seconds);
    SDL_LockMutex(s->lock);
    const size_t most = lod->under_way + lod->wanted.count;
    const bool has_room = SWARD_RESERVE(s->waiting, most) && SWARD_RESERVE(s->done, most);
    const size_t enough = JOBS_PER_WORKER * s->worker_count;
    for (sward_node_job job;
         has_room &&
         sward_lod_next_job(lod, world, s->waiting.count < enough ? 0 : SWARD_EDIT_URGENCY, &job);)
        insert(s, &job);
    s->spares_a_core = spares_a_core;
    SDL_CondBroadcast(s->changed);
    SDL_UnlockMutex(s->lock);
    return has_room;
}

bool streamer_collect(streamer *s, sward_lod *lod) {
    bool had_room = true;
    SDL_LockMutex(s->lock);
    for (size_t i = 0; i < s->done.count; i++) {
        had_room &= !s->done.items[i].failed;
        sward_lod_finish(lod, &s->done.items[i]);
    }
    s->done.count = 0;
    SDL_UnlockMutex(s->lock);
    return had_room;
}
