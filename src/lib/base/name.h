/* The name of something in a file, held by value. */
#ifndef SWARD_BASE_NAME_H
#define SWARD_BASE_NAME_H

typedef struct sward_name {
    char text[128];
} sward_name;

/* Null gives an empty name. It is always valid UTF-8 with no control characters: any other byte
 * becomes '?', and a long name is cut. */
sward_name sward_name_of(const char *text);

#endif
