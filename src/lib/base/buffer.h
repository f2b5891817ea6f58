/* A growing run of bytes that is always terminated, so it serves for text too. */
#ifndef SWARD_BASE_BUFFER_H
#define SWARD_BASE_BUFFER_H

#include "lib/base/fail.h"

/* Zeroed is empty. Running out of memory sets `failed`, so a writer checks once, at its end. */
typedef struct sward_buffer {
    char *items;
    size_t count, capacity;
    bool failed;
} sward_buffer;

void sward_buffer_add(sward_buffer *buffer, const void *bytes, size_t size);
void sward_buffer_text(sward_buffer *buffer, const char *text);
void sward_buffer_format(sward_buffer *buffer, const char *format, ...) SWARD_PRINTF(2);
void sward_buffer_destroy(sward_buffer *buffer);

#endif
