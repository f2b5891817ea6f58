/* What the app's tests call to set their scenes, for Windows. */
#ifndef TESTS_WINDOWS_POSIX_H
#define TESTS_WINDOWS_POSIX_H

int setenv(const char *name, const char *value, int replaces);

/* Makes a copy. */
int symlink(const char *from, const char *to);

#endif
