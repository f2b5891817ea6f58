#include "import/folder_index.h"

#include <string.h>
#include <utf8proc.h>

#include "platform/file.h"

/* In lower case and with no accents, which macOS stores apart from their letters. A byte that is
 * not UTF-8 is taken as Latin-1, as an old archive's names are. */
static bool make_key(const char *folder, const char *name, sward_buffer *key) {
    enum { MOST_PARTS = 8 }; /* of one character */
    key->count = 0;
    sward_buffer_add(key, folder, strlen(folder) + 1);
    for (const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)name; *at;) {
        utf8proc_int32_t code = 0;
        utf8proc_int32_t parts[MOST_PARTS];
        const utf8proc_ssize_t length = utf8proc_iterate(at, -1, &code);
        const utf8proc_ssize_t count = utf8proc_decompose_char(
            length > 0 ? code : *at, parts, MOST_PARTS,
            UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK, NULL);
        if (count > 0 && count <= MOST_PARTS)
            sward_buffer_add(key, parts, (size_t)count * sizeof *parts);
        at += length > 0 ? length : 1;
    }
    return !key->failed;
}

static bool add_entry(folder_index *index, const sward_buffer *key, const char *name) {
    uint32_t *last = sward_lookup_add(&index->alike, key->items, key->count);
    const size_t start = index->names.count;
    sward_buffer_add(&index->names, name, strlen(name) + 1);
    if (!last || index->names.failed || !SWARD_PUSH(index->entries, (folder_entry){start, *last}))
        return false;
    *last = (uint32_t)index->entries.count - 1;
    return true;
}

static void list_once(folder_index *index, const char *folder, sward_buffer *key) {
    uint32_t *is_listed = sward_lookup_add(&index->folders, folder, strlen(folder));
    if (!is_listed || *is_listed != SWARD_NONE)
        return;
    *is_listed = true;
    path_list names = {0};
    problem ignored;
    bool added = folder_list(folder, &names, &ignored);
    for (size_t i = 0; added && i < names.count; i++)
        added = make_key(folder, names.items[i].text, key) &&
                add_entry(index, key, names.items[i].text);
    sward_free(names.items);
}

path folder_index_find(folder_index *index, const char *folder, const char *name,
                       bool (*is_wanted)(const char *)) {
    const path exact = path_join(folder, name);
    if (is_wanted(exact.text))
        return exact;
    sward_buffer key = {0};
    list_once(index, folder, &key);
    const uint32_t last = make_key(folder, name, &key)
                              ? sward_lookup_get(&index->alike, key.items, key.count)
                              : SWARD_NONE;
    sward_buffer_destroy(&key);
    path found = path_of(NULL);
    for (uint32_t i = last; i != SWARD_NONE; i = index->entries.items[i].next) {
        const path entry = path_join(folder, index->names.items + index->entries.items[i].name);
        if (is_wanted(entry.text) && (!found.text[0] || strcmp(entry.text, found.text) < 0))
            found = entry;
    }
    return found;
}

void folder_index_destroy(folder_index *index) {
    sward_lookup_destroy(&index->folders);
    sward_lookup_destroy(&index->alike);
    sward_free(index->entries.items);
    sward_buffer_destroy(&index->names);
    *index = (folder_index){0};
}
