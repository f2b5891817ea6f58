#include "platform/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A link to nothing takes a name too: writing there would go wherever it points. */
static bool is_taken(const char *name) {
    struct stat facts;
    return lstat(name, &facts) == 0;
}

static path name_in_series(const char *stem, uint32_t number, const char *extension) {
    const int room = PATH_SIZE - 32;
    path name;
    if (number == 1)
        snprintf(name.text, sizeof name.text, "%.*s%s", room, stem, extension);
    else
        snprintf(name.text, sizeof name.text, "%.*s-%lu%s", room, stem, (unsigned long)number,
                 extension);
    return name;
}

path file_free_name(const char *stem, const char *extension) {
    path name = name_in_series(stem, 1, extension);
    for (uint32_t number = 2; is_taken(name.text); number++)
        name = name_in_series(stem, number, extension);
    return name;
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

static path rescue_stem(const char *stem, int32_t place) {
    const path moved = path_join(folder_of_place(place), place ? path_name(stem) : stem);
    path marked;
    snprintf(marked.text, sizeof marked.text, "%.*s-unsaved", PATH_SIZE - 16, moved.text);
    return marked;
}

path rescue_name(const char *stem, const char *extension, int32_t place) {
    const path marked = rescue_stem(stem, place);
    return file_free_name(marked.text, extension);
}

static bool holds(const char *name, const sward_buffer *content) {
    struct stat facts;
    sward_buffer old = {0};
    problem ignored;
    const bool is_same = stat(name, &facts) == 0 && S_ISREG(facts.st_mode) &&
                         (size_t)facts.st_size == content->count &&
                         file_read(name, &old, &ignored) && old.count == content->count &&
                         !memcmp(old.items, content->items, old.count);
    sward_buffer_destroy(&old);
    return is_same;
}

bool rescue_find(const char *stem, const char *extension, int32_t place,
                 const sward_buffer *content, path *found) {
    const path marked = rescue_stem(stem, place);
    for (uint32_t number = 1;; number++) {
        const path name = name_in_series(marked.text, number, extension);
        if (!is_taken(name.text))
            return false;
        if (holds(name.text, content)) {
            *found = name;
            return true;
        }
    }
}
