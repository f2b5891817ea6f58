#include "platform/threads.h"

#include <SDL.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct batch {
    sward_task *task;
    void *work;
    size_t count;
    atomic_size_t next;
    atomic_int idle_cores;
} batch;

/* Each thread starts the next, and only while there is work left for both, so a small batch does
 * not pay for a thread on every core. */
static int SDLCALL take_tasks(void *user) {
    batch *b = user;
    const bool wants_help =
        atomic_load(&b->next) + 1 < b->count && atomic_fetch_sub(&b->idle_cores, 1) > 0;
    SDL_Thread *next = wants_help ? SDL_CreateThread(take_tasks, "tasks", b) : NULL;
    for (size_t i = atomic_fetch_add(&b->next, 1); i < b->count; i = atomic_fetch_add(&b->next, 1))
        b->task(b->work, i);
    SDL_WaitThread(next, NULL);
    return 0;
}

static void run(void *user, sward_task *task, void *work, size_t count) {
    (void)user;
    take_tasks(&(batch){task, work, count, 0, SDL_GetCPUCount() - 1});
}

sward_tasks threads_tasks(void) {
    return (sward_tasks){run, NULL};
}

size_t threads_batch_size(void) {
    enum { PER_CORE = 8 };
    return PER_CORE * (size_t)SDL_GetCPUCount();
}
