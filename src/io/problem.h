/* What the program tells the user on stderr: problems, notices and progress. */
#ifndef IO_PROBLEM_H
#define IO_PROBLEM_H

#include <stdint.h>

#include "lib/base/fail.h"
#include "lib/base/progress.h"

/* Zeroed is no problem. */
typedef struct problem {
    char text[1536]; /* "FILE:PLACE: CAUSE" */
    char quote[160]; /* the offending line, if there is one to show */
} problem;

/* These are false, so that a function can return them. */
#define PROBLEM(why, ...) (problem_set(why, __VA_ARGS__), false)
#define PROBLEM_IN_FILE(why, path, error) (problem_set_from(why, path, error), false)
#define PROBLEM_MEMORY(why) PROBLEM(why, "sward: out of memory")

void problem_set(problem *why, const char *format, ...) SWARD_PRINTF(2);
void problem_set_from(problem *why, const char *path, const sward_error *error);

/* A problem that names no file, such as a want of memory, comes to name this one. Is false. */
bool problem_blame(problem *why, const char *path);
void problem_print(const problem *why);

/* One line, on stderr and on stdout. Control characters and bad UTF-8 become '?'. */
void notice(const char *format, ...) SWARD_PRINTF(1);
void answer(const char *format, ...) SWARD_PRINTF(1);

/* Shows a percentage if stderr is a terminal and the work has run for a while. */
typedef struct progress_meter {
    const char *task;
    double started;
    int32_t shown; /* percent, or -1 */
} progress_meter;

sward_progress progress_start(progress_meter *meter, const char *task);
void progress_end(progress_meter *meter);

#endif
