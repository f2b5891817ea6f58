#include "scenes/voxel/streamer.h"

#include "lib/base/scalar.h"
#include "platform/clock.h"

enum { JOBS_PER_WORKER = 48 };

typedef struct waiting_job {
    sward_world_job *job;
    float urgency;
} waiting_job;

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
        sward_world_job *job = s->waiting.items[--s->waiting.count].job;
        s->under_way++;
        SDL_UnlockMutex(s->lock);
        sward_world_job_run(job, worker->mesher);
        SDL_LockMutex(s->lock);
        s->under_way--;
    }
    SDL_UnlockMutex(s->lock);
    return 0;
}

bool streamer_start(streamer *s) {
    s->lock = SDL_CreateMutex();
    s->changed = SDL_CreateCond();
    if (!sward_voxel_mesher_create(&s->workers[0].mesher, NULL))
        return false;
    s->worker_count =
        s->lock && s->changed ? (size_t)sward_clampi(SDL_GetCPUCount(), 1, MOST_WORKERS) : 0;
    for (size_t i = 1; i <= s->worker_count; i++) {
        stream_worker *worker = &s->workers[i];
        worker->owner = s;
        if (sward_voxel_mesher_create(&worker->mesher, NULL))
            worker->thread = SDL_CreateThread(work, "mesher", worker);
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
        sward_voxel_mesher_destroy(s->workers[i].mesher);
    }
    sward_free(s->waiting.items);
    SDL_DestroyCond(s->changed);
    SDL_DestroyMutex(s->lock);
    *s = (streamer){0};
}

static void work_here(streamer *s, sward_world_view *view, double seconds) {
    const double deadline = clock_seconds() + seconds;
    for (sward_world_job *job;
         clock_seconds() < deadline && (job = sward_world_view_take_job(view, false));)
        sward_world_job_run(job, s->workers[0].mesher);
}

static void insert(streamer *s, sward_world_job *job) {
    const waiting_job fresh = {job, sward_world_job_urgency(job)};
    size_t at = s->waiting.count++;
    for (; at && s->waiting.items[at - 1].urgency >= fresh.urgency; at--)
        s->waiting.items[at] = s->waiting.items[at - 1];
    s->waiting.items[at] = fresh;
}

bool streamer_feed(streamer *s, sward_world_view *view, bool spares_a_core, double seconds) {
    if (!streamer_has_threads(s)) {
        work_here(s, view, seconds);
        return true;
    }
    SDL_LockMutex(s->lock);
    const size_t enough = JOBS_PER_WORKER * s->worker_count;
    bool has_room;
    for (sward_world_job *job; (has_room = SWARD_RESERVE(s->waiting, s->waiting.count + 1)) &&
                               (job = sward_world_view_take_job(view, s->waiting.count >= enough));)
        insert(s, job);
    s->spares_a_core = spares_a_core;
    SDL_CondBroadcast(s->changed);
    SDL_UnlockMutex(s->lock);
    return has_room;
}
