/* Gives the corners of each triangle the same materials, copying vertices where materials meet. */
#ifndef SWARD_VOXEL_MESHER_BORDERS_H
#define SWARD_VOXEL_MESHER_BORDERS_H

#include "lib/voxel/mesher.h"

typedef struct sward_vertex_use {
    uint32_t next_copy; /* 0 for none */
    uint8_t material;   /* its own */
    bool is_taken;      /* by a triangle, so that its materials are settled */
} sward_vertex_use;

/* Scratch space. Zeroed is empty. */
typedef struct sward_splitter {
    SWARD_ARRAY(sward_vertex_use) uses; /* by vertex */
    SWARD_ARRAY(uint32_t) mixed;        /* where each such triangle starts among the indices */
} sward_splitter;

/* The mesh comes with one material a vertex, and all its triangles under SWARD_PURE. False when
 * memory runs out. */
bool sward_split_materials(sward_splitter *splitter, sward_chunk_mesh *mesh);
void sward_splitter_destroy(sward_splitter *splitter);

#endif
