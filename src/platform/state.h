/* The user's state folder: what the program keeps between runs, away from the user's projects. */
#ifndef PLATFORM_STATE_H
#define PLATFORM_STATE_H

#include "platform/path.h"
#include "platform/problem.h"

/* Makes the folder of this name in it, for the user alone. */
bool state_folder(const char *name, path *folder, problem *why);

/* Opens a file to read and write, and makes it if need be. -1, with errno set, on failure. It
 * is locked against other processes until it is closed, or this one ends in any way. */
int state_file_lock(const char *name, bool waits);

/* Replaces all that such a file holds. Gives 0 or an errno. */
int state_file_rewrite(int file, const void *bytes, size_t size, bool syncs);

#endif
