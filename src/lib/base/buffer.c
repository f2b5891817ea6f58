#include "lib/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/alloc.h"

enum { USUAL_LENGTH = 120 }; /* longer text is formatted twice */

static bool make_room(sward_buffer *buffer, size_t size) {
    buffer->failed = buffer->failed || !SWARD_RESERVE(*buffer, buffer->count + size + 1);
    return !buffer->failed;
}

void sward_buffer_add(sward_buffer *buffer, const void *bytes, size_t size) {
    if (!make_room(buffer, size))
        return;
    if (size)
        memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
    buffer->items[buffer->count] = '\0';
}

void sward_buffer_text(sward_buffer *buffer, const char *text) {
    sward_buffer_add(buffer, text, strlen(text));
}

void sward_buffer_format(sward_buffer *buffer, const char *format, ...) {
    for (size_t room = USUAL_LENGTH; make_room(buffer, room);) {
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(buffer->items + buffer->count, room + 1, format, arguments);
        va_end(arguments);
        if (length >= 0 && (size_t)length <= room) {
            buffer->count += (size_t)length;
            return;
        }
        buffer->items[buffer->count] = '\0';
        buffer->failed = length < 0;
        room = (size_t)length;
    }
}

void sward_buffer_destroy(sward_buffer *buffer) {
    sward_free(buffer->items);
    *buffer = (sward_buffer){0};
}
