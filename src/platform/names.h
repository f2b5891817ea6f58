/* Choosing the names of files to write. */
#ifndef PLATFORM_NAMES_H
#define PLATFORM_NAMES_H

#include <stdint.h>

#include "platform/file.h"

/* The first of STEM.EXT, STEM-2.EXT, ... that does not exist. The extension has its dot. */
path file_free_name(const char *stem, const char *extension);

/* The first of STEM-1.EXT, STEM-2.EXT, ... that does not exist: in the working directory, or if
 * that cannot be written, at home or among the temporary files. */
path file_numbered_name(const char *stem, const char *extension);

/* A free name for unsaved work: beside its source, then in the working directory, then at home,
 * then among the temporary files. */
enum { RESCUE_PLACES = 4 };
path rescue_name(const char *stem, const char *extension, int32_t place);

/* Whether one of the names before that has this very content already, and if so, which. */
bool rescue_find(const char *stem, const char *extension, int32_t place,
                 const sward_buffer *content, path *found);

#endif
