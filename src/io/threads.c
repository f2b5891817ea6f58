#include "io/threads.h"

#include <SDL.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct batch {
    sward_job *job;
    void *work;
    size_t count;
    atomic_size_t next;
    atomic_int idle_cores;
} batch;

/* Each thread starts the next, and only while there is work left for both, so a small batch does
 * not pay for a thread on every core. */
static int SDLCALL take_jobs(void *user) {
    batch *b = user;
    const bool wants_help =
        atomic_load(&b->next) + 1 < b->count && atomic_fetch_sub(&b->idle_cores, 1) > 0;
    SDL_Thread *next = wants_help ? SDL_CreateThread(take_jobs, "jobs", b) : NULL;
    for (size_t i = atomic_fetch_add(&b->next, 1); i < b->count; i = atomic_fetch_add(&b->next, 1))
        b->job(b->work, i);
    SDL_WaitThread(next, NULL);
    return 0;
}

static void run(void *user, sward_job *job, void *work, size_t count) {
    (void)user;
    take_jobs(&(batch){job, work, count, 0, SDL_GetCPUCount() - 1});
}

sward_jobs threads_jobs(void) {
    return (sward_jobs){run, NULL};
}
