#include <stdio.h>

#include "app/cli/commands.h"

static bool copy_file(const char *from, const char *to, problem *why) {
    if (file_exists(to)) {
        notice("%s: kept, since it is already there", to);
        return true;
    }
    sward_buffer content;
    const bool copied = file_read(from, &content, why) && file_write(to, &content, why);
    sward_buffer_destroy(&content);
    return copied;
}

static bool copy_folder(const char *from, const char *to, const char *top, problem *why) {
    path_list names = {0};
    bool copied = folder_list(from, &names, why) && folder_create(to, why);
    for (size_t i = 0; copied && i < names.count; i++) {
        const path source = path_join(from, names.items[i].text);
        const path copy = path_join(to, names.items[i].text);
        if (path_has_extension(source.text, ".glsl"))
            copied = copy_file(source.text, copy.text, why);
        else if (file_is_folder(source.text) && !file_is_same(source.text, top))
            copied = copy_folder(source.text, copy.text, top, why);
    }
    sward_free(names.items);
    return copied;
}

bool command_shaders(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)o;
    if (!copy_folder(ws->shaders->stock_folder.text, files[0], files[0], why))
        return false;
    answer("The shaders are in %s. To tweak them live: sward --shaders %s", files[0], files[0]);
    return true;
}
