/* Writing files, but never over one that the program has read. */
#ifndef SCENES_OUTPUT_H
#define SCENES_OUTPUT_H

#include "scenes/stage.h"

/* Fails if the file is an input. */
bool output_check(const stage *s, const char *file, problem *why);
bool output_write(const stage *s, const char *file, const sward_buffer *content, problem *why);

/* If any is an input, none is written. */
bool output_write_all(const stage *s, const file_output *outputs, size_t count, problem *why);

#endif
