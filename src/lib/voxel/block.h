/* Boxes of voxels or of chunks, and which chunks a change to some voxels puts out of date. */
#ifndef SWARD_VOXEL_BLOCK_H
#define SWARD_VOXEL_BLOCK_H

#include "lib/voxel/volume.h"
#include "sward/voxel.h"

/* Unlike a public one, it counts from a world's voxel 0, and may be of cells or of chunks. */
typedef sward_voxel_box sward_block;

#define SWARD_ALL_CELLS ((sward_block){{0, 0, 0}, {SWARD_CHUNK, SWARD_CHUNK, SWARD_CHUNK}})

bool sward_block_is_empty(sward_block block);
sward_block sward_block_join(sward_block a, sward_block b);
sward_block sward_block_overlap(sward_block a, sward_block b);
sward_block sward_block_of_chunk(sward_cell chunk);

/* The voxels that a ball may hold. */
sward_block sward_block_round(const float centre[3], float radius);

sward_block sward_block_grow(sward_block block, int32_t margin);
sward_block sward_block_move(sward_block block, sward_cell by);

/* The same in units that are 2 to this power larger, rounded outwards; and smaller. */
sward_block sward_block_coarsen(sward_block block, int32_t bits);
sward_block sward_block_refine(sward_block block, int32_t bits);

static inline sward_block sward_block_of_cell(sward_cell at) {
    return (sward_block){{at.x, at.y, at.z}, {at.x + 1, at.y + 1, at.z + 1}};
}

/* Whether it keeps within this of zero, and does not end before it starts. */
bool sward_block_is_sound(sward_block block, int32_t limit);

static inline bool sward_block_meets(sward_block a, sward_block b) {
    return !sward_block_is_empty(sward_block_overlap(a, b));
}

/* The cells of a chunk whose mesh reads any of these voxels, counted from its corner. */
sward_block sward_block_cells(sward_cell chunk, sward_block voxels);

/* Whether `moving` meets `fixed` on its way along a unit vector, between these distances. */
bool sward_block_sweeps(sward_block moving, const float direction[3], float from, float to,
                        sward_block fixed);

size_t sward_block_count(sward_block block);

/* The nth cell, with x running fastest. */
sward_cell sward_block_at(sward_block block, size_t n);

#endif
