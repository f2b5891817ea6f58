/* How a document names other files: from its own folder, so that they can be moved together. */
#ifndef PLATFORM_REFERENCES_H
#define PLATFORM_REFERENCES_H

#include "platform/path.h"

/* The file that this name in the document stands for. */
path reference_path(const char *document, const char *name);

/* How the document should name this file or folder, which need not exist. */
path reference_to(const char *document, const char *file);

/* What a name in `document` becomes when that is saved as `file`. It is kept as it is wherever it
 * would go on meaning the same. `found` is the file that stands in for a missing one, or null. */
path reference_moved(const char *document, const char *name, const char *found, const char *file);

#endif
