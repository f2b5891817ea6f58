#include "files.h"

#include "lib/formats/text.h"

static sward_buffer files[FAKE_FILES];

static sward_buffer *file_named(const char *name) {
    const int32_t index = strcmp(name, FAKE_FOLDER "/theme.txt") ? path_name(name)[0] - 'a' : 0;
    return index >= 0 && index < FAKE_FILES ? &files[index] : NULL;
}

void files_put(size_t file, const void *data, size_t size) {
    sward_buffer_destroy(&files[file]);
    sward_buffer_add(&files[file], data, size);
    REQUIRE(!files[file].failed);
}

void files_clear(void) {
    for (size_t i = 0; i < FAKE_FILES; i++)
        sward_buffer_destroy(&files[i]);
}

bool explained(bool succeeded, const problem *why) {
    REQUIRE(succeeded || strchr(why->text, ':'));
    return succeeded;
}

bool __wrap_file_exists(const char *name) {
    return file_named(name) && file_named(name)->items;
}

bool __wrap_file_is_same(const char *a, const char *b) {
    return __wrap_file_exists(a) && file_named(a) == file_named(b);
}

bool __wrap_file_read_text(const char *name, sward_buffer *content, problem *why) {
    *content = (sward_buffer){0};
    if (!__wrap_file_exists(name))
        return PROBLEM(why, "%s: cannot open", name);
    sward_buffer_add(content, file_named(name)->items, file_named(name)->count);
    REQUIRE(sward_text_decode_in_place(content));
    fit_tightly(content);
    return true;
}

bool __wrap_file_write(const char *name, const sward_buffer *content, problem *why) {
    (void)why;
    REQUIRE(file_named(name));
    files_put((size_t)(file_named(name) - files), content->items, content->count);
    return true;
}

bool __wrap_file_is_folder(const char *name) {
    return !strcmp(name, FAKE_FOLDER);
}

bool __wrap_folder_list(const char *name, path_list *list, problem *why) {
    if (!__wrap_file_is_folder(name))
        return PROBLEM(why, "%s: cannot open", name);
    for (const char *line = files[FAKE_LISTING].items; line && *line; line += strspn(line, "\n/")) {
        const size_t length = strcspn(line, "\n/");
        path entry = {""};
        memcpy(entry.text, line, length < UINT8_MAX ? length : UINT8_MAX);
        REQUIRE(!length || SWARD_PUSH(*list, entry));
        line += length;
    }
    return true;
}
