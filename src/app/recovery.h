/* Copies of unsaved work that outlive a crash.
 *
 * Each is an ordinary document in the state folder. Beside it, NAME.origin says which file it is
 * the work on, and is locked for as long as a running program has the copy. */
#ifndef APP_RECOVERY_H
#define APP_RECOVERY_H

#include "app/workbench.h"

/* Zeroed is none. */
typedef struct recovery_copy {
    path file;
    int lock;
    document_file origin; /* as it was when the copy was begun */
} recovery_copy;

typedef struct recovery_slot {
    recovery_copy copy;
    bool is_written;
    bool is_spent; /* its work is safe, and it is kept only for its base */
    file_base base;
    uint64_t state;      /* of the document, as it was written */
    double behind_since; /* or 0 */
    double next_start;
} recovery_slot;

/* Zeroed keeps nothing and offers nothing. It must not move. */
typedef struct recovery {
    bool is_on;
    recovery_slot slots[MOST_SCENES];
    struct recovery_job *job; /* one snapshot on its way to the disk */
    size_t last_scene;
    bool has_complained;
    recovery_copy offer; /* one that a program left behind */
} recovery;

/* Turns it on, tells of the copies that were left, and offers the likeliest. */
void recovery_start(recovery *r, workbench *w);

/* Call on each step. It never waits for the disk. */
void recovery_follow(recovery *r, workbench *w, double now);

/* Brings every copy up to date before it returns, even if the setting is off. */
void recovery_flush(recovery *r, workbench *w);

/* Removes at once the copies of work that is now safe in another file; or with `discards`, all. */
void recovery_settle(recovery *r, workbench *w, bool discards);

/* The first hands over the offer, to be opened. Call the second once the current scene has been
 * read from that copy: the work is then its file's again, and unsaved, and the next is offered.
 * Otherwise call the third, which offers it again. */
recovery_copy recovery_take_offer(recovery *r);
void recovery_accept(recovery *r, workbench *w, recovery_copy *copy);
void recovery_return(recovery *r, recovery_copy *copy);

/* The other answers. The first goes on to offer the next; the second leaves all for later. */
void recovery_discard(recovery *r, workbench *w);
void recovery_postpone(recovery *r);

/* The file that it is the work on, as the user would name it. */
const char *recovery_name(const recovery_copy *copy);

/* Copies that are still wanted stay on the disk. */
void recovery_destroy(recovery *r);

#endif
