/* Marching cubes, a chunk at a time. Neighbouring chunks agree exactly along their border. */
#ifndef SWARD_VOXEL_MESHER_H
#define SWARD_VOXEL_MESHER_H

#include "lib/base/alloc.h"
#include "lib/voxel/block.h"

enum { SWARD_POSITION_STEPS = 1024 }; /* a voxel */

/* The three corners of a triangle carry the same materials, so that nothing but weights is
 * interpolated: 1 for `materials[slot]`, and 0 for the other two. */
typedef struct sward_packed_vertex {
    uint16_t position[3]; /* from the chunk's corner */
    uint8_t sun, sky;     /* how much of each is seen: 255 until lib/voxel/daylight.h says less */
    int8_t normal[4];     /* about 127 long; the fourth is padding */
    uint8_t materials[3]; /* rising, the last repeated if there are fewer */
    uint8_t slot;
} sward_packed_vertex;

/* Triangles of one material are kept apart, since a cheaper shader can draw them. */
typedef enum sward_blend { SWARD_PURE, SWARD_MIXED, SWARD_BLENDS } sward_blend;

/* Zeroed is empty. Triangles are anticlockwise as seen from the air. */
typedef struct sward_chunk_mesh {
    SWARD_ARRAY(sward_packed_vertex) vertices;
    SWARD_ARRAY(uint32_t) indices[SWARD_BLENDS];
} sward_chunk_mesh;

/* Tables and scratch space, for one thread. */
typedef struct sward_mesher sward_mesher;

/* Null when memory runs out. Destroying null is safe. */
sward_mesher *sward_mesher_create(void);
void sward_mesher_destroy(sward_mesher *mesher);

/* Turns SSE2 or NEON off, for comparison: the meshes are the same, byte for byte. */
void sward_mesher_use_plain_c(sward_mesher *mesher);

/* Replaces what `mesh` holds, and reuses its memory. It is left empty when memory runs out.
 * A chunk's mesh depends on the voxels from -1 to SWARD_CHUNK + 1 along each axis. */
bool sward_mesher_run(sward_mesher *mesher, const sward_volume *volume, sward_cell chunk,
                      sward_chunk_mesh *mesh, sward_error *error);

/* The same for some of its cells, which are counted from its corner. */
bool sward_mesher_run_cells(sward_mesher *mesher, const sward_volume *volume, sward_cell chunk,
                            sward_block cells, sward_chunk_mesh *mesh, sward_error *error);

/* The same for a chunk of a grid that has been opened: for these cells, at most a chunk's, counted
 * from its first voxel. Of floats it takes only the signs, so each vertex is midway along its edge.
 */
bool sward_mesher_run_grid(sward_mesher *mesher, const sward_voxel_grid *grid, sward_block cells,
                           sward_chunk_mesh *mesh, sward_error *error);
void sward_chunk_mesh_destroy(sward_chunk_mesh *mesh);

#endif
