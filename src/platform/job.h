/* Background jobs. A job is a list of phases, each a step that is called until it is done. A worker
 * phase has a thread of its own, or where there are none runs in slices on the main thread.
 *
 * Everything here is for the main thread, except job_commit(). A job shares nothing that changes:
 * its owner fills it with a snapshot before it starts, and takes the result once it has ended. */
#ifndef PLATFORM_JOB_H
#define PLATFORM_JOB_H

#include <SDL.h>

#include "platform/problem.h"
#include "platform/progress.h"

typedef enum step_result {
    STEP_FAILED, /* with the job's `why` set */
    STEP_DONE,
    STEP_AGAIN,
    STEP_WAITING, /* again, but there is nothing to do just now; only on the main thread */
} step_result;

static inline step_result step_done_if(bool succeeded) {
    return succeeded ? STEP_DONE : STEP_FAILED;
}

typedef struct job_phase {
    enum { ON_WORKER, ON_MAIN } thread;
    step_result (*step)(void *data);
} job_phase;

enum { MOST_PHASES = 8 };

typedef struct job_type {
    size_t size; /* of a struct that starts with a job */
    job_phase phases[MOST_PHASES];
    void (*destroy)(void *data); /* on the main thread, however far it got */
} job_type;

typedef enum job_state { JOB_RUNNING, JOB_DONE, JOB_FAILED, JOB_CANCELLED } job_state;

typedef struct job {
    const job_type *type;
    void (*destroy_base)(struct job *j); /* for a struct that several types start with */
    char title[96];                      /* empty if the user is not to see it */
    progress_meter progress;
    problem why;
    job_state state;

    struct job *next;
    struct job_queue *queue;
    size_t phase;
    SDL_Thread *thread;
    atomic_bool has_thread_ended;
    atomic_int gate; /* which of job_cancel() and job_commit() came first */
    bool has_failed, is_released;
} job;

/* Zeroed is empty. It must not move once it has a job. */
typedef struct job_queue {
    job *first; /* the oldest */
    SDL_sem *thread_ended;
    bool has_no_threads;
} job_queue;

/* Zeroed but for its `job`. Null when memory runs out. */
void *job_create(const job_type *type);
void job_start(job *j, job_queue *queue);

/* Runs the rest of it now, whether or not it was started. True if it is done. */
bool job_finish(job *j);

/* False if it is too late. It still runs until its step returns. */
bool job_cancel(job *j);

/* A step calls this before it changes anything outside the job. False if it was cancelled; after a
 * true it cannot be. */
bool job_commit(job *j);

/* Cancels it, and destroys it as soon as it has stopped. Null is ignored. */
void job_release(job *j);

/* Seconds since it was created. */
double job_age(const job *j);

/* Gives every job a turn, and more turns until the clock reaches `deadline`. True as soon as one
 * has ended. */
bool jobs_run(job_queue *queue, double deadline);

/* Sleeps, but wakes when a worker phase ends. */
void jobs_wait(job_queue *queue, double seconds);

/* For a caller with no frames to draw: runs them for a moment, or sleeps for one. */
void jobs_serve(job_queue *queue);

/* Waits for its jobs, which must all have been released. */
void jobs_destroy(job_queue *queue);

#endif
