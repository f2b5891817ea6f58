/* Filling in a sward_error. Each macro is false, so that a function can return it. */
#ifndef SWARD_BASE_FAIL_H
#define SWARD_BASE_FAIL_H

#include <stdbool.h>
#include <stddef.h>

#include "sward/error.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define SWARD_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define SWARD_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define SWARD_PRINTF(format_at)
#endif

#define SWARD_FAIL(error, ...) (sward_error_set(error, __VA_ARGS__), false)
#define SWARD_NO_MEMORY "out of memory"
#define SWARD_FAIL_MEMORY(error) SWARD_FAIL(error, SWARD_NO_MEMORY)
#define SWARD_FAIL_AT_BYTE(error, offset, ...)                                                    \
    (sward_error_set(error, __VA_ARGS__), sward_error_place(error, "byte %zu", (size_t)(offset)), \
     false)
#define SWARD_FAIL_AT_LINE(error, line, column, ...) \
    (sward_error_set(error, __VA_ARGS__),            \
     sward_error_place(error, "%zu:%zu", (size_t)(line), (size_t)(column)), false)

/* Sets the cause and clears the place. */
void sward_error_set(sward_error *error, const char *format, ...) SWARD_PRINTF(2);

void sward_error_place(sward_error *error, const char *format, ...) SWARD_PRINTF(2);

#endif
