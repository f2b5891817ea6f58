/* What SDL leaves undone on Linux's bare console: keeping keys from the shell behind the picture,
 * and changing to another virtual terminal and back. */
#ifndef PLATFORM_BARE_CONSOLE_H
#define PLATFORM_BARE_CONSOLE_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed is none, as on a desktop, and then these do nothing. */
typedef struct bare_console {
    bool is_open;
    bool is_away;      /* another terminal has the screen and the keyboard */
    bool lacks_input;  /* the user may not read the keyboard */
    int32_t number;    /* of the virtual terminal that started the program; 0 over ssh */
    int terminal, gpu; /* the first if it has a number; the second, which is SDL's, while away */
    double next_look;
} bare_console;

/* Call the first once SDL's KMSDRM driver has started, and the second before it stops. */
void bare_console_open(bare_console *c);
void bare_console_close(bare_console *c);

/* Hands the screen and the keyboard to that terminal. False if it cannot. */
bool bare_console_leave(bare_console *c, int32_t number);

/* Call on each step. True when the user has come back, and the display needs its mode set again. */
bool bare_console_follow(bare_console *c);

#endif
