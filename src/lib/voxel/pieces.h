/* A chunk's mesh as the GPU takes it: in pieces that one shader each can draw. */
#ifndef SWARD_VOXEL_PIECES_H
#define SWARD_VOXEL_PIECES_H

#include "lib/voxel/ranges.h"

/* As sward_voxel_vertex, but the same at every level, so that any chunks can share a buffer. */
typedef struct sward_ground_vertex {
    float position[3]; /* from the chunk's corner, in SWARD_POSITION_STEPS to a voxel */
    uint8_t claim;     /* how far its material reaches towards another's */
    uint8_t chance;    /* a random number, by which a shader can fray that border */
    uint8_t sun, sky;
    int8_t normal[4];
    uint8_t materials[3], slot;
} sward_ground_vertex;

/* With the whole claim. */
sward_ground_vertex sward_ground_vertex_of(const sward_voxel_vertex *from, int32_t level);

typedef struct sward_piece {
    uint32_t kind;
    sward_layer_tile tiles[SWARD_MOST_LAYERS];
    bool is_underside; /* of the world, so it is not seen from above */
    uint32_t first_vertex, vertex_count, first_index, index_count;
} sward_piece;

/* Zeroed is empty. */
typedef struct sward_pieces {
    SWARD_ARRAY(sward_piece) list;
    SWARD_ARRAY(sward_ground_vertex) vertices;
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
