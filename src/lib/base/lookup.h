/* Numbers by name, in a hash table that keeps its own copy of the names. */
#ifndef SWARD_BASE_LOOKUP_H
#define SWARD_BASE_LOOKUP_H

#include "lib/base/buffer.h"
#include "lib/base/scalar.h"

/* Zeroed is empty. */
typedef struct sward_lookup {
    struct sward_lookup_entry **buckets;
    size_t count, bucket_count;
} sward_lookup;

/* SWARD_NONE if the name is not there. */
uint32_t sward_lookup_get(const sward_lookup *lookup, const void *name, size_t length);

/* The name's number, to read or change before the next call. A new name has SWARD_NONE. Null when
 * memory runs out. */
uint32_t *sward_lookup_add(sward_lookup *lookup, const void *name, size_t length);

void sward_lookup_destroy(sward_lookup *lookup);

#endif
