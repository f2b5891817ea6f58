#include "io/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/ownership.h"

/* A link to nothing takes a name too: writing there would go wherever it points. */
static bool is_taken(const char *name) {
    struct stat facts;
    return lstat(name, &facts) == 0;
}

path file_free_name(const char *stem, const char *extension) {
    const int room = PATH_SIZE - 32;
    path name;
    snprintf(name.text, sizeof name.text, "%.*s%s", room, stem, extension);
    for (uint32_t number = 2; is_taken(name.text); number++)
        snprintf(name.text, sizeof name.text, "%.*s-%lu%s", room, stem, (unsigned long)number,
                 extension);
    return name;
}

/* With a slash at its end, or empty if it does not exist. */
static path real_folder(const char *folder) {
    const path real = file_real_name(folder);
    return path_join(real.text, "");
}

path file_name_from(const char *folder, const char *name) {
    const path parent = path_folder(name);
    const path from = real_folder(folder);
    const path to = real_folder(parent.text);
    if (!from.text[0] || !to.text[0]) {
        const path here = real_folder(".");
        return path_join(name[0] == '/' ? "" : here.text, name);
    }
    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == to.text[i]; i++)
        shared = from.text[i] == '/' ? i + 1 : shared;
    path way = path_of(NULL);
    for (const char *rest = from.text + shared; (rest = strchr(rest, '/')); rest++)
        way = path_join(way.text, "..");
    way = path_join(way.text, to.text + shared);
    return path_join(way.text, path_name(name));
}

/* Null is no folder, which leaves a name as it is. */
static const char *folder_of_place(int32_t place) {
    const char *temporary = getenv("TMPDIR");
    const char *const folders[RESCUE_PLACES] = {NULL, NULL, getenv("HOME"),
                                                temporary ? temporary : P_tmpdir};
    return folders[place];
}

path file_numbered_name(const char *stem, const char *extension) {
    const char *folder = NULL;
    for (int32_t place = 1; place < RESCUE_PLACES; place++) {
        const char *candidate = folder_of_place(place);
        if (access(candidate ? candidate : ".", W_OK | X_OK) == 0) {
            folder = candidate;
            break;
        }
    }
    const path start = path_join(folder, stem);
    path name;
    uint32_t number = 0;
    do
        snprintf(name.text, sizeof name.text, "%.*s-%lu%s", PATH_SIZE - 32, start.text,
                 (unsigned long)++number, extension);
    while (is_taken(name.text));
    return name;
}

path rescue_name(const char *stem, const char *extension, int32_t place) {
    const path moved = path_join(folder_of_place(place), place ? path_name(stem) : stem);
    path marked;
    snprintf(marked.text, sizeof marked.text, "%.*s-unsaved", PATH_SIZE - 16, moved.text);
    return file_free_name(marked.text, extension);
}
