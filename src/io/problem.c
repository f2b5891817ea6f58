#include "io/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "io/clock.h"
#include "lib/base/name.h"

#define PROGRESS_DELAY 0.7 /* seconds */

enum { LINE_SIZE = 4096 };

void problem_set(problem *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    why->quote[0] = '\0';
}

void problem_set_from(problem *why, const char *path, const sward_error *error) {
    const char first = error->place[0];
    const char *joint = !first ? "" : first >= '0' && first <= '9' ? ":" : ": ";
    problem_set(why, "%s%s%s: %s", path, joint, error->place, error->cause);
}

bool problem_blame(problem *why, const char *path) {
    static const char nobody[] = "sward: ";
    const problem before = *why;
    if (!strncmp(before.text, nobody, strlen(nobody)))
        problem_set(why, "%s: %s", path, before.text + strlen(nobody));
    return false;
}

void problem_print(const problem *why) {
    notice("%s", why->text);
    if (why->quote[0])
        notice("    %s", why->quote);
}

/* What a file says, or is called, must not pass for a line of ours or for a terminal's escape. */
static void print_line(FILE *stream, const char *format, va_list arguments) {
    char line[LINE_SIZE];
    vsnprintf(line, sizeof line, format, arguments);
    sward_make_printable(line);
    fprintf(stream, "%s\n", line);
}

void notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, format, arguments);
    va_end(arguments);
}

void answer(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, format, arguments);
    va_end(arguments);
}

static void show_progress(void *user, size_t done, size_t total) {
    progress_meter *meter = user;
    const int32_t percent = (int32_t)(100.0 * (double)done / (double)total);
    if (percent == meter->shown || clock_seconds() - meter->started < PROGRESS_DELAY)
        return;
    meter->shown = percent;
    fprintf(stderr, "\r%s: %d%%", meter->task, (int)percent);
}

sward_progress progress_start(progress_meter *meter, const char *task) {
    *meter = (progress_meter){task, clock_seconds(), -1};
    return (sward_progress){isatty(STDERR_FILENO) ? show_progress : NULL, meter};
}

void progress_end(progress_meter *meter) {
    if (meter->shown >= 0)
        fputs("\r\033[K", stderr);
    meter->shown = -1;
}
