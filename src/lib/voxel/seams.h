/* Closes the gaps where chunks of different levels meet. Each chunk caps its own ground, by
 * marching squares on its faces, wherever the other side is not all ground. So no ray gets in
 * between them, whatever their levels or their shapes. */
#ifndef SWARD_VOXEL_SEAMS_H
#define SWARD_VOXEL_SEAMS_H

#include "lib/voxel/mesher.h"

/* A face is 2 * its axis, plus 1 for the far one. On it, u and v run along the next two axes. */
enum { SWARD_FACES = 6 };

/* Of a face's cells: a bit for each u, by v. */
typedef struct sward_face_cells {
    uint32_t rows[SWARD_CHUNK];
} sward_face_cells;

typedef struct sward_face {
    uint8_t density[SWARD_CHUNK + 1][SWARD_CHUNK + 1]; /* by v and u */
    sward_face_cells open, filled;                     /* those with any air, and with any ground */
    uint64_t key;                                      /* the same for the same densities */
    uint8_t material;
} sward_face;

/* What a chunk keeps for making its caps. */
typedef struct sward_seams {
    sward_face faces[SWARD_FACES];
    size_t rim_count;
    sward_packed_vertex rim[]; /* its vertices that lie in its faces */
} sward_seams;

/* `mesh` is the chunk's, lit. The result is one allocation, or null when memory runs out. */
sward_seams *sward_seams_create(const sward_volume *volume, sward_cell chunk,
                                const sward_chunk_mesh *mesh);

/* Adds to `cells` those that touch the `open` cells of the face opposite. The two are of these
 * levels, and `offset` is from the first's corner to the other's, along u and v, in voxels. */
void sward_face_expose(sward_face_cells *cells, int32_t level, const sward_face_cells *open,
                       int32_t other_level, const int32_t offset[2]);

/* Fills an empty mesh with the caps of these cells, for sorting. False when memory runs out. */
bool sward_seams_cap(const sward_seams *seams, const sward_face_cells cells[SWARD_FACES],
                     sward_chunk_mesh *mesh);

#endif
