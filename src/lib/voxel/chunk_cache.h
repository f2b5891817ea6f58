/* The chunks and columns that were last used, by keys that name their content. Any threads may
 * share one, and none waits for another: while it is busy it has nothing, and keeps nothing. */
#ifndef SWARD_VOXEL_CHUNK_CACHE_H
#define SWARD_VOXEL_CHUNK_CACHE_H

#include "lib/voxel/volume.h"

enum { SWARD_COLUMNS_SPAN = SWARD_CHUNK + 2 };

/* What a stack of chunks shares, by z and x, with a margin of one. */
typedef struct sward_columns {
    float heights[SWARD_COLUMNS_SPAN][SWARD_COLUMNS_SPAN];
    float ups[SWARD_COLUMNS_SPAN][SWARD_COLUMNS_SPAN];
    float lowest, highest; /* density is level beyond these */
} sward_columns;

typedef struct sward_chunk_cache sward_chunk_cache;

/* It keeps about this many chunks of 64 KiB. Null when memory runs out. Destroying null is safe. */
sward_chunk_cache *sward_chunk_cache_create(size_t chunks);
void sward_chunk_cache_destroy(sward_chunk_cache *cache);

/* No key is 0, and a null cache keeps nothing. These give and take a share of the chunk. */
bool sward_cache_find_chunk(sward_chunk_cache *cache, uint64_t key, sward_chunk *chunk);
void sward_cache_keep_chunk(sward_chunk_cache *cache, uint64_t key, sward_chunk chunk);

/* The first copies them out, and the second takes over their allocation. */
bool sward_cache_find_columns(sward_chunk_cache *cache, uint64_t key, sward_columns *columns);
void sward_cache_keep_columns(sward_chunk_cache *cache, uint64_t key, sward_columns *columns);

#endif
