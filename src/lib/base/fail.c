#include "lib/base/fail.h"

#include <stdarg.h>
#include <stdio.h>

void sward_error_set_plain(sward_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    error->place[0] = '\0';
}

void sward_error_place(sward_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->place, sizeof error->place, format, arguments);
    va_end(arguments);
}
