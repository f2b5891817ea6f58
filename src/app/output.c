#include "app/output.h"

bool output_check(const workbench *w, const char *file, problem *why) {
    const path folder = path_folder(file);
    const char *tiles = w->stage.inputs.tiles; /* only the voxel scene reads these */
    if (watcher_holds(&w->stage.watcher, file) ||
        (tiles && file_exists(file) && file_is_same(folder.text, tiles)))
        return PROBLEM(why, "%s: will not write over this file, since it is an input", file);
    return true;
}

bool output_write(const workbench *w, const char *file, const sward_buffer *content, problem *why) {
    return output_check(w, file, why) && file_write(file, content, why);
}
