#include "import/side_files.h"

#include "io/file.h"

path side_file_find(const char *model, const char *name) {
    const path folder = path_folder(model);
    const path file = path_join(folder.text, name);
    return file_exists(file.text) ? file : path_of(NULL);
}
