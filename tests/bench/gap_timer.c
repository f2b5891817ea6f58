/* gap_timer HEIGHTMAP OUT [OPTION...] runs the window's loop while it opens the one and exports the
 * other. For each it prints the longest gap between frames, the usual one (the median before or
 * after, whichever is more), and the time that it took, in seconds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../tools/program.h"
#include "app/window/internal.h"
#include "platform/clock.h"

enum { USUAL_FRAMES = 21 };

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_frame(viewer *v) {
    const double start = clock_seconds();
    v->wants_frame = true;
    viewer_step(v);
    gfx_finish();
    viewer_rest(v);
    return clock_seconds() - start;
}

static double usual_frame(viewer *v) {
    double frames[USUAL_FRAMES];
    while (v->bench->context.is_refining)
        time_frame(v);
    for (size_t i = 0; i < USUAL_FRAMES; i++)
        frames[i] = time_frame(v);
    qsort(frames, USUAL_FRAMES, sizeof *frames, compare);
    return frames[USUAL_FRAMES / 2];
}

/* It ends with the frame that shows the result. */
static bool time_request(viewer *v, void (*ask)(viewer *, const char *), const char *file) {
    const double usual = usual_frame(v);
    const double start = clock_seconds();
    ask(v, file);
    double longest = 0;
    for (double last = start; viewer_is_busy(v); last = clock_seconds()) {
        time_frame(v);
        longest = fmax(longest, clock_seconds() - last);
    }
    const double taken = clock_seconds() - start;
    return !v->message_is_bad &&
           printf("%f %f %f\n", longest, fmax(usual, usual_frame(v)), taken) > 0;
}

static bool run(workspace *ws, const options *o, const char *const files[2], problem *why) {
    workbench w;
    loader first;
    bool is_timed =
        workbench_create(&w, ws, o, why) && command_begin(&w, &first, o, NULL, false, why);
    if (is_timed) {
        viewer v;
        viewer_create(&v, &w, o);
        viewer_start(&v, &first, NULL, INFINITY);
        is_timed =
            time_request(&v, viewer_open, files[0]) && time_request(&v, viewer_export, files[1]);
        viewer_destroy(&v);
    }
    workbench_destroy(&w);
    return is_timed;
}

int main(int argc, char **argv) {
    return run_as_command(argc, argv, true, run);
}
