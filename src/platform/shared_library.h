/* Libraries that are loaded when a file first needs them, so that the program starts quickly. */
#ifndef PLATFORM_SHARED_LIBRARY_H
#define PLATFORM_SHARED_LIBRARY_H

#include "lib/base/fail.h"

typedef struct library_function {
    const char *name;
    void *pointer; /* to the pointer that is to be set */
} library_function;

/* From the folder that it was built against, or else wherever the system finds it. It stays loaded,
 * so only the first call takes any time. `need` starts the error, as in "TIFF needs libtiff". */
bool shared_library_load(const char *folder, const char *name, const library_function *functions,
                         size_t count, const char *need, sward_error *error);

#endif
