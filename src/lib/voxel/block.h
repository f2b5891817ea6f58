/* Boxes of voxels or of chunks, and which chunks a change to some voxels puts out of date. */
#ifndef SWARD_VOXEL_BLOCK_H
#define SWARD_VOXEL_BLOCK_H

#include "lib/voxel/volume.h"

/* From `low` up to, but not, `end`. Zeroed is empty. */
typedef struct sward_block {
    int32_t low[3], end[3];
} sward_block;

#define SWARD_ALL_CELLS ((sward_block){{0, 0, 0}, {SWARD_CHUNK, SWARD_CHUNK, SWARD_CHUNK}})

bool sward_block_is_empty(sward_block block);
sward_block sward_block_join(sward_block a, sward_block b);
sward_block sward_block_overlap(sward_block a, sward_block b);
sward_block sward_block_of_chunk(sward_cell chunk);

/* The voxels that a ball may hold. */
sward_block sward_block_round(const float centre[3], float radius);

/* The chunks whose meshes read any of these voxels, or did before an undo lowered the volume. */
sward_block sward_block_meshes(const sward_volume *volume, sward_block voxels);

/* The cells of that chunk that do, counted from its corner. */
sward_block sward_block_cells(sward_cell chunk, sward_block voxels);

/* Whether the light baked in `lit` may depend on those voxels. `sun` is a unit vector to it. */
bool sward_block_shades(sward_block voxels, sward_block lit, const float sun[3]);

size_t sward_block_count(sward_block block);

/* The nth cell, with x running fastest. */
sward_cell sward_block_at(sward_block block, size_t n);

#endif
