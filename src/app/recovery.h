/* Copies of unsaved work that outlive a crash.
 *
 * Each is an ordinary document in the state folder. Beside it, NAME.origin says which file it is
 * the work on, and is locked for as long as a running program has the copy. */
#ifndef APP_RECOVERY_H
#define APP_RECOVERY_H

#include <stdatomic.h>

#include "app/workbench.h"

/* Zeroed is none. */
typedef struct recovery_copy {
    path file;
    int lock;
    keeper origin; /* as it was when the copy was begun */
} recovery_copy;

typedef struct recovery_slot {
    recovery_copy copy;
    bool is_written;
    uint64_t state;      /* of the document, as it was written */
    double behind_since; /* or 0 */
    double next_start;
} recovery_slot;

/* One snapshot on its way to the disk. */
typedef struct recovery_job {
    bool is_running;
    scene_id scene;
    uint64_t state;
    snapshot document;
    recovery_copy copy; /* none, if the document is only being warmed */
    bool is_first;
    SDL_Thread *thread;
    atomic_bool is_done;
    problem why;
} recovery_job;

/* Zeroed keeps nothing and offers nothing. It must not move. */
typedef struct recovery {
    bool is_on;
    recovery_slot slots[SCENE_COUNT];
    recovery_job job;
    bool has_complained;
    recovery_copy offer; /* one that a program left behind */
} recovery;

/* Turns it on, tells of the copies that were left, and offers the likeliest. */
void recovery_start(recovery *r, workbench *w);

/* Call on each step. It never waits for the disk. */
void recovery_follow(recovery *r, workbench *w, double now);

/* Removes at once the copies of work that is now safe in another file; or with `discards`, all. */
void recovery_settle(recovery *r, workbench *w, bool discards);

/* The answers to an offer. The first two go on to offer the next; the third leaves all for later.
 * Work that is recovered is its file's again, and unsaved. */
bool recovery_accept(recovery *r, workbench *w, problem *why);
void recovery_discard(recovery *r, workbench *w);
void recovery_postpone(recovery *r);

/* The file that the offer is the work on, as the user would name it. */
const char *recovery_offer_name(const recovery *r);

/* Copies that are still wanted stay on the disk. */
void recovery_destroy(recovery *r);

#endif
