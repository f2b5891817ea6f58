/* How the library spreads work over your threads. It starts none of its own. */
#ifndef SWARD_TASKS_H
#define SWARD_TASKS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One piece of the library's work. Pass `work` on as it was given. */
typedef void sward_task(void *work, size_t index);

/* Zeroed runs them in turn on the calling thread. The results are the same either way. */
typedef struct sward_tasks {
    /* Calls task(work, i) for each i under `count`, in any order and on any threads, and returns
     * when all have. */
    void (*run)(void *user, sward_task *task, void *work, size_t count);
    void *user;
} sward_tasks;

#ifdef __cplusplus
}
#endif
#endif
