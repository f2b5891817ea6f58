/* A chunk's mesh as the GPU takes it: in pieces that one shader each can draw. */
#ifndef SWARD_VOXEL_PIECES_H
#define SWARD_VOXEL_PIECES_H

#include <string.h>

#include "lib/voxel/ranges.h"

/* Its position is in voxels from the chunk's corner at every level, so that any chunks can share a
 * buffer. It has the whole weight. */
static inline sward_voxel_vertex sward_vertex_unpack(const sward_packed_vertex *from,
                                                     int32_t level) {
    const float step = (float)(1 << level) / SWARD_POSITION_STEPS;
    sward_voxel_vertex to = {
        {step * from->position[0], step * from->position[1], step * from->position[2]},
        .weight = UINT8_MAX,
        .sun = from->sun,
        .sky = from->sky,
        .slot = from->slot};
    memcpy(to.normal, from->normal, sizeof to.normal);
    memcpy(to.materials, from->materials, sizeof to.materials);
    return to;
}

typedef struct sward_piece {
    uint32_t kind;
    sward_layer_tile tiles[SWARD_MOST_LAYERS];
    bool is_underside; /* of the world, so it is not seen from above */
    uint32_t first_vertex, vertex_count, first_index, index_count;
    uint64_t key; /* the same for the same vertices and indices */
} sward_piece;

/* Zeroed is empty. */
typedef struct sward_pieces {
    SWARD_ARRAY(sward_piece) list;
    SWARD_ARRAY(sward_voxel_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices; /* from their piece's first vertex */
    float bounds[2][3];            /* in voxels from the chunk's corner */
} sward_pieces;

typedef struct sward_cutting {
    const sward_sort_plan *sorting;
    int32_t level;
    int32_t floor; /* the world's lowest layer of ground, in cells from the chunk's corner */
    const sward_volume *volume; /* that has the chunk and those round it; null for even claims */
    sward_cell chunk;
} sward_cutting;

/* False when memory runs out. Destroy `out` either way. */
bool sward_pieces_cut(const sward_chunk_mesh *mesh, const sward_cutting *how, sward_pieces *out);
void sward_pieces_destroy(sward_pieces *pieces);
size_t sward_pieces_bytes(const sward_pieces *pieces);

#endif
