/* The standard streams, which posix/ and windows/ each provide. Text is UTF-8. */
#ifndef PLATFORM_TERMINAL_H
#define PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Call first in main(). A stream that is closed or missing comes to lead nowhere, and a reader that
 * has gone makes a write fail, and does not end the program. */
void terminal_start(void);

/* What has arrived on stdin, without waiting: the bytes read, 0 for none yet, or -1 at its end. */
int32_t terminal_read(char *bytes, size_t size);

/* To stdout or stderr. */
void terminal_print(FILE *stream, const char *text);

/* Gives 0 or an errno. A reader that has gone is no failure. */
int terminal_flush_results(void);

/* Whether someone is watching stderr, on something that knows how to erase a line. */
bool terminal_shows_progress(void);

/* For a program that has failed. If stderr leads to nobody, its last lines go in a message box. */
void terminal_alert(void);

/* Calls `work`, and gives a file of what was written to stderr meanwhile, to be read and closed.
 * Null, with no call, if that cannot be done. */
FILE *terminal_capture_errors(void (*work)(void *data), void *data);

#endif
