/* Windows has none. */
#include "platform/bare_console.h"

void bare_console_open(bare_console *c) {
    *c = (bare_console){0};
}

void bare_console_close(bare_console *c) {
    *c = (bare_console){0};
}

bool bare_console_leave(bare_console *c, int32_t number) {
    (void)c;
    (void)number;
    return false;
}

bool bare_console_follow(bare_console *c) {
    (void)c;
    return false;
}
