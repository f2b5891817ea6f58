/* Which files belong with a document. One that came from a stranger can name any path, and an
 * export would carry that file's content away. Symbolic links are followed before each answer. */
#ifndef PLATFORM_OWNERSHIP_H
#define PLATFORM_OWNERSHIP_H

#include "platform/disk.h"

/* Whether it is that file or folder, or lies below it. False if either does not exist. */
bool file_is_under(const char *file, const char *folder);

/* Whether it lies under the document's folder, that folder's parent, or the working directory.
 * Where one of those is the home folder or above it, only its usual folders for art count. */
bool document_owns_image(const char *document, const char *image);

#endif
