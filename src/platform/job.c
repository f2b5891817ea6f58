#include "platform/job.h"

#include <assert.h>
#include <math.h>

#include "lib/base/alloc.h"
#include "platform/clock.h"

#define SERVING_TIME 0.05 /* seconds */
#define SERVING_PAUSE 0.001

enum { GATE_OPEN, GATE_CANCELLED, GATE_COMMITTED };
enum { STACK_BYTES = 8 << 20 }; /* the readers' limits on nesting count on a main thread's */

void *job_create(const job_type *type) {
    job *j = sward_alloc(1, type->size);
    if (j) {
        j->type = type;
        progress_start(&j->progress);
    }
    return j;
}

static void destroy(job *j) {
    progress_end(&j->progress);
    j->type->destroy(j);
    if (j->destroy_base)
        j->destroy_base(j);
    sward_free(j);
}

static bool close_gate(job *j, int how) {
    int was = GATE_OPEN;
    return atomic_compare_exchange_strong(&j->gate, &was, how) || was == how;
}

bool job_cancel(job *j) {
    return j->state == JOB_RUNNING && close_gate(j, GATE_CANCELLED);
}

bool job_commit(job *j) {
    return close_gate(j, GATE_COMMITTED);
}

/* Null if there is no more to do. */
static const job_phase *next_phase(job *j) {
    const bool goes_on = !j->has_failed && atomic_load(&j->gate) != GATE_CANCELLED &&
                         j->phase < MOST_PHASES && j->type->phases[j->phase].step;
    return goes_on ? &j->type->phases[j->phase] : NULL;
}

static step_result take_step(job *j, const job_phase *phase) {
    const step_result result = phase->step(j);
    j->has_failed = result == STEP_FAILED;
    j->phase += result == STEP_DONE;
    return result;
}

static int SDLCALL work(void *user) {
    job *j = user;
    for (const job_phase *phase; (phase = next_phase(j)) && phase->thread == ON_WORKER;)
        take_step(j, phase);
    atomic_store(&j->has_thread_ended, true);
    SDL_SemPost(j->queue->thread_ended);
    return 0;
}

static bool start_thread(job *j) {
    job_queue *queue = j->queue;
    const job_phase *phase = next_phase(j);
    if (!phase || phase->thread != ON_WORKER || queue->has_no_threads)
        return false;
    if (!queue->thread_ended)
        queue->thread_ended = SDL_CreateSemaphore(0);
    atomic_store(&j->has_thread_ended, false);
    j->thread =
        queue->thread_ended ? SDL_CreateThreadWithStackSize(work, "job", STACK_BYTES, j) : NULL;
    return j->thread != NULL;
}

static void join_thread(job *j) {
    if (j->thread)
        SDL_WaitThread(j->thread, NULL);
    j->thread = NULL;
}

void job_start(job *j, job_queue *queue) {
    job **last = &queue->first;
    while (*last)
        last = &(*last)->next;
    *last = j;
    j->queue = queue;
    start_thread(j);
}

static void end(job *j) {
    j->state = atomic_load(&j->gate) == GATE_CANCELLED ? JOB_CANCELLED
               : j->has_failed                         ? JOB_FAILED
                                                       : JOB_DONE;
    progress_end(&j->progress);
    for (job **link = j->queue ? &j->queue->first : NULL; link && *link; link = &(*link)->next) {
        if (*link == j) {
            *link = j->next;
            break;
        }
    }
}

bool job_finish(job *j) {
    if (j->state != JOB_RUNNING)
        return j->state == JOB_DONE;
    join_thread(j);
    for (const job_phase *phase; (phase = next_phase(j));)
        if (take_step(j, phase) == STEP_WAITING)
            SDL_Delay(1);
    end(j);
    return j->state == JOB_DONE;
}

void job_release(job *j) {
    if (!j)
        return;
    job_cancel(j);
    j->is_released = true;
    if (j->thread)
        return;
    job_finish(j);
    destroy(j);
}

double job_age(const job *j) {
    return clock_seconds() - j->progress.started;
}

/* True if it has more to do on this thread at once. */
static bool take_turn(job *j) {
    if (j->thread && !atomic_load(&j->has_thread_ended))
        return false;
    join_thread(j);
    if (start_thread(j))
        return false;
    const job_phase *phase = next_phase(j);
    const bool is_waiting = phase && take_step(j, phase) == STEP_WAITING;
    if (!next_phase(j))
        end(j);
    return !is_waiting && j->state == JOB_RUNNING && !start_thread(j);
}

bool jobs_run(job_queue *queue, double deadline) {
    bool has_ended = false;
    bool has_more = false;
    do {
        has_more = false;
        for (job *j = queue->first, *next = NULL; j; j = next) {
            next = j->next;
            has_more |= take_turn(j);
            has_ended |= j->state != JOB_RUNNING && !j->is_released;
            if (j->state != JOB_RUNNING && j->is_released)
                destroy(j);
        }
    } while (has_more && !has_ended && clock_seconds() < deadline);
    return has_ended;
}

void jobs_wait(job_queue *queue, double seconds) {
    if (queue->thread_ended && seconds > 0)
        SDL_SemWaitTimeout(queue->thread_ended, (Uint32)ceil(seconds * 1000));
}

void jobs_serve(job_queue *queue) {
    if (!jobs_run(queue, clock_seconds() + SERVING_TIME))
        jobs_wait(queue, SERVING_PAUSE);
}

void jobs_destroy(job_queue *queue) {
    for (job *j = queue->first, *next = NULL; j; j = next) {
        assert(j->is_released);
        next = j->next;
        job_finish(j);
        destroy(j);
    }
    if (queue->thread_ended)
        SDL_DestroySemaphore(queue->thread_ended);
    *queue = (job_queue){0};
}
