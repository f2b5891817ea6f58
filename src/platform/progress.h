/* How far long work has got: for the window to draw, and on stderr if that is a terminal. */
#ifndef PLATFORM_PROGRESS_H
#define PLATFORM_PROGRESS_H

#include <stdatomic.h>
#include <stdbool.h>

#include "lib/base/progress.h"

enum { PROGRESS_UNKNOWN = -1 };

/* One thread reports, and any may read the first two fields. */
typedef struct progress_meter {
    _Atomic(const char *) step; /* what is being done, or null */
    atomic_int percent;         /* of that step */
    double started;
    bool is_on_terminal, is_printed;
} progress_meter;

void progress_start(progress_meter *meter);

/* Names the step that is under way, with static text. A null meter reports nothing. */
sward_progress progress_step(progress_meter *meter, const char *step);

/* Takes its line off the terminal. */
void progress_end(progress_meter *meter);

#endif
