#include "scenes/output.h"

bool output_check(const stage *s, const char *file, problem *why) {
    if (!file_exists(file))
        return true;
    const path folder = path_folder(file);
    const char *tiles = s->inputs.tiles; /* only the voxel scene reads these */
    if (watcher_holds(&s->watcher, file) || (tiles && file_is_same(folder.text, tiles)))
        return PROBLEM(why, "%s: will not write over this file, since it is an input", file);
    return !s->watcher.has_missed ||
           PROBLEM(why, "%s: out of memory, so cannot tell whether this file is an input", file);
}

bool output_write(const stage *s, const char *file, const sward_buffer *content, problem *why) {
    return output_check(s, file, why) && file_write(file, content, why);
}

bool output_write_all(const stage *s, const file_output *outputs, size_t count, problem *why) {
    for (size_t i = 0; i < count; i++)
        if (!output_check(s, outputs[i].name.text, why))
            return false;
    return file_write_all(outputs, count, why);
}
