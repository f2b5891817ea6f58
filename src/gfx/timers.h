/* The time that the GPU spends on each pass of a frame. It never waits for a real GPU. */
#ifndef GFX_TIMERS_H
#define GFX_TIMERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GFX_MOST_TIMERS = 48 };

typedef struct gfx_timing {
    char name[64];
    double seconds;
} gfx_timing;

/* Zeroed is off. */
typedef struct gfx_timers {
    gfx_timing latest[GFX_MOST_TIMERS]; /* of the last frame whose results have come */
    size_t latest_count;

    gfx_timing pending[GFX_MOST_TIMERS];
    uint32_t queries[GFX_MOST_TIMERS];
    size_t pending_count;
    double last_mark;
    bool is_timing, is_software;
} gfx_timers;

/* Has the next frame timed, unless an earlier one is still awaited. The device must have timers.
 * llvmpipe's see only a part of the work, so a software renderer is waited for, and timed by the
 * clock. */
void gfx_timers_start(gfx_timers *t, bool is_software);

/* What is drawn from now on is a pass of this name. It costs nothing in a frame that is not timed.
 */
void gfx_timers_mark(gfx_timers *t, const char *name);
void gfx_timers_stop(gfx_timers *t);

/* True if `latest` has changed. */
bool gfx_timers_collect(gfx_timers *t);
void gfx_timers_destroy(gfx_timers *t);

#endif
