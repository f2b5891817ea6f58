/* What the program tells the user on stderr: problems and notices. */
#ifndef PLATFORM_PROBLEM_H
#define PLATFORM_PROBLEM_H

#include <stdint.h>

#include "lib/base/fail.h"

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

void problem_append(problem *why, const char *format, ...) SWARD_PRINTF(2);

/* What goes before the nth of a list in a sentence: nothing, a comma, or `last`. */
static inline const char *list_joint(size_t n, size_t count, const char *last) {
    return n == 0 ? "" : n + 1 < count ? ", " : last;
}

#endif
