/* The nodes that are shown, as a list of chunks that keep their ids from one frame to the next. */
#ifndef SWARD_VOXEL_FRAME_H
#define SWARD_VOXEL_FRAME_H

#include "lib/voxel/lod.h"

/* What a chunk was made from. */
typedef struct sward_chunk_source {
    const sward_piece *piece;
    uint32_t rank; /* twice its place among its node's pieces, plus 1 for a cap */
    bool is_kept;  /* by the next frame */
} sward_chunk_source;

typedef struct sward_chunk_list {
    SWARD_ARRAY(sward_world_chunk) chunks; /* in the octree's order, with each node's caps last */
    SWARD_ARRAY(sward_chunk_source) sources;
} sward_chunk_list;

/* Zeroed is empty. */
typedef struct sward_frame_maker {
    sward_chunk_list now, last;
    SWARD_ARRAY(uint32_t) free_ids; /* which end with those that this frame has removed */
    size_t removed_count;
    uint32_t id_count;
    bool has_changed;
} sward_frame_maker;

/* `origin` is the world's. False when memory runs out, and then it is as it was. */
bool sward_frame_make(sward_frame_maker *maker, const sward_lod *lod, sward_cell origin);
void sward_frame_maker_destroy(sward_frame_maker *maker);

#endif
