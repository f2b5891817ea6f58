/* Between the program's UTF-8 and the UTF-16 that Windows takes and gives. */
#ifndef PLATFORM_WINDOWS_WIDE_H
#define PLATFORM_WINDOWS_WIDE_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "platform/path.h"

enum { WIDE_SIZE = 2 * PATH_SIZE }; /* with room for the working directory */

typedef struct wide {
    wchar_t text[WIDE_SIZE];
} wide;

/* Empty if it does not fit. */
static inline wide wide_of(const char *text) {
    wide out;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, out.text, WIDE_SIZE))
        out.text[0] = L'\0';
    return out;
}

/* With forward slashes. Empty if it does not fit. */
static inline path path_of_wide(const wchar_t *text) {
    path out;
    return path_of(WideCharToMultiByte(CP_UTF8, 0, text, -1, out.text, PATH_SIZE - 1, NULL, NULL)
                       ? out.text
                       : NULL);
}

#endif
