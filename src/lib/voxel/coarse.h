/* A chunk's mesh with fewer triangles, for seeing from afar. The vertices in each cube of a grid
 * become one, after J. Rossignac and P. Borrel, "Multi-resolution 3D approximations", 1993. Those
 * on the chunk's faces stay, so it meets its neighbours with no crack, however coarse they are. */
#ifndef SWARD_VOXEL_COARSE_H
#define SWARD_VOXEL_COARSE_H

#include "lib/voxel/mesher.h"

/* The cubes are 2 to the power `level` voxels a side, from 2 to the whole chunk. Each vertex has
 * only its own material, and every triangle is listed as mixed, so the result is for sorting by
 * layers. The caller owns `coarse`, which is zeroed when memory runs out. */
bool sward_chunk_mesh_coarsen(const sward_chunk_mesh *mesh, uint32_t level,
                              sward_chunk_mesh *coarse);

#endif
