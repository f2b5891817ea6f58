/* recovery_timer HEIGHTMAP [OPTION...] runs the window's loop and sculpts across the view. It
 * prints the worst frame, the median one, and how far the recovery copy fell behind, in seconds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../tools/program.h"
#include "app/window/internal.h"
#include "platform/clock.h"

#define SECONDS 10.0
#define STROKE 1.7 /* out of step with the copies */

enum { MOST_FRAMES = 1 << 16 };

typedef struct lag {
    double safe_until; /* edits up to then are on the disk */
    double job_start, next_start, worst;
    uint64_t written;
} lag;

static void follow_copy(const recovery *r, lag *l, double now) {
    l->worst = fmax(l->worst, now - l->safe_until);
    if (r->slots[r->last_scene].state != l->written) {
        l->written = r->slots[r->last_scene].state;
        l->safe_until = l->job_start;
    }
    if (r->slots[r->last_scene].next_start != l->next_start) {
        l->next_start = r->slots[r->last_scene].next_start;
        l->job_start = now;
    }
}

static void move_brush(viewer *v, double time) {
    const viewport *s = &v->bench->context.viewport;
    viewer_move_pointer(v, (float)(s->width * (0.5 + 0.3 * sin(time))),
                        (float)(s->height * (0.6 + 0.15 * sin(1.7 * time))));
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool sculpt(viewer *v) {
    static double frames[MOST_FRAMES];
    size_t count = 0;
    const double start = clock_seconds();
    lag behind = {.safe_until = start};
    double next_stroke = start;
    for (double now = start; now < start + SECONDS && count < MOST_FRAMES;) {
        move_brush(v, now - start);
        if (now >= next_stroke) {
            viewer_edit_touch(v, EDIT_RELEASE);
            viewer_edit_touch(v, EDIT_PRESS);
            next_stroke += STROKE;
        }
        v->wants_frame = true;
        viewer_step(v);
        gfx_finish();
        frames[count] = clock_seconds() - now;
        now += frames[count++];
        follow_copy(&v->recovery, &behind, now);
    }
    viewer_edit_touch(v, EDIT_RELEASE);
    qsort(frames, count, sizeof *frames, compare);
    return count && viewer_is_unsaved(v) &&
           printf("%f %f %f\n", frames[count - 1], frames[count / 2], behind.worst) > 0;
}

/* The timing starts with the first frame that shows all the ground and the brush. */
static bool time_sculpting(workbench *w, const options *o, problem *why) {
    loader first;
    watcher_start(&w->watcher);
    if (!command_begin(w, &first, o, o->words[0], false, why))
        return false;
    viewer v;
    viewer_create(&v, w, o);
    viewer_start(&v, &first, o->words[0], INFINITY);
    recovery_start(&v.recovery, w);
    viewer_edit_key(&v, &(SDL_KeyboardEvent){.keysym.sym = SDLK_x});
    move_brush(&v, 0);
    do {
        v.wants_frame = true;
        viewer_step(&v);
    } while (viewer_is_busy(&v) || w->context.is_refining || v.frames < 3);
    const bool sculpted = sculpt(&v) || PROBLEM(why, "the brush missed the ground");
    recovery_settle(&v.recovery, w, true);
    viewer_destroy(&v);
    return sculpted;
}

static bool run(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)files;
    workbench w;
    const bool is_done = workbench_create(&w, ws, o, why) && time_sculpting(&w, o, why);
    workbench_destroy(&w);
    return is_done;
}

int main(int argc, char **argv) {
    return run_as_command(argc, argv, true, run);
}
