/* How the library spreads work over threads that it does not own. */
#ifndef SWARD_BASE_TASKS_H
#define SWARD_BASE_TASKS_H

#include <stddef.h>

typedef void sward_task(void *work, size_t index);

/* Zeroed runs them in turn on this thread. A task must not allocate. */
typedef struct sward_tasks {
    /* Calls task(work, i) for each i under `count`, in any order, and returns when all have. */
    void (*run)(void *user, sward_task *task, void *work, size_t count);
    void *user;
} sward_tasks;

static inline void sward_tasks_run(sward_tasks tasks, sward_task *task, void *work, size_t count) {
    if (tasks.run)
        tasks.run(tasks.user, task, work, count);
    for (size_t i = 0; !tasks.run && i < count; i++)
        task(work, i);
}

#endif
