#include "lib/base/batches.h"

#include <assert.h>

static bool take_index(sward_batcher *b, uint32_t vertex) {
    while (b->places.count <= vertex)
        if (!SWARD_PUSH(b->places, 0))
            return false;
    uint16_t *place = &b->places.items[vertex];
    if (*place >= b->vertices.count || b->vertices.items[*place] != vertex) {
        *place = (uint16_t)b->vertices.count;
        if (!SWARD_PUSH(b->vertices, vertex))
            return false;
    }
    return SWARD_PUSH(b->indices, *place);
}

bool sward_batch_take(sward_batcher *batcher, const uint32_t *indices, size_t index_count,
                      size_t max_vertices) {
    assert(max_vertices >= 3 && max_vertices <= SWARD_BATCH_MAX_VERTICES);
    batcher->vertices.count = batcher->indices.count = 0;
    for (size_t i = 0; i + 3 <= index_count && batcher->vertices.count + 3 <= max_vertices; i += 3)
        for (size_t corner = 0; corner < 3; corner++)
            if (!take_index(batcher, indices[i + corner]))
                return false;
    return true;
}

void sward_batcher_destroy(sward_batcher *batcher) {
    sward_free(batcher->vertices.items);
    sward_free(batcher->indices.items);
    sward_free(batcher->places.items);
    *batcher = (sward_batcher){0};
}
