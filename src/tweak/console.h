/* Lines from stdin, without ever waiting for one. */
#ifndef TWEAK_CONSOLE_H
#define TWEAK_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>

enum { CONSOLE_LINE_SIZE = 2048 };

/* Zeroed is ready. */
typedef struct console {
    char pending[CONSOLE_LINE_SIZE];
    size_t count;
    bool has_ended, is_skipping; /* the rest of a line that is too long */
} console;

/* Call first in main(). It puts /dev/null in place of a closed stdin, stdout or stderr, whose
 * number the next file opened would get, and keeps the terminal from stopping a background job. */
void console_guard_streams(void);

/* True if a whole line has arrived. It is given without its ending. */
bool console_take_line(console *c, char line[CONSOLE_LINE_SIZE]);

#endif
