#include "platform/references.h"

#include <ctype.h>
#include <string.h>

#include "platform/file.h"
#include "platform/ownership.h"

path reference_path(const char *document, const char *name) {
    const path folder = path_folder(document);
    return path_from(path_has_folder(document) ? folder.text : "", name);
}

/* With a slash at its end. The part of it that does not exist stays as it is written. */
static path real_folder(const char *folder) {
    path real = file_real_name(folder);
    const path parent = path_folder(folder);
    if (!real.text[0] && strcmp(parent.text, folder) != 0) {
        const path start = real_folder(parent.text);
        real = path_join(start.text, path_name(folder));
    }
    return path_join(real.text, "");
}

path reference_to(const char *document, const char *file) {
    const bool is_folder = file_is_folder(file);
    const path folders[2] = {path_folder(document), is_folder ? path_of(file) : path_folder(file)};
    const path from = real_folder(folders[0].text);
    const path to = real_folder(folders[1].text);
    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == to.text[i]; i++)
        shared = from.text[i] == '/' ? i + 1 : shared;
    /* No way leads from one drive to another. */
    shared = shared < path_root_length(to.text) ? 0 : shared;
    path way = path_of(NULL);
    for (const char *rest = from.text + shared; shared && (rest = strchr(rest, '/')); rest++)
        way = path_join(way.text, "..");
    /* A share keeps the drive letter that it was given by. */
    const bool is_lettered = !shared && path_root_length(to.text) > strlen("C:/") &&
                             path_root_length(file) == strlen("C:/");
    way = is_lettered ? path_join(folders[1].text, "") : path_join(way.text, to.text + shared);
    if (is_folder)
        return path_folder(way.text);
    return path_join(way.text, path_name(file));
}

path reference_moved(const char *document, const char *name, const char *found, const char *file) {
    const path folders[2] = {path_folder(document), path_folder(file)};
    const path named = reference_path(document, name);
    const bool is_absolute =
        path_root_length(name) || (isalpha((unsigned char)name[0]) && name[1] == ':');
    const bool is_there = file_exists(named.text);
    if (file_is_same(folders[0].text, folders[1].text) ? !is_absolute || !is_there
                                                       : is_absolute && !is_there && !found)
        return path_of(name);
    return reference_to(file, found && !is_there ? found : named.text);
}
