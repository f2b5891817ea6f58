/* Cuts a triangle list into batches small enough for 16-bit indices. */
#ifndef SWARD_BASE_BATCHES_H
#define SWARD_BASE_BATCHES_H

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

/* 65535 itself would restart a strip on ES3. */
enum { SWARD_BATCH_MAX_VERTICES = UINT16_MAX };

/* Zeroed is ready. Reuse one for many meshes to reuse its memory. */
typedef struct sward_batcher {
    SWARD_ARRAY(uint32_t) vertices; /* the batch's, as indices into the whole mesh */
    SWARD_ARRAY(uint16_t) indices;  /* into `vertices` */
    SWARD_ARRAY(uint16_t) places;   /* by vertex of the mesh; right only where `vertices` agrees */
} sward_batcher;

/* Makes a batch of as many of the first triangles as fit in `max_vertices`, at least 3. It took
 * batcher->indices.count indices. False when memory runs out. */
bool sward_batch_take(sward_batcher *batcher, const uint32_t *indices, size_t index_count,
                      size_t max_vertices);
void sward_batcher_destroy(sward_batcher *batcher);

#endif
