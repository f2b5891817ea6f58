/* Finding the files that a model or a map refers to, which have often moved since it was saved. */
#ifndef IMPORT_SIDE_FILES_H
#define IMPORT_SIDE_FILES_H

#include "import/folder_index.h"

/* Empty if there is none. `model` is the model's own file. With one `index` for all of its names,
 * no folder is listed twice. */
path side_file_find(folder_index *index, const char *model, const char *name);

#endif
