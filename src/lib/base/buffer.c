#include "lib/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/alloc.h"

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
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !make_room(buffer, (size_t)length))
        return;
    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->count += (size_t)length;
}

void sward_buffer_destroy(sward_buffer *buffer) {
    sward_free(buffer->items);
    *buffer = (sward_buffer){0};
}
