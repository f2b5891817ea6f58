/* The library's tasks, run on every core. */
#ifndef PLATFORM_THREADS_H
#define PLATFORM_THREADS_H

#include "lib/base/tasks.h"

sward_tasks threads_tasks(void);

/* How many items to give them at once, so that one step of a job is short but keeps all busy. */
size_t threads_batch_size(void);

#endif
