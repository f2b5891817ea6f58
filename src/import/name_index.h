/* Numbers, looked up by name. */
#ifndef IMPORT_NAME_INDEX_H
#define IMPORT_NAME_INDEX_H

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

typedef struct named_number {
    const char *name; /* borrowed */
    uint32_t number;
} named_number;

/* Push the entries, and then sort them. Free it with sward_free(index.items). */
typedef SWARD_ARRAY(named_number) name_index;

void name_index_sort(name_index *index);

/* The least number with that name, or SWARD_NONE. */
uint32_t name_index_find(const name_index *index, const char *name);

#endif
