/* Files by how their names read: whatever the letter case, and whatever the accents. */
#ifndef IMPORT_FOLDER_INDEX_H
#define IMPORT_FOLDER_INDEX_H

#include "lib/base/alloc.h"
#include "lib/base/lookup.h"
#include "platform/path.h"

typedef struct folder_entry {
    size_t name;   /* in `names` */
    uint32_t next; /* that reads alike */
} folder_entry;

/* Zeroed is empty. It lists a folder once, when first asked about it. */
typedef struct folder_index {
    sward_lookup folders;
    sward_lookup alike; /* the last entry, by its folder and how its name reads */
    SWARD_ARRAY(folder_entry) entries;
    sward_buffer names;
} folder_index;

/* `name` in `folder`: as it is spelt, or else the first that reads alike. Empty if there is none
 * that is wanted, or memory ran out. */
path folder_index_find(folder_index *index, const char *folder, const char *name,
                       bool (*is_wanted)(const char *));

void folder_index_destroy(folder_index *index);

#endif
