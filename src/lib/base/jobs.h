/* How the library spreads work over threads that it does not own. */
#ifndef SWARD_BASE_JOBS_H
#define SWARD_BASE_JOBS_H

#include <stddef.h>

typedef void sward_job(void *work, size_t index);

/* Zeroed runs them in turn on this thread. A job must not allocate. */
typedef struct sward_jobs {
    /* Calls job(work, i) for each i under `count`, in any order, and returns when all have. */
    void (*run)(void *user, sward_job *job, void *work, size_t count);
    void *user;
} sward_jobs;

static inline void sward_jobs_run(sward_jobs jobs, sward_job *job, void *work, size_t count) {
    if (jobs.run)
        jobs.run(jobs.user, job, work, count);
    for (size_t i = 0; !jobs.run && i < count; i++)
        job(work, i);
}

#endif
