/* Lines from stdin, without ever waiting for one. */
#ifndef PLATFORM_CONSOLE_H
#define PLATFORM_CONSOLE_H

#include "platform/path.h"

enum { CONSOLE_LINE_SIZE = 2048 };

/* Zeroed is ready. */
typedef struct console {
    char pending[CONSOLE_LINE_SIZE];
    size_t count;
    bool has_ended, is_skipping; /* the rest of a line that is too long */
} console;

/* True if a whole line has arrived. It is given without its ending. */
bool console_take_line(console *c, char line[CONSOLE_LINE_SIZE]);

/* As a shell would take it: less blanks and quotes round it, with ~/ for the home folder, and with
 * a backslash before a space. */
path console_file_name(const char *typed);

#endif
