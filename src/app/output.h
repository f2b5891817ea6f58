/* Writing files, but never over one that the program has read. */
#ifndef APP_OUTPUT_H
#define APP_OUTPUT_H

#include "app/workbench.h"

/* Fails if the file is an input. */
bool output_check(const workbench *w, const char *file, problem *why);
bool output_write(const workbench *w, const char *file, const sward_buffer *content, problem *why);

#endif
