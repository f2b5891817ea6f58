#include "platform/progress.h"

#include <stdio.h>

#include "platform/clock.h"
#include "platform/terminal.h"

#define DELAY 0.7 /* seconds before anything is printed */

void progress_start(progress_meter *meter) {
    *meter = (progress_meter){.percent = PROGRESS_UNKNOWN, .started = clock_seconds()};
    meter->is_on_terminal = terminal_shows_progress();
}

/* The cursor goes back to the start of the line, so that a notice prints over it. */
static void report(void *user, size_t done, size_t total) {
    progress_meter *meter = user;
    const int percent = total ? (int)(100.0 * (double)done / (double)total) : 0;
    if (atomic_exchange(&meter->percent, percent) == percent || !meter->is_on_terminal ||
        clock_seconds() - meter->started < DELAY)
        return;
    meter->is_printed = true;
    char line[128];
    snprintf(line, sizeof line, "%.100s: %d%%\033[K\r", atomic_load(&meter->step), percent);
    terminal_print(stderr, line);
}

sward_progress progress_step(progress_meter *meter, const char *step) {
    if (meter && atomic_exchange(&meter->step, step) != step)
        atomic_store(&meter->percent, PROGRESS_UNKNOWN);
    return (sward_progress){meter ? report : NULL, meter};
}

void progress_end(progress_meter *meter) {
    if (meter->is_printed)
        terminal_print(stderr, "\033[K");
    meter->is_printed = false;
}
