/* Files in memory. The linker sends platform/file.h's calls here, so no input can reach a real
 * file. */
#ifndef TESTS_FUZZ_FILES_H
#define TESTS_FUZZ_FILES_H

#include "platform/file.h"
#include "support.h"

enum { FAKE_FILES = 3, FAKE_LISTING = 2 };

/* The only folder. It holds the names on the lines of that file, and its theme.txt is file 0. */
#define FAKE_FOLDER "folder"

/* A name stands for file 0, 1 or 2 if its last part starts with 'a', 'b' or 'c'. */
void files_put(size_t file, const void *data, size_t size);
void files_clear(void);

/* For a call that may refuse its input, but must then say why. Gives its result. */
bool explained(bool succeeded, const problem *why);

#endif
