#include "platform/names.h"

#include <stdio.h>
#include <string.h>

#include "platform/process.h"

/* A link to nothing takes a name too: writing there would go wherever it points. */
static bool is_taken(const char *name) {
    disk_facts facts;
    return !disk_facts_of_link(name, &facts);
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

/* Empty is no folder, which leaves a name as it is. */
static path folder_of_place(int32_t place) {
    return place < 2 ? path_of(NULL) : place == 2 ? process_home() : process_temporary_folder();
}

path file_numbered_name(const char *stem, const char *extension) {
    path start = path_of(stem);
    for (int32_t place = 1; place < RESCUE_PLACES; place++) {
        const path folder = folder_of_place(place);
        if (!disk_check_writable(folder.text[0] ? folder.text : ".")) {
            start = path_join(folder.text, stem);
            break;
        }
    }
    path name;
    uint32_t number = 0;
    do
        snprintf(name.text, sizeof name.text, "%.*s-%lu%s", PATH_SIZE - 32, start.text,
                 (unsigned long)++number, extension);
    while (is_taken(name.text));
    return name;
}

static path rescue_stem(const char *stem, int32_t place) {
    const path folder = folder_of_place(place);
    const path moved = path_join(folder.text, place ? path_name(stem) : stem);
    path marked;
    snprintf(marked.text, sizeof marked.text, "%.*s-unsaved", PATH_SIZE - 16, moved.text);
    return marked;
}

path rescue_name(const char *stem, const char *extension, int32_t place) {
    const path marked = rescue_stem(stem, place);
    return file_free_name(marked.text, extension);
}

static bool holds(const char *name, const sward_buffer *content) {
    sward_buffer old = {0};
    problem ignored;
    const bool is_same = file_is_plain(name) && file_stamp_of(name).size == content->count &&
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
