/* The name of something in a file, held by value. */
#ifndef SWARD_BASE_NAME_H
#define SWARD_BASE_NAME_H

#include <stddef.h>

typedef struct sward_name {
    char text[128];
} sward_name;

/* Null gives an empty name. It is always valid UTF-8 with no control characters: any other byte
 * becomes '?', and a long name is cut. */
sward_name sward_name_of(const char *text);

/* The bytes of the first character, or 0 if it is a control character or not UTF-8. */
size_t sward_printable_length(const char *text);

/* For text that a terminal will show: a tab becomes a space, and any other such byte '?'. */
void sward_make_printable(char *text);

#endif
