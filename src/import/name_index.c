#include "import/name_index.h"

#include <stdlib.h>
#include <string.h>

static int compare(const void *first, const void *second) {
    const named_number *a = first;
    const named_number *b = second;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

void name_index_sort(name_index *index) {
    if (index->count)
        qsort(index->items, index->count, sizeof *index->items, compare);
}

uint32_t name_index_find(const name_index *index, const char *name) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(index->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const bool is_found = low < index->count && !strcmp(index->items[low].name, name);
    return is_found ? index->items[low].number : SWARD_NONE;
}
