#include "platform/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"
#include "platform/terminal.h"

enum { LINE_SIZE = 4096 };

void problem_set(problem *why, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(why->text, sizeof why->text, format, values);
    va_end(values);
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
static void print_line(FILE *stream, const char *format, va_list values) {
    char line[LINE_SIZE + 1];
    vsnprintf(line, sizeof line - 1, format, values);
    sward_make_printable(line);
    memcpy(line + strlen(line), "\n", 2);
    terminal_print(stream, line);
}

void notice(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stderr, format, values);
    va_end(values);
}

void answer(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stdout, format, values);
    va_end(values);
}

void problem_append(problem *why, const char *format, ...) {
    const size_t length = strlen(why->text);
    va_list values;
    va_start(values, format);
    vsnprintf(why->text + length, sizeof why->text - length, format, values);
    va_end(values);
}
