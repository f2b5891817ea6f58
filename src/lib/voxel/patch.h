/* Brings a chunk's mesh up to date by meshing only the cells that have changed. */
#ifndef SWARD_VOXEL_PATCH_H
#define SWARD_VOXEL_PATCH_H

#include "lib/voxel/mesher.h"

/* Replaces the triangles in these cells with `patch`, which is their new mesh. The vertices that
 * fall out of use stay. False when memory runs out, and then the mesh is as it was. */
bool sward_chunk_mesh_patch(sward_chunk_mesh *mesh, sward_block cells,
                            const sward_chunk_mesh *patch);

/* Whether it has so many unused vertices that it had better be made afresh. */
bool sward_chunk_mesh_is_worn(const sward_chunk_mesh *mesh);

#endif
