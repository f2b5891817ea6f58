/* The start of a long output, kept on disk until all of it is made. Its file has no name, so
 * nothing is left behind. */
#ifndef PLATFORM_SPOOL_H
#define PLATFORM_SPOOL_H

#include <stdint.h>

#include "lib/base/buffer.h"
#include "platform/problem.h"

/* Zeroed is empty. */
typedef struct spool {
    int file;
    bool is_open;
    uint64_t size;
} spool;

/* Moves the content to its end, in the folder of `output`. If no file can be made there, the
 * content stays where it is, which is no failure. */
bool spool_take(spool *s, const char *output, sward_buffer *content, problem *why);

/* Gives it in pieces, until one is answered with an errno. Returns that, or its own, or 0. The
 * spool may be null. */
typedef int spool_reader(void *user, const void *bytes, size_t size);
int spool_read(const spool *s, spool_reader *take, void *user);

void spool_destroy(spool *s);

#endif
