/* Running work through the hook of sward/tasks.h. */
#ifndef SWARD_BASE_TASKS_H
#define SWARD_BASE_TASKS_H

#include "sward/tasks.h"

/* A task must not allocate. */
static inline void sward_tasks_run(sward_tasks tasks, sward_task *task, void *work, size_t count) {
    if (tasks.run)
        tasks.run(tasks.user, task, work, count);
    for (size_t i = 0; !tasks.run && i < count; i++)
        task(work, i);
}

#endif
