/* This process and its surroundings, which posix/ and windows/ each provide. Text is UTF-8. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <stdint.h>
#include <time.h>

#include "platform/path.h"

/* Call first in main(), with its arguments. */
void process_start(int *argc, char ***argv);

int32_t process_id(void);
bool process_has_ended(int32_t id);

/* These are empty where there is none. */
path process_variable(const char *name);
path process_machine_name(void);
path process_home(void);
path process_account_home(void); /* whatever the environment says */
path process_temporary_folder(void);

/* Where the state folder belongs, and where it goes if that cannot be written. */
enum { STATE_PLACES = 2 };
void process_state_places(path places[STATE_PLACES]);

/* Leaves `date` as it is on failure. Gives the fraction of the second. */
double process_local_time(struct tm *date);

/* Calls `work`, and puts off any request to stop, such as Ctrl+C, until it has returned. */
bool process_run_unstopped(bool (*work)(void *data), void *data);

/* After the first, Ctrl+C ends the program with status 0. After the second, that or the loss of the
 * terminal sends SDL_QUIT. */
void process_exit_on_interrupt(void);
void process_quit_on_hang_up(void);

#endif
