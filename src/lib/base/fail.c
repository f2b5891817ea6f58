#include "lib/base/fail.h"

#include <stdarg.h>
#include <stdio.h>

#include "lib/base/name.h"

void sward_error_set(sward_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    sward_make_printable(error->cause); /* it may quote the file */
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
